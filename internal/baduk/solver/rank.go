package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/proof"
)

// candidate is a first move.
type candidate struct {
	proof.Choice
	merit float64
}

// sortMoves returns the first moves that are proved to get a grade, the best
// first, and those that are proved not to, the most tempting first.
func (s *study) sortMoves(g grade) (right []candidate, wrong []proof.Choice) {
	level, exists := stake(s.root.Turn, g)
	if !exists {
		return nil, nil
	}
	known := s.prove(s.root, level, 0)
	choices, _ := s.prover.Choices(s.root.At(level))
	// A short look at every move comes first, so that one hard move cannot use up the time.
	for _, nodes := range []uint64{s.side() / 16, s.side()} {
		right, wrong = nil, nil
		for _, c := range choices {
			if c.Cell == fight.Pass {
				continue
			}
			switch answer := s.proveAsIs(c.Next, nodes); {
			case answer.Settled && !answer.Wins || c.Cell == known.Move && known.Settled:
				right = append(right, candidate{Choice: c})
			case answer.Settled:
				wrong = append(wrong, c)
			}
		}
	}
	if len(right) > 1 {
		for i := range right {
			right[i].merit = s.merit(right[i].Choice, right, level)
		}
		slices.SortStableFunc(right, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	}
	return right, wrong
}

func (s *study) merit(c proof.Choice, right []candidate, level fight.Level) float64 {
	return math.Log(c.Prior)
}
