package shogigame

import (
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/sgf"
)

// A tree of minishogi has GM[Minishogi], moves and squares in USI, with B for
// sente's, and in its root any start other than the usual one.
const (
	kind    = "Minishogi"
	startID = "SFEN"
)

// NewRoot implements [game.Recorder].
func (Game) NewRoot(s game.State) *sgf.Node {
	root := new(sgf.Node)
	root.Add("GM", kind)
	if s.Position() != minishogi.StartSFEN {
		root.Add(startID, s.Position())
	}
	return root
}

// Notation implements [game.Recorder].
func (g Game) Notation(root *sgf.Node) (game.Notation, []string, error) {
	if name, _ := root.Get("GM"); !strings.EqualFold(strings.TrimSpace(name), kind) {
		return nil, nil, game.ErrOtherGame
	}
	position, _ := root.Get(startID)
	start, err := g.Start(game.Setup{"position": position})
	if err != nil {
		return nil, nil, &game.PropertyError{ID: startID, Err: err}
	}
	return notation{start}, nil, nil
}

type notation struct{ start game.State }

func (n notation) Start() game.State                                   { return n.start.Clone() }
func (notation) Arrange(s game.State, _ *sgf.Node) (game.State, error) { return s, nil }
func (notation) WriteMove(move string) string                          { return move }
func (notation) WritePoint(cell string) string                         { return cell }
func (notation) Facts() map[string]any                                 { return nil }

func (notation) ReadMove(value string) (string, error) {
	m, err := minishogi.ParseMove(strings.TrimSpace(value))
	if err != nil {
		return "", err
	}
	return m.String(), nil
}

func (notation) ReadPoints(value string) []string {
	for square := range minishogi.Square(minishogi.Squares) {
		if strings.EqualFold(square.String(), strings.TrimSpace(value)) {
			return []string{square.String()}
		}
	}
	return nil
}
