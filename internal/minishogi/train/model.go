package train

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/compute/vector"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

type row = vector.Row

const (
	inputs = 2 * nnue.Pairs // of the hidden layer
	// clipMax is the upper limit of the clipped ReLU.
	clipMax = float32(nnue.SumScale-1) / nnue.SumScale
	// The rows of the dense layer that follow the inputs' weights.
	hiddenBiasRow, outputRow, outputBiasRow = inputs, inputs + 1, inputs + 2
)

// model is the network in floating point. The feature transformer is factorised: a feature's
// weights are the sum of a part that all king buckets share and a part of the bucket's own,
// which decays faster. So a bucket with few positions learns from the others.
type model struct {
	// These have a half for the first of each pair, and one for the second.
	shared, perBucket [2]*vector.Layer
	merged            [2][]row // shared + perBucket, by bucket and feature
	dense             *vector.Layer

	// The activations that forward leaves for backward. Sides are the mover and then the opponent.
	featureBuffers [2][len(nnue.Input{})]uint16
	features       [2][]uint16
	buckets        [2]int
	accumulators   [2][2]row // by side and half, clipped
	products       [inputs]float32
	nonzero        []uint8 // the indices of the products that are not zero
	hidden         row
}

// Weight decay is for each unit of the learning rate. Weights are clipped to the limits, so that
// they fit their quantised types; the two parts of a feature's are hardly ever both at theirs.
const (
	sharedDecay = 0.05
	bucketDecay = 1
	sharedLimit = 0.4
	bucketLimit = 0.2
	denseLimit  = 8

	// bucketRate scales the learning rate of a bucket's own weights.
	bucketRate = 0.5
)

// newModel dequantises a network. The shared weights start as the mean over the buckets.
func newModel(n *nnue.Network) *model {
	m := &model{
		dense:   vector.NewLayer(outputBiasRow+1, sharedDecay, denseLimit),
		nonzero: make([]uint8, inputs),
	}
	for half := range m.shared {
		m.shared[half] = vector.NewLayer(nnue.Features, sharedDecay, sharedLimit)
		m.perBucket[half] = vector.NewLayer(nnue.Buckets*nnue.Features, bucketDecay, bucketLimit)
		m.merged[half] = make([]row, nnue.Buckets*nnue.Features)
		for r := range m.merged[half] {
			bucket, feature := r/nnue.Features, r%nnue.Features
			for i, pair := range n.Features[bucket][feature] {
				m.merged[half][r][i] = (float32(pair[half]) - nnue.ZeroPoint) / nnue.SumScale
			}
			vector.AddScaled(&m.shared[half].Weights[feature], &m.merged[half][r], 1.0/nnue.Buckets)
		}
		for r := range m.merged[half] {
			m.perBucket[half].Weights[r] = m.merged[half][r]
			vector.AddScaled(&m.perBucket[half].Weights[r], &m.shared[half].Weights[r%nnue.Features], -1)
		}
	}

	dense := m.dense.Weights
	for j := range nnue.Hidden {
		for i := range inputs {
			dense[i][j] = float32(n.Hidden[i/2][j][i%2]) / nnue.HiddenScale
		}
		dense[hiddenBiasRow][j] = float32(n.HiddenBias[j]) / (nnue.ProductScale * nnue.HiddenScale)
		dense[outputRow][j] = float32(n.Output[j]) / nnue.OutputScale
	}
	dense[outputBiasRow][0] = float32(n.OutputBias) / (nnue.ProductScale * nnue.OutputScale)
	return m
}

// export quantises the weights.
func (m *model) export() *nnue.Network {
	round := func(w float32, scale float64) int32 { return int32(math.Round(float64(w) * scale)) }
	n := new(nnue.Network)
	for half, rows := range m.merged {
		for r := range rows {
			bucket, feature := r/nnue.Features, r%nnue.Features
			for i, w := range rows[r] {
				if feature == 0 { // which stands for none
					w = 0
				}
				quantised := nnue.ZeroPoint + round(w, nnue.SumScale)
				n.Features[bucket][feature][i][half] = uint8(min(max(quantised, 0), math.MaxUint8))
			}
		}
	}

	dense := m.dense.Weights
	for j := range nnue.Hidden {
		for i := range inputs {
			n.Hidden[i/2][j][i%2] = int16(round(dense[i][j], nnue.HiddenScale))
		}
		n.HiddenBias[j] = round(dense[hiddenBiasRow][j], nnue.ProductScale*nnue.HiddenScale)
		n.Output[j] = round(dense[outputRow][j], nnue.OutputScale)
	}
	n.OutputBias = round(dense[outputBiasRow][0], nnue.ProductScale*nnue.OutputScale)
	return n
}

// Untrained returns small random weights.
func Untrained(seed uint64) *nnue.Network {
	rng := rand.New(rand.NewPCG(seed, 0))
	uniform := func(spread, scale float64) int16 { return int16((2*rng.Float64() - 1) * spread * scale) }
	n := new(nnue.Network)
	for f := range nnue.Features {
		for i := range inputs {
			w := uint8(nnue.ZeroPoint + uniform(0.05*float64(min(f, 1)), nnue.SumScale))
			for b := range n.Features {
				n.Features[b][f][i/2][i%2] = w
			}
		}
	}
	for j := range nnue.Hidden {
		for i := range inputs {
			n.Hidden[i/2][j][i%2] = uniform(0.3, nnue.HiddenScale)
		}
		n.HiddenBias[j] = nnue.ProductScale * nnue.HiddenScale / 10
		n.Output[j] = int32(uniform(0.5, nnue.OutputScale))
	}
	return n
}

// forward returns the mover's win probability.
func (m *model) forward(s *sample) float32 {
	var zero row
	nonzero := m.nonzero[:inputs]
	count := 0
	for side, c := range [...]minishogi.Color{s.mover, s.mover.Other()} {
		perspective := nnue.PerspectiveOf(c, s.kings[c&1])
		m.features[side] = perspective.Active(&s.input, &m.featureBuffers[side])
		m.buckets[side] = perspective.Bucket
		sums := &m.accumulators[side]
		for half := range sums {
			vector.Activate(&sums[half], &zero, m.merged[half][perspective.Bucket*nnue.Features:], m.features[side])
		}
		for i := range nnue.Pairs {
			// Floats that are not negative are ordered as their bits, which need no branch.
			a := min(math.Float32bits(sums[0][i]), math.Float32bits(clipMax))
			b := min(math.Float32bits(sums[1][i]), math.Float32bits(clipMax))
			sums[0][i], sums[1][i] = math.Float32frombits(a), math.Float32frombits(b)
			m.products[side*nnue.Pairs+i] = sums[0][i] * sums[1][i]
			nonzero[count] = uint8(side*nnue.Pairs + i)
			count += int(min(a, b, 1))
		}
	}
	m.nonzero = nonzero[:count]

	dense := m.dense.Weights
	m.hidden = dense[hiddenBiasRow]
	for _, i := range m.nonzero {
		vector.AddScaled(&m.hidden, &dense[i], m.products[i])
	}
	for j := range nnue.Hidden {
		m.hidden[j] = max(m.hidden[j], 0)
	}
	logit := vector.Dot(&m.hidden, &dense[outputRow]) + dense[outputBiasRow][0]
	return float32(1 / (1 + math.Exp(-float64(logit))))
}

// backward adds the gradient for the last forward, given the loss's derivative with respect to the logit.
func (m *model) backward(outputGradient float32) {
	dense, gradient := m.dense.Weights, m.dense.Gradient
	gradient[outputBiasRow][0] += outputGradient
	vector.AddScaled(&gradient[outputRow], &m.hidden, outputGradient)

	var hiddenGradient row
	for j := range nnue.Hidden {
		active := float32(min(math.Float32bits(m.hidden[j]), 1)) // the ReLU's derivative, with no branch
		hiddenGradient[j] = outputGradient * dense[outputRow][j] * active
	}
	vector.AddScaled(&gradient[hiddenBiasRow], &hiddenGradient, 1)

	var sumGradients [2][2]row
	for _, input := range m.nonzero {
		vector.AddScaled(&gradient[input], &hiddenGradient, m.products[input])
		productGradient := vector.Dot(&dense[input], &hiddenGradient)
		side, i := input/nnue.Pairs%2, input%nnue.Pairs
		a, b := m.accumulators[side][0][i], m.accumulators[side][1][i]
		if a < clipMax {
			sumGradients[side][0][i] = productGradient * b
		}
		if b < clipMax {
			sumGradients[side][1][i] = productGradient * a
		}
	}
	for side := range sumGradients {
		for half := range sumGradients[side] {
			bucket := m.perBucket[half].Gradient[m.buckets[side]*nnue.Features:]
			vector.Scatter(bucket, m.features[side], &sumGradients[side][half])
		}
	}
}

// step is one step of the optimiser, at a learning rate.
func (m *model) step(rate float32) {
	m.dense.Step(rate)
	for half, merged := range m.merged {
		shared, perBucket := m.shared[half], m.perBucket[half]
		for r := range merged {
			vector.AddScaled(&shared.Gradient[r%nnue.Features], &perBucket.Gradient[r], 1)
		}
		shared.Step(rate)
		perBucket.Step(rate * bucketRate)
		for r := range merged {
			merged[r] = perBucket.Weights[r]
			vector.AddScaled(&merged[r], &shared.Weights[r%nnue.Features], 1)
		}
	}
}
