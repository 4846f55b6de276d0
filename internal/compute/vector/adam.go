package vector

import "math"

// Layer is weights that learn by Adam with decoupled decay (Loshchilov and Hutter, 2019).
type Layer struct {
	Weights []Row
	// Gradient is the loss's, summed by the caller since the last Step.
	Gradient []Row
	// Decay is the share of each weight that a step takes away, as a multiple of the rate.
	Decay float32
	// Limit bounds each weight either way.
	Limit float32

	mean, square []Row
	steps        int
}

const (
	meanShare   = 0.1
	squareShare = 0.001
	epsilon     = 1e-8
	// floor is added to every gradient, or the means of unused weights would fade
	// into subnormal numbers, on which some processors are very slow.
	floor = 1e-15
)

// NewLayer returns so many rows of zeros.
func NewLayer(rows int, decay, limit float32) *Layer {
	zeros := func() []Row { return make([]Row, rows) }
	return &Layer{Weights: zeros(), Gradient: zeros(), Decay: decay, Limit: limit, mean: zeros(), square: zeros()}
}

// Step moves the weights against the gradient, and clears that.
func (l *Layer) Step(rate float32) {
	l.steps++
	keep := 1 - float32(rate*l.Decay)
	// The running means start from zero, and so understate at first.
	rate *= float32(math.Sqrt(1-math.Pow(1-squareShare, float64(l.steps))) / (1 - math.Pow(1-meanShare, float64(l.steps))))
	numbers := [...]float32{floor, meanShare, squareShare, epsilon, rate, keep, -l.Limit, l.Limit, 0}
	for r := range l.Weights {
		weights, gradient, mean, square := &l.Weights[r], &l.Gradient[r], &l.mean[r], &l.square[r]
		if hasAVX2 {
			adamAVX2(weights, gradient, mean, square, &numbers)
			continue
		}
		for i, g := range gradient {
			g += floor
			mean[i] += float32((g - mean[i]) * meanShare)
			square[i] += float32((float32(g*g) - square[i]) * squareShare)
			step := rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + epsilon)
			weights[i] = min(max(float32(weights[i]*keep)-step, -l.Limit), l.Limit)
		}
		*gradient = Row{}
	}
}
