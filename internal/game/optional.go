package game

import (
	"context"
	"errors"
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
	// Count scores the board, whether or not the game is over. Once the dead are marked it
	// allows for the moves that players leave out, such as those on neutral points.
	Count() *Outcome
}

// Judge is an Engine that can say which stones of a [Counter] are dead.
type Judge interface {
	DeadStones(ctx context.Context, s State) ([]string, error)
}

// Forcer is a State whose records may go on past an illegal move.
type Forcer interface {
	// Force returns a new state, with no history, in which the side to move has
	// made the move as nearly as the board allows.
	Force(move string) State
}
