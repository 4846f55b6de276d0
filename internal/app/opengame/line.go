package opengame

import (
	"fmt"

	"github.com/kishi/kishi/internal/game"
)

// LongestLine is the most moves that can be tried from a proof or a problem.
const LongestLine = 200

// Follow returns the state after some moves, and leaves s as it is. The last is a
// person's, and gets a [Refusal] if it breaks a rule; the others are as for [game.PlayAnyway].
func Follow(s game.State, moves []string) (_ game.State, err error) {
	if len(moves) > LongestLine {
		return nil, fmt.Errorf("a line can have at most %d moves", LongestLine)
	}
	s = s.Clone()
	for i, move := range moves {
		if i == len(moves)-1 {
			return s, Move(s, move)
		}
		s, err = game.PlayAnyway(s, move)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return s, nil
}

// DescribeLine returns the position of a state, then the one after each move, as far
// as they can be played. It leaves s as it is. Passes lead to no count.
func DescribeLine(s game.State, moves []string) []Position {
	s = s.Clone()
	positions := []Position{Describe(s, nil)}
	positions[0].uncounted(s)
	for _, move := range moves[:min(len(moves), longestVariation)] {
		var err error
		s, err = game.PlayAnyway(s, move)
		if err != nil {
			break
		}
		p := Describe(s, nil)
		p.uncounted(s)
		p.Last = move
		positions = append(positions, p)
	}
	return positions
}
