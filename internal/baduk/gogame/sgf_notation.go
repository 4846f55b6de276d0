package gogame

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// setupID names the properties that set points, by colour.
var setupID = [...]string{baduk.Empty: "AE", baduk.Black: "AB", baduk.White: "AW"}

// notation reads and writes SGF points: a column and a row, each a letter from
// "a" at the top left.
type notation struct {
	width, height int
	start         *state
}

func notationOf(b *baduk.Board) (n notation) {
	n.width, n.height = b.Size()
	return n
}

func (n notation) Start() game.State { return n.start.Clone() }

func (n notation) Facts() map[string]any {
	setup := n.start.game.Setup()
	return map[string]any{
		"width":    n.width,
		"height":   n.height,
		"komi":     setup.Komi,
		"handicap": setup.Handicap,
		"rules":    setup.Rules.String(),
	}
}

// parsePoint takes capitals for the wrong case: they would mean lines past the 26th.
func (n notation) parsePoint(text string) (baduk.Point, error) {
	letters := text
	if len(letters) != 2 {
		letters = strings.Join(strings.Fields(text), "")
	}
	if len(letters) == 2 {
		const lowerCase = 0x20
		x, y := int(letters[0]|lowerCase-'a'), int(letters[1]|lowerCase-'a')
		if x < n.width && y < n.height {
			return baduk.Pt(x, n.height-1-y), nil
		}
	}
	return baduk.Pass, fmt.Errorf("%.20q is not a point of a %dx%d board", text, n.width, n.height)
}

func (n notation) formatPoint(p baduk.Point) string {
	if p == baduk.Pass {
		return ""
	}
	x, y := p.XY()
	return string([]byte{byte('a' + x), byte('a' + n.height - 1 - y)})
}

// parseRectangle reads a point, or a range of them such as "aa:cb".
func (n notation) parseRectangle(text string) (points []baduk.Point, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	from, to, isRange := strings.Cut(text, ":")
	if !isRange {
		to = from
	}
	first, firstErr := n.parsePoint(from)
	last, lastErr := n.parsePoint(to)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return nil, err
	}
	x0, y0 := first.XY()
	x1, y1 := last.XY()
	for x := min(x0, x1); x <= max(x0, x1); x++ {
		for y := min(y0, y1); y <= max(y0, y1); y++ {
			points = append(points, baduk.Pt(x, y))
		}
	}
	return points, nil
}

// ReadMove also reads a pass: empty, or "tt" on a board where that is no point.
func (n notation) ReadMove(value string) (string, error) {
	p, err := n.parsePoint(value)
	if err == nil {
		return p.String(), nil
	}
	text := strings.ToLower(strings.TrimSpace(value))
	if text != "" && text != "tt" {
		return "", err
	}
	return game.Pass, nil
}

func (n notation) WriteMove(move string) string {
	p, _ := baduk.ParsePoint(move) // the caller has played it
	return n.formatPoint(p)
}

func (n notation) WritePoint(cell string) string { return n.WriteMove(cell) }

func (n notation) ReadPoints(value string) (cells []string) {
	points, _ := n.parseRectangle(value) // markup off the board is not drawn
	for _, p := range points {
		cells = append(cells, p.String())
	}
	return cells
}

func (notation) IsSetup(id string) bool { return game.IsStoneSetup(id) }

func (n notation) WriteSetup(node *sgf.Node, from, to game.State) {
	game.WriteStoneSetup(n, node, from, to)
	if _, hasStones := node.Get("AB"); !hasStones {
		node.Set("HA") // or its stones would be put back when the record is next read
	}
}

// ApplySetup begins a new position, without the history of the old.
func (n notation) ApplySetup(from game.State, node *sgf.Node) (_ game.State, fault error) {
	isSetup := func(p sgf.Property) bool { return len(p.ID) == 2 && slices.Contains(setupID[:], p.ID) }
	if !slices.ContainsFunc(node.Properties, isSetup) {
		return from, nil
	}
	s := from.(*state)
	setup := s.game.Setup()
	before := s.game.Board()
	opening := setup.Board == before && before == n.start.game.Board()
	setup.Board = before
	setup.First = s.toMove
	setup.Prisoners = s.prisoners()

	for c, id := range setupID {
		for _, value := range node.Values(id) {
			points, err := n.parseRectangle(value.Text())
			if err != nil && fault == nil {
				fault = fmt.Errorf("%s: %w", id, err)
			}
			for _, p := range points {
				_ = setup.Board.Set(p, baduk.Color(c)) // p is on the board
			}
		}
	}
	if setup.Board == before {
		return from, fault
	}

	player, _ := node.Get("PL")
	if side := game.ReadSide(player); side != game.Nobody {
		setup.First = colorOf(side)
	} else if opening && setup.Handicap > 1 {
		setup.First = baduk.White
	}
	for _, c := range [...]baduk.Color{setup.First, setup.First.Other()} {
		if taken := setup.Board.RemoveSmothered(c); len(taken) > 0 && fault == nil {
			fault = fmt.Errorf("the %v chain set up at %v has no liberty, and is left out", c, taken[0])
		}
	}
	return stateAt(setup), fault
}
