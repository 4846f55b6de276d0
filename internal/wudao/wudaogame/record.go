package wudaogame

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
	"github.com/kishi/kishi/wudao"
)

// A tree of Wudao has GM[Wudao], and points from a1 to e5.
const kind = "Wudao"

// Formats implements [game.Game].
func (g Game) Formats() []game.Format {
	return []game.Format{
		game.SGF(".wudao", ".sgf"),
		{Name: "move list", Extensions: []string{".txt"}, Detect: isList, Read: g.readLists},
	}
}

// EndsLine implements [game.Game]: SGF has no closing words.
func (Game) EndsLine(*sgf.Node) bool { return false }

// NewRoot implements [game.Game].
func (Game) NewRoot(s game.State) *sgf.Node {
	p := s.(*state).game.Position()
	root := new(sgf.Node)
	root.Add("GM", kind)
	root.Add("SZ", strconv.Itoa(p.Size()))
	for c := wudao.Black; c <= wudao.White; c++ {
		var points []string
		for stones := p.Stones(c); stones != 0; stones &= stones - 1 {
			points = append(points, stones.First().String())
		}
		root.Set("A"+game.MoveID(game.Side(c)), points...)
	}
	if p.ToMove() != wudao.Black || p.Stones(wudao.Black)|p.Stones(wudao.White) != 0 {
		root.Add("PL", game.MoveID(s.ToMove()))
	}
	return root
}

// Notation implements [game.Game].
func (g Game) Notation(root *sgf.Node) (game.Notation, []string, error) {
	if name, _ := root.Get("GM"); !strings.EqualFold(strings.TrimSpace(name), kind) {
		return nil, nil, game.ErrOtherGame
	}
	size, _ := root.Get("SZ")
	start, err := g.Start(game.Setup{"size": cmp.Or(strings.TrimSpace(size), defaultSize)})
	if err != nil {
		return nil, nil, &game.PropertyError{ID: "SZ", Err: err}
	}
	return notation{start, start.(*state).game.Position().Size()}, nil, nil
}

type notation struct {
	start game.State
	size  int
}

func (n notation) Start() game.State           { return n.start.Clone() }
func (n notation) Facts() map[string]any       { return map[string]any{"size": n.size} }
func (notation) WritePoint(cell string) string { return cell }

func (notation) WriteMove(move string) string {
	if move == game.Pass {
		return ""
	}
	return move
}

// parsePoint also reads the two letters with which a Go editor names a point.
func (n notation) parsePoint(text string) (file, rank int, err error) {
	if letters := strings.ToLower(strings.TrimSpace(text)); len(letters) == 2 {
		file, rank = int(letters[0]-'a'), int(letters[1]-'1')
		if letters[1] >= 'a' {
			rank = n.size - 1 - int(letters[1]-'a')
		}
		if file < n.size && rank >= 0 && rank < n.size {
			return file, rank, nil
		}
	}
	return 0, 0, fmt.Errorf("%.20q is not a point of a %[2]dx%[2]d board", text, n.size)
}

func (n notation) ReadMove(value string) (string, error) {
	if slices.Contains([]string{"", "tt", game.Pass}, strings.ToLower(strings.TrimSpace(value))) {
		return game.Pass, nil
	}
	file, rank, err := n.parsePoint(value)
	if err != nil {
		return "", err
	}
	return wudao.Point(file, rank).String(), nil
}

func (n notation) ReadPoints(value string) (cells []string) {
	from, to, _ := strings.Cut(value, ":")
	x0, y0, firstErr := n.parsePoint(from)
	x1, y1, lastErr := n.parsePoint(cmp.Or(to, from))
	if firstErr != nil || lastErr != nil {
		return nil
	}
	for file := min(x0, x1); file <= max(x0, x1); file++ {
		for rank := min(y0, y1); rank <= max(y0, y1); rank++ {
			cells = append(cells, wudao.Point(file, rank).String())
		}
	}
	return cells
}

func (notation) IsSetup(id string) bool { return game.IsStoneSetup(id) }

func (n notation) WriteSetup(node *sgf.Node, from, to game.State) {
	game.WriteStoneSetup(n, node, from, to)
}

// ApplySetup edits the text of the position, whose ranks run from the top.
func (n notation) ApplySetup(s game.State, node *sgf.Node) (_ game.State, pointErr error) {
	var text []byte
	for i, id := range [...]string{"AE", "AB", "AW"} {
		for _, value := range node.Values(id) {
			cells := n.ReadPoints(value.Text())
			if cells == nil && value != "" {
				pointErr = fmt.Errorf("%s: %.20q is not a point of a %[3]dx%[3]d board", id, value, n.size)
			}
			if text == nil {
				text = []byte(s.Position())
			}
			for _, cell := range cells {
				file, rank, _ := n.parsePoint(cell) // ReadPoints has checked it
				text[(n.size-1-rank)*(n.size+1)+file] = ".xo"[i]
			}
		}
	}
	player, _ := node.Get("PL")
	if text == nil && game.ReadSide(player) == s.ToMove().Other() {
		text = []byte(s.Position())
	}
	if text == nil {
		return s, nil
	}
	if game.ReadSide(player) != game.Nobody {
		text[len(text)-1] = "xo"[game.ReadSide(player)]
	} else if side := firstMover(node); side != game.Nobody {
		text[len(text)-1] = "xo"[side]
	}
	arranged, err := Game{}.Start(game.Setup{"position": string(text)})
	if err != nil {
		return s, err
	}
	return arranged, pointErr
}

// firstMover returns who moves in a node or in the next.
func firstMover(node *sgf.Node) game.Side {
	for _, n := range append([]*sgf.Node{node}, node.Children[:min(1, len(node.Children))]...) {
		for side := game.Black; side <= game.White; side++ {
			if _, ok := n.Get(game.MoveID(side)); ok {
				return side
			}
		}
	}
	return game.Nobody
}
