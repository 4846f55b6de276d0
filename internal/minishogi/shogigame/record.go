package shogigame

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/sgf"
)

// A tree of minishogi has GM[Minishogi], moves and squares in USI, with B for
// sente's. SFEN gives any start other than the usual one, and in a later node a new position.
const (
	kind    = "Minishogi"
	startID = "SFEN"

	shogiKind = "8" // the number that SGF gives to ordinary shogi
)

// NewRoot implements [game.Game].
func (Game) NewRoot(s game.State) *sgf.Node {
	root := new(sgf.Node)
	root.Add("GM", kind)
	if s.Position() != minishogi.StartSFEN {
		root.Add(startID, s.Position())
	}
	return root
}

// Notation implements [game.Game].
func (Game) Notation(root *sgf.Node) (game.Notation, []string, error) {
	name, _ := root.Get("GM")
	name = strings.TrimSpace(name)
	if name == shogiKind {
		return nil, nil, &game.PropertyError{ID: "GM", Err: kifu.ErrShogi}
	}
	if !strings.EqualFold(name, kind) {
		return nil, nil, game.ErrOtherGame
	}
	position, _ := root.Get(startID)
	start, err := minishogi.ParseProblem(cmp.Or(position, minishogi.StartSFEN))
	if err != nil {
		return nil, nil, &game.PropertyError{ID: startID, Err: err}
	}
	return notation{&state{game.Setup{"position": position}, minishogi.NewGame(start)}}, nil, nil
}

type notation struct{ start game.State }

func (n notation) Start() game.State           { return n.start.Clone() }
func (notation) IsSetup(id string) bool        { return id == startID }
func (notation) WriteMove(move string) string  { return move }
func (notation) WritePoint(cell string) string { return cell }
func (notation) Facts() map[string]any         { return nil }

// ApplySetup begins a new position, without the history of the old.
func (notation) ApplySetup(s game.State, n *sgf.Node) (game.State, error) {
	position, _ := n.Get(startID)
	if position == "" {
		return s, nil
	}
	p, err := minishogi.ParseProblem(position)
	if err != nil {
		return s, fmt.Errorf("%s: %w", startID, err)
	}
	if p.String() == s.Position() {
		return s, nil
	}
	return &state{game.Setup{"position": position}, minishogi.NewGame(p)}, nil
}

func (notation) WriteSetup(n *sgf.Node, _, to game.State) { n.Set(startID, to.Position()) }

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
