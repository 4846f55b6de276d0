package train

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/compute/vector"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/policy"
	"github.com/kishi/kishi/minishogi"
)

const (
	policyBatchSize = 2048
	policyDecay     = 0.02
	// normaliserWeight is that of log(Z)²/2 in the loss, where Z is the softmax's normaliser (the z-loss).
	normaliserWeight = 0.3
	// A move whose logit has less than minGradient is learned from only by chance, and then as if it had that much.
	minGradient = 0.02
)

// choice is a position with the move that the search chose.
type choice struct {
	position minishogi.Position
	move     minishogi.Move
}

// choiceSampler leaves out positions in which every move loses by force.
func choiceSampler(choices []choice, g Game) ([]choice, error) {
	err := g.replay(func(p *minishogi.Position, m minishogi.Move, searched int) {
		if g.Scores[searched] > -int(alphabeta.RepetitionWin) {
			choices = append(choices, choice{*p, m})
		}
	})
	return choices, err
}

// PolicyFit is how well a quantised policy network guesses the moves of the games that were held out.
type PolicyFit struct {
	Loss     float64 // the cross entropy
	Accuracy float64 // how often the likeliest move is the one chosen
}

// Policy trains a policy network from random weights, on folders of self-play games.
func Policy(ctx context.Context, folders []string, s Schedule) (*policy.Network, PolicyFit, error) {
	data, err := openDataset(ctx, folders, nil, choiceSampler, runtime.GOMAXPROCS(0))
	if err != nil {
		return nil, PolicyFit{}, err
	}
	m := newPolicyModel(s.Seed)
	size, done := data.sizes[training], 0
	for range s.Epochs {
		err := data.eachBatch(ctx, training, m.rng, min(policyBatchSize, size/minBatches+1), func(b batch[choice]) {
			for _, pick := range b.picks {
				m.learn(&b.buffer[pick])
			}
			m.Step(s.rate(m.Steps(), done, size))
			done += len(b.picks)
		})
		if err != nil {
			return nil, PolicyFit{}, err
		}
	}
	n := m.export()
	fit, err := measurePolicy(ctx, n, data)
	return n, fit, err
}

func measurePolicy(ctx context.Context, n *policy.Network, data *dataset[choice]) (fit PolicyFit, err error) {
	e := policy.NewEvaluator(n)
	share := 1 / float64(data.sizes[validation])
	var buffer [minishogi.MaxMoves]minishogi.Move
	err = data.eachBatch(ctx, validation, nil, policyBatchSize, func(b batch[choice]) {
		for _, pick := range b.picks {
			c := &b.buffer[pick]
			var control nnue.Control
			control.Set(&c.position)
			moves := c.position.LegalMoves(buffer[:0])
			logits := e.Logits(&c.position, &control, moves)
			normaliser := 0.0
			for _, logit := range logits {
				normaliser += math.Exp(float64(logit) / 100)
			}
			chosen := logits[slices.Index(moves, c.move)]
			fit.Loss += share * (math.Log(normaliser) - float64(chosen)/100)
			if chosen == slices.Max(logits) {
				fit.Accuracy += share
			}
		}
	})
	return fit, err
}

// policyModel is the policy network in floating point, with the buffers of one position.
type policyModel struct {
	*vector.Layer
	rng      *rand.Rand
	view     policy.View
	control  nnue.Control
	moves    [minishogi.MaxMoves]minishogi.Move
	features [minishogi.MaxMoves]policy.MoveFeatures
	hidden   [minishogi.MaxMoves]row
	odds     [minishogi.MaxMoves]float64 // e to the logit
}

func newPolicyModel(seed uint64) *policyModel {
	const featureSpread, outputWeight = 0.05, 0.2
	m := &policyModel{
		Layer: vector.NewLayer(policy.Rows, policyDecay, float32(math.MaxInt8)/policy.Scale),
		rng:   rand.New(rand.NewPCG(seed, 0)),
	}
	for r := range m.Weights {
		for i := range m.Weights[r] {
			m.Weights[r][i] = featureSpread * (2*m.rng.Float32() - 1)
			if r >= policy.OutputRows {
				m.Weights[r][i] = outputWeight * float32(i%2*2-1)
			}
		}
	}
	return m
}

// learn adds the gradient of a choice's loss to the model's.
func (m *policyModel) learn(c *choice) {
	m.control.Set(&c.position)
	active := m.view.Set(&c.position, &m.control)
	moves := c.position.LegalMoves(m.moves[:0])
	features := m.view.Describe(moves, &m.features)

	var position, positionGradient row
	vector.Sum(&position, new(row), m.Weights, active)
	normaliser := 0.0
	for i := range features {
		vector.Activate(&m.hidden[i], &position, m.Weights, features[i][:])
		m.odds[i] = math.Exp(float64(vector.Dot(&m.hidden[i], &m.Weights[features[i].OutputRow()])))
		normaliser += m.odds[i]
	}

	scale := (1 + normaliserWeight*math.Log(normaliser)) / normaliser
	for i := range features {
		gradient := m.odds[i] * scale
		if moves[i] == c.move {
			gradient--
		}
		if math.Abs(gradient) < minGradient {
			if m.rng.Float64()*minGradient > math.Abs(gradient) {
				continue
			}
			gradient = math.Copysign(minGradient, gradient)
		}

		output := features[i].OutputRow()
		vector.AddScaled(&m.Gradient[output], &m.hidden[i], float32(gradient))
		var hiddenGradient row
		for j, weight := range &m.Weights[output] {
			hiddenGradient[j] = float32(gradient) * weight * reluSlope(m.hidden[i][j])
		}
		vector.Scatter(m.Gradient, features[i][:], &hiddenGradient)
		vector.AddScaled(&positionGradient, &hiddenGradient, 1)
	}
	vector.Scatter(m.Gradient, active, &positionGradient)
}

// export quantises the weights.
func (m *policyModel) export() *policy.Network {
	n := new(policy.Network)
	for r := range m.Weights {
		for i, weight := range m.Weights[r] {
			n.Rows[r][i] = int8(math.Round(float64(weight) * policy.Scale))
		}
	}
	return n
}
