package vector

import "math"

// Layer is weights that learn by AdamW: Adam with decoupled weight decay (Loshchilov and Hutter, 2019).
type Layer struct {
	Weights []Row
	// Gradient is the loss's, summed by the caller since the last Step.
	Gradient []Row
	// Decay is the weight decay: a step multiplies each weight by 1 - rate*Decay.
	Decay float32
	// Limit bounds each weight either way.
	Limit float32

	// These are the moving averages of the gradient and of its square: the first and second moments.
	mean, square []Row
	steps        int64
}

const (
	oneMinusBeta1 = 0.1
	oneMinusBeta2 = 0.001
	epsilon       = 1e-8
	// gradientFloor is added to every gradient, or the moments of unused weights would fade
	// into subnormal numbers, on which some processors are very slow.
	gradientFloor = 1e-15
)

// NewLayer returns so many rows of zeros.
func NewLayer(rows int, decay, limit float32) *Layer {
	return &Layer{
		Weights:  make([]Row, rows),
		Gradient: make([]Row, rows),
		Decay:    decay,
		Limit:    limit,
		mean:     make([]Row, rows),
		square:   make([]Row, rows),
	}
}

// State lists all that later steps depend on, for package binary to save or to restore.
func (l *Layer) State() []any { return []any{&l.steps, l.Weights, l.mean, l.square} }

// Steps returns the number of steps begun.
func (l *Layer) Steps() int { return int(l.steps) }

// Step moves the weights against the gradient, and clears that.
func (l *Layer) Step(rate float32) { l.Begin(rate).Apply(0, len(l.Weights)) }

// Update is a step that has been begun.
type Update struct {
	layer             *Layer
	rate, decayFactor float32
}

// Begin begins a step, whose rows may be shared among threads. Each row must have it applied once.
func (l *Layer) Begin(rate float32) Update {
	l.steps++
	decayFactor := 1 - float32(rate*l.Decay)

	// Bias correction: the moments start from zero, and so understate at first.
	t := float64(l.steps)
	rate *= float32(math.Sqrt(1-math.Pow(1-oneMinusBeta2, t)) / (1 - math.Pow(1-oneMinusBeta1, t)))
	return Update{layer: l, rate: rate, decayFactor: decayFactor}
}

// Apply is the step for the rows from first to before end.
func (u Update) Apply(first, end int) {
	l := u.layer
	constants := [...]float32{
		gradientFloor, oneMinusBeta1, oneMinusBeta2, epsilon, u.rate, u.decayFactor, -l.Limit, l.Limit, 0,
	}
	for r := first; r < end; r++ {
		weights, gradient := &l.Weights[r], &l.Gradient[r]
		mean, square := &l.mean[r], &l.square[r]
		if hasAVX2 {
			adamAVX2(weights, gradient, mean, square, &constants)
			continue
		}
		for i, g := range gradient {
			g += gradientFloor
			mean[i] += float32((g - mean[i]) * oneMinusBeta1)
			square[i] += float32((float32(g*g) - square[i]) * oneMinusBeta2)
			step := u.rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + epsilon)
			weights[i] = min(max(float32(weights[i]*u.decayFactor)-step, -l.Limit), l.Limit)
		}
		*gradient = Row{}
	}
}
