package record

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// ErrUnreached is the fault of a move that follows an illegal one, in a game
// that cannot be played on from there.
var ErrUnreached = errors.New("it follows an illegal move")

// Cursor plays through a record. It begins above the root.
type Cursor struct {
	notation game.Notation
	now      place
	above    []place // one for each node entered
}

type place struct {
	state  game.State
	toMove game.Side
	moves  int32
	stuck  bool // an illegal move could not be made
	played bool // the next node's move was made in state
}

// Cursor returns a cursor that has not yet entered the root.
func (r *Record) Cursor() *Cursor {
	const usualDepth = 320
	return &Cursor{
		notation: r.notation,
		now:      place{state: r.notation.Start()},
		above:    make([]place, 0, usualDepth),
	}
}

// State returns the game at the cursor. It changes as the cursor moves, so clone
// it to keep it or to play in it. Its history goes back to the last setup or
// illegal move.
func (c *Cursor) State() game.State { return c.now.state }

// Moves returns the number of moves in the nodes entered.
func (c *Cursor) Moves() int { return int(c.now.moves) }

// Enter goes down to a node: the root at first, then a child of the last. An
// error says what is wrong with the node's setup or move. The cursor has entered
// it all the same, and has done what the game allows: see [game.MoveForcer].
func (c *Cursor) Enter(n *sgf.Node) error {
	fault := c.applySetup(n)
	if side, value := moveValue(n); side != game.Nobody {
		if err := c.play(side, value); err != nil {
			return err
		}
	}
	return fault
}

// applySetup does the part of Enter that comes before the move.
func (c *Cursor) applySetup(n *sgf.Node) (fault error) {
	c.now.toMove = c.now.state.ToMove()
	c.above = append(c.above, c.now)
	if len(n.Properties) == 1 && isMove(n.Properties[0]) {
		return nil
	}
	before := c.now.state
	c.now.state, fault = c.notation.ApplySetup(before, n)
	c.now.stuck = c.now.stuck && c.now.state == before
	if player, ok := n.Get("PL"); ok {
		c.offerTurn(game.ReadSide(player))
	}
	return fault
}

// offerTurn gives a side the move if the game allows it.
func (c *Cursor) offerTurn(side game.Side) {
	if side != game.Nobody {
		_ = game.GiveTurn(c.now.state, side) // a move out of turn is reported when it is played
	}
}

func (c *Cursor) play(side game.Side, value sgf.Value) error {
	c.now.moves++
	if c.now.stuck {
		return ErrUnreached
	}

	move, err := c.notation.ReadMove(value.Text())
	if turnErr := game.GiveTurn(c.now.state, side); err == nil && turnErr != nil {
		err = fmt.Errorf("illegal move %s: %w", move, turnErr)
	}
	if err == nil {
		err = c.now.state.Play(move)
	}

	if err == nil {
		above := &c.above[len(c.above)-1]
		above.played = above.state == c.now.state
	} else if forcer, ok := c.now.state.(game.MoveForcer); ok {
		c.now.state = forcer.Force(move)
	} else {
		c.now.stuck = true
	}
	return err
}

// Leave goes back up from the last node entered.
func (c *Cursor) Leave() {
	c.now = c.above[len(c.above)-1]
	c.above = c.above[:len(c.above)-1]
	if c.now.played {
		c.now.state.Undo()
	}
	c.now.played = false
	c.offerTurn(c.now.toMove)
}

// StateAt returns the game after the nodes of a path that begins with the root.
// The move that follows in the record, if any, says whose turn it is.
func (r *Record) StateAt(path []*sgf.Node) game.State {
	c := r.Cursor()
	for _, n := range path {
		_ = c.Enter(n) // Faults reports these
	}
	if len(path) > 0 {
		c.inferTurn(path[len(path)-1].Children)
	}
	return c.State()
}

// inferTurn gives the turn to whoever moves next, which that tells better than PL does. A move
// that follows a later PL tells nothing.
func (c *Cursor) inferTurn(children []*sgf.Node) {
	for ; len(children) > 0; children = children[0].Children {
		if side, _ := moveValue(children[0]); side != game.Nobody {
			c.offerTurn(side)
			return
		}
		if _, stated := children[0].Get("PL"); stated {
			return
		}
	}
}

// MainPath returns the nodes of the main line.
func (r *Record) MainPath() []*sgf.Node { return slices.Collect(r.Root.MainLine()) }

// End returns the game at the end of the main line.
func (r *Record) End() game.State { return r.StateAt(r.MainPath()) }

// StateAfter returns the game after the first moves of the main line. After no
// moves, it has all the stones that are set up before the first.
func (r *Record) StateAfter(moves int) (game.State, error) {
	c := r.Cursor()
	for n := range r.Root.MainLine() {
		if side, _ := moveValue(n); side != game.Nobody && moves == 0 {
			_ = c.applySetup(n) // Faults reports these
			c.offerTurn(side)
			return c.State(), nil
		}
		_ = c.Enter(n)
		if moves > 0 && c.Moves() == moves {
			c.inferTurn(n.Children)
			return c.State(), nil
		}
	}
	if moves != 0 {
		return nil, fmt.Errorf("the record ends at move %d", c.Moves())
	}
	return c.State(), nil
}

// Step is a move of the main line.
type Step struct {
	Node   *sgf.Node
	Number int // from 1
	Move   game.Move
	// Before is the game with the mover to play, and is good only until the next step.
	Before game.State
}

// Steps yields each move of the main line before it is played. An illegal move
// is yielded too, and ends the steps if the game cannot go on from it.
func (r *Record) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		c := r.Cursor()
		for n := range r.Root.MainLine() {
			_ = c.applySetup(n) // Faults reports these, and the moves' errors
			if m, ok := r.Move(n); ok {
				c.offerTurn(m.Side)
				if c.now.stuck || !yield(Step{n, c.Moves() + 1, m, c.State()}) {
					return
				}
				_, value := moveValue(n)
				_ = c.play(m.Side, value)
			}
		}
	}
}
