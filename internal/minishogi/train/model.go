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
	// ceiling is where a sum is clipped.
	ceiling = float32(nnue.SumScale-1) / nnue.SumScale
	// The rows of the dense layer that follow the inputs' weights.
	hiddenBiasRow, outputRow, outputBiasRow = inputs, inputs + 1, inputs + 2
)

// model is the network in floating point. A feature's weights are the sum of a part
// that all buckets share and a part of the bucket's own, which decays faster: so a
// bucket with few positions learns from the others.
type model struct {
	// These have a half for the first of each pair, and one for the second.
	shared, own [2]*vector.Layer
	whole       [2][]row // the sums of the parts, by bucket and feature
	dense       *vector.Layer

	// What forward leaves for backward. Sides are the mover and then the opponent.
	room     [2][len(nnue.Input{})]uint16
	features [2][]uint16
	buckets  [2]int
	sums     [2][2]row // by side and half, clipped
	products [inputs]float32
	live     []uint8 // the products that are not zero
	hidden   row
}

// Decays are for each unit of the rate, and limits keep the weights in their integers. The
// two parts of a feature's are hardly ever both at theirs.
const (
	sharedDecay, ownDecay             = 0.05, 1
	sharedLimit, ownLimit, denseLimit = 0.4, 0.2, 8
)

func newModel(n *nnue.Network) *model {
	m := &model{dense: vector.NewLayer(outputBiasRow+1, sharedDecay, denseLimit), live: make([]uint8, inputs)}
	for half := range m.shared {
		m.shared[half] = vector.NewLayer(nnue.Features, sharedDecay, sharedLimit)
		m.own[half] = vector.NewLayer(nnue.Buckets*nnue.Features, ownDecay, ownLimit)
		m.whole[half] = make([]row, nnue.Buckets*nnue.Features)
		for r := range m.whole[half] {
			for i := range nnue.Pairs {
				m.whole[half][r][i] = (float32(n.Features[r/nnue.Features][r%nnue.Features][i][half]) - nnue.RowZero) / nnue.SumScale
			}
			vector.AddScaled(&m.shared[half].Weights[r%nnue.Features], &m.whole[half][r], 1.0/nnue.Buckets)
		}
		for r := range m.whole[half] {
			m.own[half].Weights[r] = m.whole[half][r]
			vector.AddScaled(&m.own[half].Weights[r], &m.shared[half].Weights[r%nnue.Features], -1)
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

// export rounds the weights.
func (m *model) export() *nnue.Network {
	round := func(w float32, scale float64) int32 { return int32(math.Round(float64(w) * scale)) }
	n := new(nnue.Network)
	for half, rows := range m.whole {
		for r := range rows {
			for i, w := range rows[r] {
				if r%nnue.Features == 0 {
					w = 0
				}
				n.Features[r/nnue.Features][r%nnue.Features][i][half] = uint8(min(max(nnue.RowZero+round(w, nnue.SumScale), 0), math.MaxUint8))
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
	draw := func(spread, scale float64) int16 { return int16((2*rng.Float64() - 1) * spread * scale) }
	n := new(nnue.Network)
	for f := range nnue.Features {
		for i := range inputs {
			w := uint8(nnue.RowZero + draw(0.05*float64(min(f, 1)), nnue.SumScale))
			for b := range n.Features {
				n.Features[b][f][i/2][i%2] = w
			}
		}
	}
	for j := range nnue.Hidden {
		for i := range inputs {
			n.Hidden[i/2][j][i%2] = draw(0.3, nnue.HiddenScale)
		}
		n.HiddenBias[j] = nnue.ProductScale * nnue.HiddenScale / 10
		n.Output[j] = int32(draw(0.5, nnue.OutputScale))
	}
	return n
}

// forward returns the mover's chance of winning.
func (m *model) forward(s *sample) float32 {
	var zero row
	live, count := m.live[:inputs], 0
	for side, c := range [...]minishogi.Color{s.mover, s.mover.Other()} {
		view := nnue.ViewOf(c, s.kings[c&1])
		m.features[side], m.buckets[side] = view.Active(&s.input, &m.room[side]), view.Bucket
		sums := &m.sums[side]
		for half := range sums {
			vector.Activate(&sums[half], &zero, m.whole[half][view.Bucket*nnue.Features:], m.features[side])
		}
		for i := range nnue.Pairs {
			// Floats that are not negative are ordered as their bits, which need no branch.
			a := min(math.Float32bits(sums[0][i]), math.Float32bits(ceiling))
			b := min(math.Float32bits(sums[1][i]), math.Float32bits(ceiling))
			sums[0][i], sums[1][i] = math.Float32frombits(a), math.Float32frombits(b)
			m.products[side*nnue.Pairs+i] = sums[0][i] * sums[1][i]
			live[count] = uint8(side*nnue.Pairs + i)
			count += int(min(a, b, 1))
		}
	}
	m.live = live[:count]

	dense := m.dense.Weights
	m.hidden = dense[hiddenBiasRow]
	for _, i := range m.live {
		vector.AddScaled(&m.hidden, &dense[i], m.products[i])
	}
	for j := range nnue.Hidden {
		m.hidden[j] = max(m.hidden[j], 0)
	}
	logit := vector.Dot(&m.hidden, &dense[outputRow]) + dense[outputBiasRow][0]
	return float32(1 / (1 + math.Exp(-float64(logit))))
}

// backward adds the gradient for the last forward, given the loss's slope in the output.
func (m *model) backward(slope float32) {
	dense, gradient := m.dense.Weights, m.dense.Gradient
	gradient[outputBiasRow][0] += slope
	vector.AddScaled(&gradient[outputRow], &m.hidden, slope)
	var hidden row
	for j := range nnue.Hidden {
		hidden[j] = slope * dense[outputRow][j] * float32(min(math.Float32bits(m.hidden[j]), 1))
	}
	vector.AddScaled(&gradient[hiddenBiasRow], &hidden, 1)

	var sums [2][2]row
	for _, input := range m.live {
		vector.AddScaled(&gradient[input], &hidden, m.products[input])
		product, side, i := vector.Dot(&dense[input], &hidden), input/nnue.Pairs%2, input%nnue.Pairs
		a, b := m.sums[side][0][i], m.sums[side][1][i]
		if a < ceiling {
			sums[side][0][i] = product * b
		}
		if b < ceiling {
			sums[side][1][i] = product * a
		}
	}
	for side := range sums {
		for half := range sums[side] {
			vector.Scatter(m.own[half].Gradient[m.buckets[side]*nnue.Features:], m.features[side], &sums[side][half])
		}
	}
}

// step moves every weight against its gradient.
func (m *model) step(rate float32) {
	m.dense.Step(rate)
	for half, whole := range m.whole {
		shared, own := m.shared[half], m.own[half]
		for r := range whole {
			vector.AddScaled(&shared.Gradient[r%nnue.Features], &own.Gradient[r], 1)
		}
		shared.Step(rate)
		own.Step(rate * ownRate)
		for r := range whole {
			whole[r] = own.Weights[r]
			vector.AddScaled(&whole[r], &shared.Weights[r%nnue.Features], 1)
		}
	}
}

// ownRate slows the learning of a bucket's own weights.
const ownRate = 0.5
