package puct

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/game"
)

// tally adds up those outputs of some evaluations that the nodes do not keep, for the side at the root.
type tally struct {
	count                    float64
	lead, score, scoreSquare float64
	noResult                 float64
	ownership                []moments
}

// moments are the sums of some numbers and of their squares.
type moments struct{ sum, squares float64 }

// newTally returns a tally that has the ownership of so many points.
func newTally(points int) tally { return tally{ownership: make([]moments, points)} }

// add counts an evaluation. Sign is 1 if it is for the side at the root.
func (t *tally) add(out *network.Output, sign float64) {
	t.count++
	t.lead += sign * float64(out.Lead)
	t.score += sign * float64(out.Score)
	t.scoreSquare += float64(out.ScoreSquare)
	t.noResult += noResult(out)
	for at := range t.ownership {
		owner := float64(out.Ownership[at])
		t.ownership[at].sum += sign * owner
		t.ownership[at].squares += owner * owner
	}
}

// symmetrized returns the tally with the ownership that it would have if symmetric moves had been searched alike.
func (t tally) symmetrized(symmetries []symmetry) tally {
	searched := t.ownership
	t.ownership = make([]moments, len(searched))
	count := float64(1 + len(symmetries))
	for at, m := range searched {
		for _, image := range symmetries {
			m.sum += searched[image[at]].sum
			m.squares += searched[image[at]].squares
		}
		t.ownership[at] = moments{sum: m.sum / count, squares: m.squares / count}
	}
	return t
}

// complete fills in the rest of an estimate that has its lead. The search has weighted that lead,
// so the score is kept at its mean distance from it.
func (t *tally) complete(e *game.Estimate) {
	e.Score = e.Lead + (t.score-t.lead)/t.count
	e.ScoreStdev = stdev(t.score/t.count, t.scoreSquare/t.count)
	e.NoResult = t.noResult / t.count

	e.Ownership = make([]float32, len(t.ownership))
	e.OwnershipStdev = make([]float32, len(t.ownership))
	for at, m := range t.ownership {
		e.Ownership[at] = float32(m.sum / t.count)
		e.OwnershipStdev[at] = float32(stdev(m.sum/t.count, m.squares/t.count))
	}
}

func stdev(mean, meanSquare float64) float64 { return math.Sqrt(max(meanSquare-mean*mean, 0)) }

func noResult(out *network.Output) float64 { return max(float64(1-out.Win-out.Loss), 0) }
