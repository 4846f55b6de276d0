package record

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Fault is an illegal move, or stones that cannot be set up.
type Fault struct {
	Node *sgf.Node
	// Number is the number of the node's move, or of the last move before it.
	Number      int
	InVariation bool
	Err         error
}

func (f Fault) String() string {
	where := fmt.Sprintf("move %d", f.Number)
	if side, _ := moveValue(f.Node); side == game.Nobody {
		where = fmt.Sprintf("the setup after %d moves", f.Number)
	}
	if f.InVariation {
		where += " of a variation"
	}
	return fmt.Sprintf("%s: %v", where, f.Err)
}

// Faults plays through every line, the main one first, and yields what breaks the rules.
func (r *Record) Faults() iter.Seq[Fault] {
	return func(yield func(Fault) bool) {
		type visit struct {
			node  *sgf.Node
			depth int
		}
		c := r.Cursor()
		inVariation := false
		var turns turnChecker
		for pending := []visit{{r.Root, 0}}; len(pending) > 0; {
			at := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for len(c.above) > at.depth {
				c.Leave()
				inVariation = true
			}
			err := c.Enter(at.node)
			if !inVariation {
				err = cmp.Or(err, turns.check(r.notation, at.node))
			}
			if err != nil && err != ErrUnreached && !yield(Fault{at.node, c.Moves(), inVariation, err}) {
				return
			}
			for _, child := range slices.Backward(at.node.Children) {
				pending = append(pending, visit{child, at.depth + 1})
			}
		}
	}
}

// ErrTwice is the fault of a side that moves twice running in the main line. The
// move is made all the same. Variations may leave moves out, and a game may begin
// with a handicap written as moves.
var ErrTwice = errors.New("illegal move: the same side has just moved")

// turnChecker follows the turns of a line.
type turnChecker struct {
	moved [2]bool
	last  game.Side
}

func (w *turnChecker) check(notation game.Notation, n *sgf.Node) error {
	isSetup := func(p sgf.Property) bool { return notation.IsSetup(p.ID) }
	if slices.ContainsFunc(n.Properties, isSetup) {
		*w = turnChecker{}
	}
	side, _ := moveValue(n)
	if side == game.Nobody {
		return nil
	}
	twice := side == w.last && w.moved[game.Black] && w.moved[game.White]
	w.moved[side] = true
	w.last = side
	if twice {
		return ErrTwice
	}
	return nil
}
