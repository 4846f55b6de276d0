package library

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
)

// Choices are the continuations of one side, the most played first.
type Choices []Continuation

// Choices returns the continuations that are a side's.
func (r *Result) Choices(side game.Side) Choices {
	return slices.DeleteFunc(slices.Clone(r.Continuations), func(c Continuation) bool { return c.Side != side })
}

// Total returns how often any was played.
func (choices Choices) Total() (total int) {
	for _, c := range choices {
		total += c.Count
	}
	return total
}

// Count returns how often a move was played, or one that is the same by symmetry.
func (choices Choices) Count(move string) int {
	for _, c := range choices {
		if c.is(move) {
			return c.Count
		}
	}
	return 0
}

func (c Continuation) is(move string) bool { return c.Move == move || slices.Contains(c.Also, move) }

// Precedent returns the counts of some moves, and of the most played. There must be a choice.
func (choices Choices) Precedent(source string, moves ...string) *game.Precedent {
	if !slices.ContainsFunc(moves, choices[0].is) {
		moves = append(slices.Clone(moves), choices[0].Move)
	}
	p := &game.Precedent{Source: source, Total: choices.Total()}
	for _, move := range moves {
		p.Moves = append(p.Moves, game.MoveCount{Move: move, Count: choices.Count(move)})
	}
	slices.SortStableFunc(p.Moves, func(a, b game.MoveCount) int { return b.Count - a.Count })
	return p
}
