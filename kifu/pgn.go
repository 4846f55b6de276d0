package kifu

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

var (
	pgnTag = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:[^"\\]|\\.)*)"\s*\]`)
	// An algebraic move, such as Sd2, Gbxc3, P@c4 or Rxe5=D+. Files run from a
	// at sente's left and ranks from 1 on sente's side.
	pgnMove   = regexp.MustCompile(`^(\+?[A-Z])?([a-i])?([1-9])?([-x@*])?([a-i])([1-9])(=\+?[A-Z])?[+#]?[!?]*$`)
	pgnNumber = regexp.MustCompile(`^\d+\.+|^\.+`)
	pgnEscape = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// pgnHeaders gives KIF's names for tags. White moves first, and so is sente.
var pgnHeaders = map[string]string{"white": "先手", "black": "後手", "event": "棋戦", "site": "場所", "date": "開始日時"}

var pgnWinners = map[string]minishogi.Color{"1-0": minishogi.Sente, "0-1": minishogi.Gote}

// pgnEvidence returns how strongly a line suggests PGN.
func pgnEvidence(text string) int {
	if strings.HasPrefix(text, "[") && pgnTag.MatchString(text) {
		return 4
	}
	return 0
}

// pgnReader reads the PGN that pychess exports.
type pgnReader struct {
	*reader
	pgnGame
}

type pgnGame struct {
	tagged    bool
	variant   string
	fen       string
	fenLine   int
	result    string
	over      bool    // the result that ends the moves has been read
	inComment bool    // a brace is open
	resume    []*step // where each open variation left its line
}

func (p *pgnReader) read(text string) error {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		var err error
		text, err = p.token(text)
		if err != nil {
			return err
		}
	}
	return nil
}

// token reads what starts text, and returns the rest.
func (p *pgnReader) token(text string) (rest string, err error) {
	if p.inComment {
		comment, rest, closed := strings.Cut(text, "}")
		comment = strings.TrimSpace(comment)
		if comment != "" {
			p.comment(comment)
		}
		p.inComment = !closed
		return rest, nil
	}
	if text[0] == '[' {
		if m := pgnTag.FindStringSubmatch(text); m != nil {
			return text[len(m[0]):], p.tag(m[1], pgnEscape.Replace(m[2]))
		}
	}
	if !p.tagged || p.over {
		return "", nil
	}
	if err := p.start(); err != nil {
		return "", err
	}
	switch text[0] {
	case '{':
		p.inComment = true
	case ';':
		p.comment(strings.TrimSpace(text[1:]))
		return "", nil
	case '(':
		if p.at.parent == nil {
			return "", errors.New("a variation opens before any move")
		}
		p.resume = append(p.resume, p.at)
		p.at = p.at.parent
	case ')':
		if len(p.resume) == 0 {
			return "", errors.New("a variation closes that was not opened")
		}
		p.at = p.resume[len(p.resume)-1]
		p.resume = p.resume[:len(p.resume)-1]
	default:
		end := strings.IndexAny(text, " \t{;()")
		if end < 0 {
			end = len(text)
		}
		return text[end:], p.word(text[:end])
	}
	return text[1:], nil
}

func (p *pgnReader) tag(name, value string) error {
	if p.at != nil {
		if err := p.finish(); err != nil {
			return err
		}
		p.reset()
		p.pgnGame = pgnGame{}
	}
	p.tagged = true
	switch key := strings.ToLower(name); key {
	case "variant":
		p.variant = value
		if strings.EqualFold(value, "shogi") {
			return ErrShogi
		}
		if !minishogiNames.MatchString(strings.ReplaceAll(value, " ", "")) {
			return fmt.Errorf("this is a PGN record of %.20q, not of minishogi", value)
		}
	case "fen":
		p.fen = value
		p.fenLine = p.line
	case "result":
		p.result = value
	case "setup":
	case "date":
		if !strings.HasPrefix(value, "?") {
			p.addHeader(pgnHeaders[key], strings.ReplaceAll(value, ".", "/"))
		}
	default:
		p.addHeader(cmp.Or(pgnHeaders[key], name), value)
	}
	return nil
}

func (p *pgnReader) start() error {
	switch {
	case p.at != nil:
		return nil
	case p.fen != "":
		start, err := parseFEN(strings.Fields(p.fen))
		if err != nil {
			return &ParseError{p.fenLine, err}
		}
		return p.begin(start)
	case p.variant == "":
		return errors.New(`this PGN record has no [Variant "minishogi"], so it is of chess`)
	}
	return p.begin(minishogi.Start())
}

func (p *pgnReader) word(word string) error {
	switch word {
	case "1-0", "0-1", "1/2-1/2", "*":
		if len(p.resume) == 0 {
			p.over = true
			if word != "*" {
				p.result = word
			}
		}
		return nil
	}
	word = word[len(pgnNumber.FindString(word)):]
	if word == "" || word[0] == '$' {
		return nil
	}
	m := pgnMove.FindStringSubmatch(word)
	if m == nil {
		return p.unreadable(word)
	}

	file := func(s string) int { return minishogi.Size - int(s[0]-'a') }
	rank := func(s string) int { return minishogi.Size - int(s[0]-'1') }
	w := moveText{
		text:     word,
		to:       square(file(m[5]), rank(m[6])),
		drop:     m[4] == "@" || m[4] == "*",
		promotes: m[7] != "",
	}
	if m[2] != "" {
		w.file = file(m[2])
		w.notMinishogi = w.file < 1
	}
	if m[3] != "" {
		w.rank = rank(m[3])
		w.notMinishogi = w.notMinishogi || w.rank < 1
	}
	switch letter := cmp.Or(m[1], "P"); {
	case letter == "H":
		w.kind = minishogi.Horse
	case letter == "D":
		w.kind = minishogi.Dragon
	case letter[0] != '+':
		w.kind = kindOfLetter(letter[0])
		w.goldLike = w.kind == minishogi.Gold
	case canPromote(kindOfLetter(letter[1])):
		w.kind = kindOfLetter(letter[1]).Promoted()
	}
	w.notMinishogi = w.notMinishogi || w.kind == minishogi.NoKind || w.to == nowhere
	if m[1] == "" && m[2] != "" && m[3] != "" && w.kind == minishogi.Pawn {
		w.kind = minishogi.NoKind // two squares alone, as pychess writes a game that it cannot replay
		w.promotes = w.promotes || strings.HasSuffix(word, "+")
	}
	return p.play(w)
}

func (p *pgnReader) resumes(text string) bool { return strings.HasPrefix(text, "[Event ") }

// finish gives the game a closing word, if it has a result that the moves do not show.
func (p *pgnReader) finish() error {
	if !p.tagged {
		return nil
	}
	if err := p.start(); err != nil {
		return err
	}
	if p.inComment || len(p.resume) > 0 {
		p.warn("a comment or variation is not closed; assumed that it ends here")
	}
	if len(p.resume) > 0 {
		p.at = p.resume[0]
	}

	winner, won := pgnWinners[p.result]
	switch {
	case p.record.Result().Reason != "":
	case won:
		n := &Node{Ending: Resignation}
		if strings.Contains(strings.ToLower(p.record.Header("Termination")), "time") {
			n.Ending = Timeout
		}
		n.awardTo(winner, p.at.board.side)
		return p.add(n)
	case p.result == "1/2-1/2":
		return p.add(&Node{Ending: Draw})
	}
	return nil
}
