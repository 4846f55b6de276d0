package game

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Cleanup is a search for a dispute that is being played out: the engine does not
// pass while it holds that the opponent has dead stones on the board.
func Cleanup(ctx context.Context, e Engine, s State, limits Limits) (Analysis, error) {
	finder, ok := e.(DeadStoneFinder)
	if !ok {
		return Analysis{}, errors.ErrUnsupported
	}
	// There may be three searches and a judgement, and together they must keep to the clock.
	judging := ctx
	if limits.Clock != nil {
		part := max(limits.Budget(cleanupMoves).Target/4, time.Millisecond)
		limits.Time, limits.Clock = part, nil
		var cancel context.CancelFunc
		judging, cancel = context.WithTimeout(ctx, 2*part)
		defer cancel()
	}
	first := limits
	first.Ownership = true
	a, err := e.Search(judging, s, first, nil)
	if err != nil || a.Best != Pass {
		return a, err
	}
	view := s.View()
	dead, err := finder.DeadStones(judging, s)
	if err != nil && ctx.Err() == nil && judging.Err() != nil {
		// With no time for the judge, the search's own estimate must do.
		dead, err = nil, nil
		for i, share := range a.Ownership {
			if share > 0 {
				dead = append(dead, view.Cells[i].Name)
			}
		}
	}
	theirs := func(c Cell) bool { return c.Side == s.ToMove().Other() && slices.Contains(dead, c.Name) }
	if err != nil || !slices.ContainsFunc(view.Cells, theirs) {
		return a, err
	}
	moves := s.Legal()
	if filter, ok := s.(MoveFilter); ok {
		moves, _ = filter.PlausibleMoves() // never into its own eyes
	}
	limits.Only = slices.DeleteFunc(moves, func(move string) bool { return move == Pass })
	if len(limits.Only) == 0 {
		return a, nil
	}
	// Any stone is as good as another by now, so first try those that do the capturing.
	near := limits
	near.Only = slices.DeleteFunc(slices.Clone(limits.Only), func(move string) bool {
		return !slices.ContainsFunc(view.beside(move), theirs)
	})
	if len(near.Only) > 0 {
		capture, err := e.Search(ctx, s, near, nil)
		if err != nil || capture.Candidates[0].Winrate > a.Candidates[0].Winrate-cleanupMargin {
			return capture, err
		}
	}
	return e.Search(ctx, s, limits, nil)
}

// cleanupMargin is the winning chance that a move may seem to lose by noise alone.
const cleanupMargin = 0.1

// cleanupMoves is how many moves a dispute is expected to last.
const cleanupMoves = 30

// beside returns the cells next to one, along the lines.
func (v View) beside(name string) (cells []Cell) {
	i, width := slices.IndexFunc(v.Cells, func(c Cell) bool { return c.Name == name }), len(v.Columns)
	for _, j := range [...]int{i - width, i - 1, i + 1, i + width} {
		if i >= 0 && j >= 0 && j < len(v.Cells) && (j/width == i/width || j%width == i%width) {
			cells = append(cells, v.Cells[j])
		}
	}
	return cells
}
