package game

import (
	"context"
	"errors"
	"slices"
)

// Disputable is a [Counter] whose rules say what a dispute over dead stones means.
type Disputable interface {
	// AllAlive reports whether the rules count every stone on the board as alive.
	AllAlive() bool
	// FreeToCapture reports whether capturing dead stones leaves the count as it is.
	FreeToCapture() bool
}

// Cleanup is a search for a dispute that is being played out: the engine does not
// pass while it holds that the opponent has dead stones on the board.
func Cleanup(ctx context.Context, e Engine, s State, limits Limits) (Analysis, error) {
	judge, ok := e.(Judge)
	if !ok {
		return Analysis{}, errors.ErrUnsupported
	}
	a, err := e.Search(ctx, s, limits, nil)
	if err != nil || a.Best != Pass {
		return a, err
	}
	dead, err := judge.DeadStones(ctx, s)
	theirs := func(c Cell) bool { return c.Side == s.ToMove().Other() && slices.Contains(dead, c.Name) }
	if err != nil || !slices.ContainsFunc(s.View().Cells, theirs) {
		return a, err
	}
	moves := s.Legal()
	if sifter, ok := s.(Sifter); ok {
		moves, _ = sifter.Sift() // never into its own eyes
	}
	if limits.Only = slices.DeleteFunc(moves, func(move string) bool { return move == Pass }); len(limits.Only) == 0 {
		return a, nil
	}
	return e.Search(ctx, s, limits, nil)
}
