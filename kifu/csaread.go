package kifu

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

var csaPieces = [...]string{
	minishogi.Pawn: "FU", minishogi.Silver: "GI", minishogi.Bishop: "KA", minishogi.Rook: "HI",
	minishogi.Gold: "KI", minishogi.King: "OU", minishogi.Tokin: "TO", minishogi.PromotedSilver: "NG",
	minishogi.Horse: "UM", minishogi.Dragon: "RY",
}

// csaHeaders pairs CSA's keys with KIF's names, and gives the form that CSA asks of the value.
var csaHeaders = []struct {
	key, name string
	form      *regexp.Regexp
}{
	{"EVENT", "棋戦", nil},
	{"SITE", "場所", nil},
	{"OPENING", "戦型", nil},
	{"NOTE", "備考", nil},
	{"START_TIME", "開始日時", nil},
	{"END_TIME", "終了日時", nil},
	{"TIME_LIMIT", "持ち時間", regexp.MustCompile(`^\d+:\d+\+\d+$`)},
}

const csaSigns = "+-"

// These match a statement in upper case and without its spaces.
var (
	csaMove     = regexp.MustCompile(`^[+-]\d{4}[A-Z]{2}$`)
	csaBadMove  = regexp.MustCompile(`^[+-](\d.{1,8}|.{3,5}(FU|GI|KI|KA|HI|OU|TO|NG|UM|RY))$`)
	csaRow      = regexp.MustCompile(`^P[1-9][*+-]`)
	csaPlacing  = regexp.MustCompile(`^P[I+-](\d\d[A-Z]{2})*$`)
	csaVersion  = regexp.MustCompile(`^V\d[\d.]*$`)
	csaTime     = regexp.MustCompile(`^T\d[\d.]*$`)
	csaEnding   = regexp.MustCompile(`^%[+-]?[A-Z_]+$`)
	csaWord     = regexp.MustCompile(`^%[A-Z_]+$`)
	csaNameEnd  = regexp.MustCompile(`,(N[+-]|\$[A-Z_]+:|P[I1]\b|$)`)
	csaEncoding = regexp.MustCompile(`(?i)^'CSA +encoding`)
)

func normaliseCSA(text string) string {
	return strings.ToUpper(strings.ReplaceAll(narrow(text), " ", ""))
}

// csaEvidence returns how strongly a line suggests CSA.
func csaEvidence(text string) (points int) {
	if !strings.ContainsAny(text[:1], "+-PpVvNn") {
		return 0
	}
	statements, _, _ := strings.Cut(normaliseCSA(text), "'")
	alone := true // "PI" is also a word, and a field of other formats
	for s := range strings.SplitSeq(statements, ",") {
		switch {
		case csaMove.MatchString(s), csaRow.MatchString(s), csaPlacing.MatchString(s) && len(s) > 2:
			points += 3
		case s != "PI" && s != "+" && s != "-" && s != "" && !csaVersion.MatchString(s):
			alone = false
		}
	}
	if alone && slices.Contains(strings.Split(statements, ","), "PI") {
		points += 3
	}
	return points
}

// csaReader reads CSA and MSK.
type csaReader struct {
	*reader
	csaGame
}

type csaGame struct {
	setup         setup
	certain       bool // a statement has been read
	hasBoard      bool // the position shows the size of the board
	hasSideToMove bool // the side to move has been given
}

func (c *csaReader) read(text string) error {
	for text != "" {
		var err error
		text, err = c.statement(strings.TrimLeft(text, " \t"))
		if err != nil {
			return err
		}
	}
	return nil
}

// statement reads the first statement of text, and returns what follows its comma.
func (c *csaReader) statement(text string) (rest string, err error) {
	if strings.HasPrefix(text, "'") {
		if !csaEncoding.MatchString(text) && (len(c.stray) == 0 || !c.closed()) && !c.annotate(text[1:]) {
			c.comment(text[1:])
		}
		return "", nil
	}
	if handled, rest, err := c.header(text); handled {
		return rest, err
	}
	raw, rest, _ := strings.Cut(text, ",")
	if before, _, found := strings.Cut(raw, "'"); found {
		raw, rest = before, text[len(before):]
	}
	switch s := normaliseCSA(raw); {
	case s == "":
	case s == "/":
		err = c.nextGame()
	case csaMove.MatchString(s):
		err = c.move(s)
	case csaTime.MatchString(s):
		if spent, ok := parseTime(s[1:]); ok {
			c.setTime(spent, 0)
		}
	case csaEnding.MatchString(s) && c.certain:
		err = c.ending(s)
	case (s == "+" || s == "-") && c.certain && c.at == nil:
		c.setup.side = csaSide(s[0])
		c.hasSideToMove = true
	case csaVersion.MatchString(s):
		err = c.head()
	case csaRow.MatchString(s), csaPlacing.MatchString(s):
		err = c.head()
		if err == nil {
			err = c.position(s)
		}
	case csaBadMove.MatchString(s) && c.certain && !c.closed() && len(c.stray) == 0:
		err = c.unreadable(strings.TrimSpace(raw))
	case c.certain:
		c.skip(text)
		return "", nil
	default: // text before the record, with whatever looked like its comments
		delete(c.comments, c.node())
		return "", nil
	}
	return rest, err
}

func csaSide(sign byte) minishogi.Color { return minishogi.Color(strings.IndexByte(csaSigns, sign)) }

// header reads a name or a $ line, which may hold commas of its own.
func (c *csaReader) header(text string) (handled bool, rest string, err error) {
	var name, value string
	switch {
	case len(text) >= 2 && (text[0] == 'N' || text[0] == 'n') && (text[1] == '+' || text[1] == '-'):
		name, value = sideNames[csaSide(text[1])], text[2:]
	case strings.HasPrefix(text, "$") && strings.Contains(text, ":"):
		name, value, _ = strings.Cut(text[1:], ":")
	default:
		return false, "", nil
	}
	if end := csaNameEnd.FindStringIndex(value); end != nil && (text[0] != '$' || end[1] > end[0]+1) {
		value, rest = value[:end[0]], value[end[0]+1:]
	}
	for _, h := range csaHeaders {
		if strings.EqualFold(strings.TrimSpace(name), h.key) {
			name = h.name
		}
	}
	if text[0] != '$' || c.at == nil { // servers add $END_TIME after the moves
		err = c.head()
	}
	c.addHeader(name, value)
	return true, rest, err
}

// head notes a statement that comes before the moves. After moves, it opens another game.
func (c *csaReader) head() (err error) {
	if c.at != nil {
		err = c.nextGame()
	}
	c.certain = true
	return err
}

// csaKind returns the kind of that name, which is NoKind for the lance and knight of shogi.
func csaKind(name string) (minishogi.Kind, error) {
	if kind := slices.Index(csaPieces[:], name); kind > 0 {
		return minishogi.Kind(kind), nil
	}
	if slices.Contains([]string{"KY", "KE", "NY", "NK"}, name) {
		return minishogi.NoKind, nil
	}
	return minishogi.NoKind, fmt.Errorf("%q is not the name of a piece", name)
}

func csaSquare(text string) minishogi.Square { return square(int(text[0]-'0'), int(text[1]-'0')) }

func (c *csaReader) position(s string) error {
	c.setup.line = cmp.Or(c.setup.line, c.line)
	if isDigit(s[1]) {
		return c.row(s)
	}
	if s[1] == 'I' {
		c.setup.squares = startSquares()
	}
	for list := s[2:]; list != ""; list = list[4:] {
		at := csaSquare(list)
		held := list[:2] == "00" && s[1] != 'I'
		if held && list[2:4] == "AL" {
			c.setup.rest[csaSide(s[1])] = true
			continue
		}
		kind, err := csaKind(list[2:4])
		switch {
		case err != nil:
			return err
		case (kind == minishogi.NoKind || at == nowhere && !held) && c.setup.rows == 0:
			return ErrShogi
		case kind == minishogi.NoKind, at == nowhere && !held, held && !canDrop(kind):
			return fmt.Errorf("%s is not a minishogi piece in a place that it can have", list[:4])
		case held:
			c.setup.hands[csaSide(s[1])][kind]++
		case s[1] != 'I':
			c.setup.squares[at] = minishogi.MakePiece(csaSide(s[1]), kind)
			c.hasBoard = true
		case c.setup.squares[at].Kind() == kind:
			c.setup.squares[at] = minishogi.NoPiece
		case list[:4] == "22KA": // the bishop handicap of shogi, whose square is on our board too
			return ErrShogi
		default:
			return fmt.Errorf("PI removes %s, which is not in the starting position", list[:4])
		}
	}
	return nil
}

func (c *csaReader) row(s string) error {
	var row []minishogi.Piece
	var foreign string
	for cells := s[2:]; cells != ""; {
		if cells[0] == '*' {
			row = append(row, minishogi.NoPiece)
			cells = cells[1:]
			continue
		}
		if len(cells) < 3 || cells[0] != '+' && cells[0] != '-' {
			return fmt.Errorf("the board holds %.3q, which is not a piece", cells)
		}
		kind, err := csaKind(cells[1:3])
		if err != nil {
			return err
		}
		if kind == minishogi.NoKind {
			foreign = cells[1:3]
		}
		row = append(row, minishogi.MakePiece(csaSide(cells[0]), kind))
		cells = cells[3:]
	}
	c.hasBoard = true
	switch err := c.setup.addRow(row); {
	case err != nil:
		return err
	case foreign != "":
		return fmt.Errorf("the board holds %s, which minishogi does not have", foreign)
	case int(s[1]-'0') != c.setup.rows:
		return fmt.Errorf("row %s stands where P%d should", s[:2], c.setup.rows)
	}
	return nil
}

// start settles the position, when a side is about to move.
func (c *csaReader) start(side minishogi.Color) error {
	if c.at != nil {
		return nil
	}
	if c.setup.line == 0 { // MSK lets the usual position go unsaid
		c.setup.squares = startSquares()
		c.setup.line = c.line
	}
	if !c.hasSideToMove {
		c.setup.side = side
	}
	c.certain = true
	c.assumed = !c.hasBoard
	return c.beginSetup(&c.setup)
}

func (c *csaReader) move(s string) error {
	kind, err := csaKind(s[5:])
	if err != nil {
		return err
	}
	w := moveText{
		text:    s,
		side:    csaSide(s[0]),
		hasSide: true,
		kind:    kind,
		to:      csaSquare(s[3:]),
		drop:    s[1:3] == "00",
	}
	if err := c.start(w.side); err != nil {
		return err
	}
	from := csaSquare(s[1:])
	w.notMinishogi = kind == minishogi.NoKind || w.to == nowhere || from == nowhere && !w.drop
	if from != nowhere {
		w.file, w.rank = fileOf(from), rankOf(from)
		// CSA names the piece as it stands after the move.
		if stands := c.at.board.squares[from].Kind(); kind != stands && kind.Unpromoted() == stands {
			w.kind = stands
			w.promotes = true
		}
	}
	return c.play(w)
}

func (c *csaReader) ending(s string) error {
	if err := c.start(minishogi.Sente); err != nil {
		return err
	}
	word := "%" + strings.TrimLeft(s[1:], csaSigns)
	ending := cmp.Or(endings[strings.ToLower(word)], Ending(word))
	if word == "%ILLEGAL_ACTION" && word != s {
		ending = FoulWin
		if csaSide(s[1]) == c.at.board.side {
			ending = FoulLoss
		}
	}
	return c.close(ending)
}

func (c *csaReader) nextGame() error {
	err := c.finish()
	c.reset()
	c.csaGame = csaGame{}
	return err
}

func (c *csaReader) resumes(text string) bool {
	s := normaliseCSA(text)
	return s == "/" || csaVersion.MatchString(s)
}

func (c *csaReader) finish() error {
	if c.at == nil && c.setup.line == 0 {
		return nil
	}
	if err := c.start(minishogi.Sente); err != nil {
		return err
	}
	if c.assumed && c.at.board.ply == 0 {
		c.warn("neither a board nor a move shows which game this is; assumed minishogi")
	}
	return nil
}
