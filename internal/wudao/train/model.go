package train

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/compute/vector"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
)

const (
	// halves is how many vector rows make one of the network's.
	halves = eval.Width / vector.Width
	// firstLimit keeps the sum of the picked rows within 16 bits.
	firstLimit  = float32(math.MaxInt16) / eval.Scale / (eval.ActiveFeatures + 1)
	laterLimit  = 8
	weightDecay = 0.02
	// costWeight is what a squared error in a cost counts for, beside the cross entropy of the result.
	costWeight = 0.25
)

// model is a network in floating point, with its optimiser.
type model struct {
	first  [halves]*vector.Layer // a row for each of the network's
	second [halves]*vector.Layer // a row for each phase and hidden unit
	// last has for each phase the outputs' weights and then the hidden bias, each in the start of a row.
	last *vector.Layer
}

const lastRows = eval.Outputs + 1

// Untrained returns a network of random weights.
func Untrained(seed uint64) *eval.Network {
	random := rand.New(rand.NewPCG(seed, 0))
	n := new(eval.Network)
	m := newModel(n)
	m.visitWeights(n, func(weight *float32, _ float32) float32 {
		*weight = float32(random.NormFloat64()) * 0.06
		return *weight
	})
	return n
}

func newModel(n *eval.Network) *model {
	m := &model{last: vector.NewLayer(eval.Phases*lastRows, 0, laterLimit)}
	for h := range halves {
		m.first[h] = vector.NewLayer(eval.Features, weightDecay, firstLimit)
		m.second[h] = vector.NewLayer(eval.Phases*eval.Hidden, weightDecay, laterLimit)
	}
	m.visitWeights(n, func(weight *float32, stored float32) float32 {
		*weight = stored
		return stored
	})
	return m
}

// quantise rounds the model's weights into a network.
func (m *model) quantise(n *eval.Network) {
	m.visitWeights(n, func(weight *float32, _ float32) float32 { return *weight })
}

// visitWeights calls visit with each weight and the network's dequantised value of it. What visit
// returns is quantised into the network.
func (m *model) visitWeights(n *eval.Network, visit func(weight *float32, stored float32) float32) {
	for r := range n.Rows {
		for i := range eval.Width {
			visitWeight(&m.first[i/vector.Width].Weights[r][i%vector.Width], &n.Rows[r][i], eval.Scale, visit)
		}
	}
	for phase := range n.Heads {
		head := &n.Heads[phase]
		last := m.last.Weights[phase*lastRows:]
		for j := range eval.Hidden {
			for i := range eval.Width {
				weight := &m.second[i/vector.Width].Weights[phase*eval.Hidden+j][i%vector.Width]
				visitWeight(weight, &head.Weights[i/2][j][i%2], eval.Scale, visit)
			}
			for k := range eval.Outputs {
				visitWeight(&last[k][j], &head.Output[k][j], eval.Scale, visit)
			}
			visitWeight(&last[eval.Outputs][j], &head.Bias[j], eval.Scale*eval.Scale, visit)
		}
	}
}

func visitWeight[T int16 | int32](weight *float32, stored *T, scale float32, visit func(*float32, float32) float32) {
	*stored = T(math.RoundToEven(float64(visit(weight, float32(*stored)/scale) * scale)))
}

// learn adds a sample's gradient, and returns the squared errors of the win probability and of the cost.
func (m *model) learn(s sample) (chanceError, costError float32) {
	// The forward pass.
	var in eval.Input
	in.Read(s.board, board.Full.Settle(s.board))
	var zero, hidden, hiddenGradient vector.Row
	var sums, sumGradients [halves]vector.Row
	units := in.Phase * eval.Hidden // the phase's first rows in m.second and m.last
	last := in.Phase * lastRows
	for h := range halves {
		vector.Activate(&sums[h], &zero, m.first[h].Weights, in.Active[:])
	}
	for j := range eval.Hidden {
		sum := m.last.Weights[last+eval.Outputs][j]
		for h := range halves {
			sum += vector.Dot(&sums[h], &m.second[h].Weights[units+j])
		}
		hidden[j] = max(sum, 0)
	}
	output := func(k int) float32 { return vector.Dot(&hidden, &m.last.Weights[last+k]) }
	residual := eval.Evaluation{Logit: output(0)}.WinProbability() - s.chance
	winResidual := output(1) - s.winCost
	lossResidual := output(2) - s.lossCost

	// The backward pass. Each cost means something only so far as its result is the true one.
	outputGradients := [eval.Outputs]float32{
		residual,
		costWeight * s.chance * winResidual,
		costWeight * (1 - s.chance) * lossResidual,
	}
	for k, gradient := range outputGradients {
		vector.AddScaled(&m.last.Gradient[last+k], &hidden, gradient)
		vector.AddScaled(&hiddenGradient, &m.last.Weights[last+k], gradient)
	}
	for j, gradient := range hiddenGradient[:eval.Hidden] {
		if hidden[j] == 0 {
			continue
		}
		m.last.Gradient[last+eval.Outputs][j] += gradient
		for h := range halves {
			vector.AddScaled(&m.second[h].Gradient[units+j], &sums[h], gradient)
			vector.AddScaled(&sumGradients[h], &m.second[h].Weights[units+j], gradient)
		}
	}
	for h := range halves {
		for i := range sums[h] {
			// The ReLU's derivative is a mask, because a branch here cannot be predicted.
			active := uint32(-int32(math.Float32bits(sums[h][i])) >> 31)
			sumGradients[h][i] = math.Float32frombits(math.Float32bits(sumGradients[h][i]) & active)
		}
		vector.Scatter(m.first[h].Gradient, in.Active[:], &sumGradients[h])
	}
	return residual * residual, s.chance*winResidual*winResidual + (1-s.chance)*lossResidual*lossResidual
}

// step is one step of the optimiser, at a learning rate.
func (m *model) step(rate float32) {
	for h := range halves {
		m.first[h].Step(rate)
		m.second[h].Step(rate / 2)
	}
	m.last.Step(rate / 2)
}
