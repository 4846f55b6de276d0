package record

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

func (r *Record) isSetup(p sgf.Property) bool { return r.notation.IsSetup(p.ID) }

// SetsUp reports whether a node changes the position, or the side to move, without a move.
func (r *Record) SetsUp(n *sgf.Node) bool { return slices.ContainsFunc(n.Properties, r.isSetup) }

// SetupOf returns the properties with which it does so.
func (r *Record) SetupOf(n *sgf.Node) (setup []sgf.Property) {
	for _, p := range n.Properties {
		if r.isSetup(p) {
			setup = append(setup, p)
		}
	}
	return setup
}

// SetUp makes a node that has no move lead to a state. Above is the path to its parent, which is
// empty for the root. A later node that would change nothing is left with no setup.
func (r *Record) SetUp(above []*sgf.Node, n *sgf.Node, to game.State) {
	c := r.Cursor()
	for _, ancestor := range above {
		_ = c.Enter(ancestor) // Faults reports these
	}
	if len(above) > 0 && SamePosition(c.State(), to) {
		n.Properties = slices.DeleteFunc(n.Properties, r.isSetup)
		return
	}
	r.notation.WriteSetup(n, c.State(), to)
}

// SamePosition reports whether two states have the same board, hands and side to move.
func SamePosition(a, b game.State) bool {
	return a.ToMove() == b.ToMove() && SameMen(a.View(), b.View())
}

// SameMen reports whether two views have the same stones or pieces, on the board and in hand.
func SameMen(a, b game.View) bool {
	sameMan := func(x, y game.Cell) bool { return x.Side == y.Side && x.Kind == y.Kind }
	return slices.EqualFunc(a.Cells, b.Cells, sameMan) && slices.EqualFunc(a.Hands[:], b.Hands[:], slices.Equal)
}

// hasLaterSetup reports whether any node but the root sets up a position, which only SGF can hold.
func (r *Record) hasLaterSetup() bool {
	for pending := slices.Clone(r.Root.Children); len(pending) > 0; {
		last := len(pending) - 1
		if r.SetsUp(pending[last]) {
			return true
		}
		pending = append(pending[:last], pending[last].Children...)
	}
	return false
}

// withoutLaterSetups returns a copy of the tree whose lines stop before such nodes. An empty
// node takes the place of a first child, so that no variation becomes the main line.
func (r *Record) withoutLaterSetups() *sgf.Node {
	root := new(*r.Root)
	for pending := []*sgf.Node{root}; len(pending) > 0; {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		var kept []*sgf.Node
		for i, child := range n.Children {
			if !r.SetsUp(child) {
				kept = append(kept, new(*child))
			} else if i == 0 {
				kept = append(kept, new(sgf.Node))
			}
		}
		n.Children = kept
		pending = append(pending, kept...)
	}
	return root
}
