package train

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/compute/vector"
	"github.com/kishi/kishi/internal/minishogi/nnue"
)

// newModel dequantises a network. The shared weights start as the mean over the buckets.
//
// Pairs that the network does not use would get no gradient, so they are given random features'
// weights. With no weights on the hidden layer, those leave the evaluation as it was.
func newModel(n *nnue.Network, seed uint64) *model {
	m := emptyModel()
	usedBlocks := n.Width() / nnue.PairStep
	for b := range blocks {
		if b < usedBlocks {
			m.setFeatures(b, n)
			m.setHidden(b, n)
		} else {
			m.setFeatures(b, Untrained(seed))
		}
	}

	dense := m.dense.Weights
	for j := range nnue.Hidden {
		dense[hiddenBiasRow][j] = float32(n.HiddenBias[j]) / (nnue.ProductScale * nnue.HiddenScale)
		dense[outputRow][j] = float32(n.Output[j]) / nnue.OutputScale
	}
	dense[outputBiasRow][0] = float32(n.OutputBias) / (nnue.ProductScale * nnue.OutputScale)
	m.derive()
	return m
}

// featureWeight returns the network's weight for place i in row r of a block.
func featureWeight(n *nnue.Network, block, r, i int) *uint8 {
	pair := block*nnue.PairStep + i%nnue.PairStep
	return &n.Features[r/nnue.Features][r%nnue.Features][pair][i/nnue.PairStep]
}

// hiddenWeight returns the network's weight on a hidden unit for product i of a block.
func hiddenWeight(n *nnue.Network, block, unit, i int) *int16 {
	input := i/nnue.PairStep*nnue.Pairs + block*nnue.PairStep + i%nnue.PairStep
	return &n.Hidden[input/2][unit][input%2]
}

func (m *model) setFeatures(block int, n *nnue.Network) {
	shared, perBucket := m.shared[block].Weights, m.perBucket[block].Weights
	for r := range perBucket {
		for i := range vector.Width {
			perBucket[r][i] = (float32(*featureWeight(n, block, r, i)) - nnue.ZeroPoint) / nnue.SumScale
		}
		vector.AddScaled(&shared[r%nnue.Features], &perBucket[r], 1.0/nnue.Buckets)
	}
	for r := range perBucket {
		vector.AddScaled(&perBucket[r], &shared[r%nnue.Features], -1)
	}
}

func (m *model) setHidden(block int, n *nnue.Network) {
	rows := hiddenRows(m.dense.Weights, block)
	for j := range rows {
		for i := range vector.Width {
			rows[j][i] = float32(*hiddenWeight(n, block, j, i)) / nnue.HiddenScale
		}
	}
}

// export quantises the weights.
func (m *model) export() *nnue.Network {
	round := func(w float32, scale float64) int32 { return int32(math.Round(float64(w) * scale)) }
	n := new(nnue.Network)
	dense := m.dense.Weights
	for b, rows := range m.merged {
		for r := range rows {
			for i, w := range rows[r] {
				if r%nnue.Features == 0 { // which stands for no feature
					w = 0
				}
				quantised := nnue.ZeroPoint + round(w, nnue.SumScale)
				*featureWeight(n, b, r, i) = uint8(min(max(quantised, 0), math.MaxUint8))
			}
		}
		for j, weights := range hiddenRows(dense, b) {
			for i, w := range weights {
				*hiddenWeight(n, b, j, i) = int16(round(w, nnue.HiddenScale))
			}
		}
	}

	for j := range nnue.Hidden {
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
		for i := range 2 * nnue.Pairs {
			w := uint8(nnue.ZeroPoint + uniform(0.05*float64(min(f, 1)), nnue.SumScale))
			for b := range n.Features {
				n.Features[b][f][i/2][i%2] = w
			}
		}
	}
	for j := range nnue.Hidden {
		for i := range 2 * nnue.Pairs {
			n.Hidden[i/2][j][i%2] = uniform(0.3, nnue.HiddenScale)
		}
		n.HiddenBias[j] = nnue.ProductScale * nnue.HiddenScale / 10
		n.Output[j] = int32(uniform(0.5, nnue.OutputScale))
	}
	return n
}
