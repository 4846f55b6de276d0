package game

import (
	"context"
	"errors"

	"github.com/kishi/kishi/sgf"
)

// TurnGiver is a State in which a side may sometimes move out of turn.
type TurnGiver interface {
	// GiveTurn makes side the one to move, and reports whether it could.
	GiveTurn(side Side) bool
}

// GiveTurn makes side the one to move, if it is already or the game allows it.
func GiveTurn(s State, side Side) error {
	if s.ToMove() == side {
		return nil
	}
	if giver, ok := s.(TurnGiver); ok && giver.GiveTurn(side) {
		return nil
	}
	return errors.New("it is the other side's turn")
}

// Perfter is a State that can count its move sequences, to check the rules.
type Perfter interface {
	Perft(depth int) uint64
}

// Counter is a State whose result depends on which stones are agreed to be dead.
type Counter interface {
	// MarkDead replaces the dead stones with the chains through the given points.
	// The marks last until the next move or undo, and show in Outcome and View.
	MarkDead(points []string) error
	// Count scores the board as it stands, whether or not the game is over.
	Count() *Outcome
}

// Judge is an Engine that can say which stones of a [Counter] are dead.
type Judge interface {
	DeadStones(ctx context.Context, s State) ([]string, error)
}

// SGFGame is a Game that has records in SGF.
type SGFGame interface {
	// FromSGF plays the first moves of a record's main line, or all if moves is
	// negative. It returns [ErrOtherGame] for a record of another game.
	FromSGF(root *sgf.Node, moves int) (State, error)
	// ToSGF writes a game, with the side that resigned it or Nobody.
	ToSGF(s State, resigned Side) *sgf.Node
}

// ErrOtherGame says that a record is sound, but not of the game asked.
var ErrOtherGame = errors.New("the record is of another game")
