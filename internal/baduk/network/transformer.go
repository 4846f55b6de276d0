package network

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// divideByRMS divides each row of current by the root mean square of the residual stream. An RMS norm's
// weights commute with that, and have been applied already.
func (e *evaluator) divideByRMS(stream kernel.Matrix, rms *model.RMS) {
	group := 1 // rows that share a mean
	if rms.WholeBoard {
		group = e.area
	}
	for first := 0; first < e.batch*e.area; first += group {
		var sum float32
		for row := first; row < first+group; row++ {
			sum += sumOfSquares(stream.Row(row, kernel.Padded(rms.Channels)))
		}
		mean := sum / float32(group*rms.Channels)
		factor := float32(1 / math.Sqrt(float64(mean+rms.Epsilon)))

		for row := first; row < first+group; row++ {
			values := e.current.Row(row, rms.Channels)
			for c := range values {
				values[c] *= factor
			}
		}
	}
}

// sumOfSquares keeps four sums, so that no addition waits for the one before.
func sumOfSquares(row []float32) float32 {
	var a, b, c, d float32
	for ; len(row) >= 4; row = row[4:] {
		a += row[0] * row[0]
		b += row[1] * row[1]
		c += row[2] * row[2]
		d += row[3] * row[3]
	}
	return a + b + c + d
}

// runSwiGLU runs a feed-forward block up to its final convolution: gate(x) * SiLU(first(x)).
func (e *evaluator) runSwiGLU(b *block) {
	hidden := b.finalConv.in
	e.convolve(e.current, e.current, nil, b.firstConv, &b.firstNorm)
	e.kernels.Gate(e.current, e.current.From(0, hidden), e.batch*e.area, hidden)
}
