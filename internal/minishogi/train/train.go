package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/internal/minishogi/nnue"
)

// Schedule says how long and how fast to learn.
type Schedule struct {
	Epochs int
	Rate   float64 // the peak learning rate: a linear warm-up, then a linear decay to 0
	Seed   uint64
	// Done is the epochs that the network has had already, in a run that was interrupted.
	Done int
}

// Epoch is the state after a pass over the data. A loss is the mean squared
// error of the win probability.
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
	m := newModel(from)
	rng := rand.New(rand.NewPCG(s.Seed, 1))
	samples := d.training
	// A small set is cut into smaller batches, so that it still gives many steps.
	size := min(batchSize, len(samples)/100+1)
	stepsPerEpoch := (len(samples) + size - 1) / size
	earlierSteps := float64(s.Done * stepsPerEpoch)
	totalSteps := float64(s.Epochs * stepsPerEpoch)

	step := 0.0 // in this run
	for number := 1; number <= s.Epochs; number++ {
		rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		if number <= s.Done {
			continue
		}

		loss := 0.0
		for batch := range slices.Chunk(samples, size) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			for i := range batch {
				predicted := m.forward(&batch[i])
				residual := predicted - batch[i].target
				loss += float64(residual * residual)
				m.backward(residual * predicted * (1 - predicted))
			}
			step++
			warmUp := math.Min(step/warmUpSteps, 1)
			decay := 1 - (earlierSteps+step-1)/totalSteps
			m.step(float32(s.Rate * warmUp * decay))
		}

		epoch := Epoch{
			Number:     number,
			Training:   loss / float64(len(samples)),
			Validation: m.loss(d.validation),
			Network:    m.export(),
		}
		if err := done(epoch); err != nil {
			return err
		}
	}
	return nil
}

func (m *model) loss(samples []sample) (loss float64) {
	for i := range samples {
		residual := m.forward(&samples[i]) - samples[i].target
		loss += float64(residual * residual)
	}
	return loss / float64(len(samples))
}
