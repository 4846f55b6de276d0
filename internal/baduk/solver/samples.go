package solver

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
)

// HeldOut reports whether a board is in the half of all problems that is never
// trained or tuned on. A symmetry, or a swap of the colours, changes nothing.
func HeldOut(b *baduk.Board) bool {
	width, height := b.Size()
	var sum uint64
	for p := range b.Points() {
		if b.At(p) != baduk.Empty {
			x, y := p.XY()
			x, y = min(x, width-1-x), min(y, height-1-y)
			sum += rand.NewPCG(uint64(min(x, y)), uint64(max(x, y))).Uint64()
		}
	}
	return sum>>63 == 1
}

// Samples solves a problem on one thread, and returns about count of the positions that were
// solved on the way, or nearly so. It is priority sampling with the weight nodes^0.7, so those that took
// more work are likelier to be kept. The problem's own answer plays no part.
func Samples(ctx context.Context, p Problem, o Options, count int, rng *rand.Rand) []guide.Sample {
	type entry struct {
		guide.Sample
		priority float64
	}
	var kept []entry
	threshold := 1.0
	o.Threads = 1
	o.Brief = true
	o.observe = func(sample guide.Sample) {
		priority := rng.Float64() / math.Pow(float64(sample.Nodes), 0.7)
		if priority < threshold {
			kept = append(kept, entry{sample, priority})
		}
		for len(kept) > count*3/2 {
			threshold *= 0.8
			kept = slices.DeleteFunc(kept, func(e entry) bool { return e.priority >= threshold })
		}
	}

	if _, err := Solve(ctx, p, o); err != nil {
		return nil
	}
	samples := make([]guide.Sample, len(kept))
	for i, e := range kept {
		samples[i] = e.Sample
	}
	return samples
}
