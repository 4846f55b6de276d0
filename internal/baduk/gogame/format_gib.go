package gogame

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Tygem's GIB has no specification. Header lines are `\[KEY=value\]`. Between \GS
// and \GE, "INI 0 1 H" gives the handicap, "STO 0 N COLOUR X Y" a move counted
// from the top left, and "SKI 0 N" a pass. The board is always 19x19.
const gibSize = 19

var (
	gibSignature = regexp.MustCompile(`(?im)^\s*\\(HS|GS)\s*$`)
	gibField     = regexp.MustCompile(`(?s)^\\\[\s*(\w+)\s*=(.*)\\\]$`)
)

// gibNames maps header fields to SGF. All fields are also kept as they stand, in GIB.
var gibNames = [][2]string{{"GAMENAME", "GN"}, {"GAMEPLACE", "PC"}, {"GAMECOMMENT", "GC"}}

// gibResults is indexed by the code in GRLT.
var gibResults = map[string]string{"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}

func isGIB(text string) bool { return strings.Contains(text, `\`) && gibSignature.MatchString(text) }

// readGIB yields the games of a text, each of which ends where another's header or moves begin.
func readGIB(text string) iter.Seq2[game.ParsedGame, error] {
	return func(yield func(game.ParsedGame, error) bool) {
		g := newGIBGame()
		number := 0
		for line := range strings.Lines(text) {
			number++
			mark := strings.ToUpper(strings.TrimSpace(line))
			if g.begun && (mark == `\HS` || mark == `\GS`) {
				if !yield(g.finish(number - 1)) {
					return
				}
				g = newGIBGame()
			}
			if g.err != nil {
				continue
			}
			err := g.read(strings.TrimSpace(line))
			// A last move that was cut off is left out, and finish warns of that.
			cut := !strings.HasSuffix(line, "\n") && g.last != g.root
			if err != nil && !cut {
				g.err = fmt.Errorf("line %d: %w", number, err)
			}
		}
		yield(g.finish(number))
	}
}

// gibGame is a game while its lines are being read.
type gibGame struct {
	root, last   *sgf.Node
	next         game.Side
	header       []string // each as "KEY=value"
	open         []string // the lines so far of a field that has several
	begun, ended bool     // the moves
	err          error
}

func newGIBGame() *gibGame {
	root := newRoot(gibSize, gibSize)
	return &gibGame{root: root, last: root}
}

func (g *gibGame) read(line string) error {
	n := notation{width: gibSize, height: gibSize}
	words := strings.Fields(strings.ToUpper(line))
	switch {
	case len(words) == 0 || g.ended:
	case words[0] == `\GS` || words[0] == `\GE`:
		g.begun = true
		g.ended = words[0] == `\GE`
	case !g.begun:
		g.readField(line)
	case words[0] == "INI":
		values, err := wholeNumbers(words, 3, 1)
		if err == nil && values[0] > 1 {
			err = n.addHandicap(g.root, values[0])
			g.next = game.White
		}
		if err != nil {
			return fmt.Errorf("the handicap: %w", err)
		}
		if _, remark, _ := strings.Cut(line, "&4"); remark != "" {
			g.last.Add("C", strings.TrimSpace(remark))
		}
	case words[0] == "STO":
		values, err := wholeNumbers(words, 3, 3)
		if err != nil || values[0] < 1 || values[0] > 2 || max(values[1], values[2]) >= gibSize {
			return fmt.Errorf("%.40q is not a colour and a point of the board", line)
		}
		point := baduk.Pt(values[1], gibSize-1-values[2])
		g.play(game.Side(values[0]-1), n.formatPoint(point))
	case words[0] == "SKI":
		g.play(g.next, "")
	case strings.ContainsFunc(line, unicode.IsLetter): // the other lines only count these
		g.last.Add("GIB", line)
	}
	return nil
}

func (g *gibGame) play(side game.Side, point string) {
	g.last = addMove(g.last, side, point)
	g.next = side.Other()
}

// readField reads a line of the header. A comment may take several.
func (g *gibGame) readField(line string) {
	if strings.HasPrefix(line, `\[`) {
		g.open = nil
	} else if g.open == nil {
		return
	}
	g.open = append(g.open, line)
	if strings.HasSuffix(line, `\]`) {
		if m := gibField.FindStringSubmatch(strings.Join(g.open, "\n")); m != nil {
			g.header = append(g.header, m[1]+"="+m[2])
		}
		g.open = nil
	}
}

// finish returns the game, whose last line has the given number.
func (g *gibGame) finish(number int) (r game.ParsedGame, err error) {
	switch {
	case g.err != nil:
		return r, g.err
	case !g.begun:
		return r, fmt.Errorf(`line %d: the file ends before the \GS that begins its moves`, number)
	case !g.ended:
		r.Warnings = []string{fmt.Sprintf(`line %d: the closing \GE is missing, so the game may be cut short`, number)}
	}
	fields := map[string]string{}
	for _, field := range g.header {
		key, value, _ := strings.Cut(field, "=")
		fields[strings.ToUpper(key)] = strings.TrimSpace(value)
	}
	addGIBHeader(g.root, fields)
	r.Root = g.root
	if g.header != nil {
		r.Root.Add("GIB", g.header...)
	}
	return r, nil
}

// wholeNumbers reads count words as numbers from 0.
func wholeNumbers(words []string, first, count int) ([]int, error) {
	if len(words) < first+count {
		return nil, fmt.Errorf("%.40q is cut short", strings.Join(words, " "))
	}
	values := make([]int, count)
	for i := range values {
		value, err := strconv.ParseUint(words[first+i], 10, 16)
		values[i] = int(value)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a whole number", words[first+i])
		}
	}
	return values, nil
}

func addGIBHeader(root *sgf.Node, fields map[string]string) {
	addPlayer(root, game.Black, fields["GAMEBLACKNAME"])
	addPlayer(root, game.White, fields["GAMEWHITENAME"])
	for _, name := range gibNames {
		addText(root, name[1], fields[name[0]])
	}

	// Figures stand in up to three places, of which older files have only GAMETAG.
	main := map[string]string{}
	for item := range strings.SplitSeq(strings.ToUpper(fields["GAMEINFOMAIN"]), ",") {
		key, value, _ := strings.Cut(item, ":")
		main[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	tag := map[byte]string{}
	for item := range strings.SplitSeq(strings.ToUpper(fields["GAMETAG"]), ",") {
		item = strings.TrimSpace(item)
		if item != "" && tag[item[0]] == "" {
			tag[item[0]] = item[1:]
		}
	}

	tenths := func(texts ...string) float64 {
		value, _ := strconv.Atoi(cmp.Or(texts...)) // a figure that is absent is 0
		return float64(value) / 10
	}
	toWhite := tenths(main["GONGJE"], fields["GAMEGONGJE"], tag['G'])
	toBlack := tenths(main["DUM"], fields["GAMEDUM"], tag['D'])
	root.Add("KM", formatKomi(toWhite-toBlack))

	result := gibResults[cmp.Or(main["GRLT"], tag['W'])]
	margin := tenths(main["ZIPSU"], fields["GAMEZIPSU"], tag['Z'])
	if len(result) == 2 && margin > 0 {
		result += fmt.Sprint(margin)
	} else if len(result) <= 2 {
		result = fields["GAMERESULT"]
	}
	addText(root, "RE", result)
	addText(root, "DT", formatDate(cmp.Or(fields["GAMEDATE"], tag['C'])))
}
