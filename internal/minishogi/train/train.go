package train

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/minishogi/nnue"
)

// Schedule says how long and how fast to learn.
type Schedule struct {
	Epochs int
	Rate   float64 // at its highest; it falls to nothing by the end
	Seed   uint64
	// Done is the epochs that the network has had already, in a run that was interrupted.
	Done int
}

// Epoch is the state after a pass over the data. A loss is the mean square of the
// error in the chance of winning.
type Epoch struct {
	Number     int           `json:"epoch"`
	Training   float64       `json:"training_loss"`
	Validation float64       `json:"validation_loss"`
	Network    *nnue.Network `json:"-"`
}

const (
	batchSize   = 1024
	warmUpSteps = 30
)

// Train improves on a network, and gives each epoch's result to done, whose error
// stops it. It shuffles the data.
func Train(ctx context.Context, from *nnue.Network, d Data, s Schedule, done func(Epoch) error) error {
	m, rng, samples := newModel(from), rand.New(rand.NewPCG(s.Seed, 1)), d.training
	// A small set is cut into smaller batches, so that it still gives many steps.
	size := min(batchSize, len(samples)/100+1)
	inEpoch := (len(samples) + size - 1) / size
	step, before, steps := 0.0, float64(s.Done*inEpoch), float64(s.Epochs*inEpoch)
	for number := 1; number <= s.Epochs; number++ {
		rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		if number <= s.Done {
			continue
		}
		loss := 0.0
		for start := 0; start < len(samples); start += size {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			for i := start; i < min(start+size, len(samples)); i++ {
				chance := m.forward(&samples[i])
				miss := chance - samples[i].target
				loss += float64(miss * miss)
				m.backward(miss * chance * (1 - chance))
			}
			step++
			m.step(float32(s.Rate * math.Min(step/warmUpSteps, 1) * (1 - (before+step-1)/steps)))
		}
		if err := done(Epoch{number, loss / float64(len(samples)), m.loss(d.validation), m.export()}); err != nil {
			return err
		}
	}
	return nil
}

func (m *model) loss(samples []sample) (loss float64) {
	for i := range samples {
		miss := m.forward(&samples[i]) - samples[i].target
		loss += float64(miss * miss)
	}
	return loss / float64(len(samples))
}
