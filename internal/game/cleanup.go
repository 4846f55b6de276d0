package game

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Cleanup is the search of kgs-genmove_cleanup, for a dispute that is being played out: the
// engine does not pass while it believes that the opponent has dead stones on the board.
func Cleanup(ctx context.Context, e Engine, s State, limits Limits) (Analysis, error) {
	finder, ok := e.(DeadStoneFinder)
	if !ok {
		return Analysis{}, errors.ErrUnsupported
	}

	// There may be three searches and a call of DeadStones, and together they must keep to
	// the clock. Each gets a quarter of the move's time.
	firstHalf := ctx
	if limits.Clock != nil {
		quarter := max(limits.Budget(cleanupMoves).Target/4, time.Millisecond)
		limits.Time = quarter
		limits.Clock = nil
		var cancel context.CancelFunc
		firstHalf, cancel = context.WithTimeout(ctx, 2*quarter)
		defer cancel()
	}

	// Step 1. Any move but a pass stands.
	withOwnership := limits
	withOwnership.Ownership = true
	a, err := e.Search(firstHalf, s, withOwnership, nil)
	if err != nil || a.Best != Pass {
		return a, err
	}

	// Step 2. So does a pass, if the opponent has no dead stones.
	view := s.View()
	dead, err := finder.DeadStones(firstHalf, s)
	timedOut := ctx.Err() == nil && firstHalf.Err() != nil
	if err != nil && !timedOut {
		return a, err
	}
	if err != nil {
		dead = view.owned(a.Ownership) // the search's own estimate must do
	}
	toCapture := func(c Cell) bool { return c.Side == s.ToMove().Other() && slices.Contains(dead, c.Name) }
	if !slices.ContainsFunc(view.Cells, toCapture) {
		return a, nil
	}

	// Step 3. Forbid the pass, if there is another move.
	moves := s.Legal()
	if filter, ok := s.(MoveFilter); ok {
		moves, _ = filter.PlausibleMoves() // never into its own eyes
	}
	limits.Only = slices.DeleteFunc(moves, func(move string) bool { return move == Pass })
	if len(limits.Only) == 0 {
		return a, nil
	}

	// Step 4. Any stone is as good as another by now, so first try those that do the capturing.
	capturing := limits
	capturing.Only = slices.DeleteFunc(slices.Clone(limits.Only), func(move string) bool {
		return !slices.ContainsFunc(view.neighbours(move), toCapture)
	})
	if len(capturing.Only) > 0 {
		capture, err := e.Search(ctx, s, capturing, nil)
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

// owned returns the cells that the side to move is expected to own.
func (v View) owned(ownership []float32) (names []string) {
	for i, share := range ownership {
		if share > 0 {
			names = append(names, v.Cells[i].Name)
		}
	}
	return names
}

// neighbours returns the cells next to one, along the lines.
func (v View) neighbours(name string) (cells []Cell) {
	i := slices.IndexFunc(v.Cells, func(c Cell) bool { return c.Name == name })
	if i < 0 {
		return nil
	}
	width := len(v.Columns)
	for _, j := range [...]int{i - width, i - 1, i + 1, i + width} {
		onBoard := j >= 0 && j < len(v.Cells)
		inLine := j/width == i/width || j%width == i%width
		if onBoard && inLine {
			cells = append(cells, v.Cells[j])
		}
	}
	return cells
}
