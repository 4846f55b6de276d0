package train

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kishi/kishi/internal/compute/vector"
	"github.com/kishi/kishi/internal/minishogi/nnue"
)

// Schedule says how long and how fast to learn.
type Schedule struct {
	Epochs int
	Rate   float64 // the peak learning rate: a linear warm-up, then a linear decay to 0
	Seed   uint64
}

// rate returns the learning rate after so many steps, which have taken so many samples of a set of some size.
func (s Schedule) rate(steps, done, size int) float32 {
	warmUp := min(float64(steps+1)/warmUpSteps, 1)
	decay := 1 - float64(done)/(float64(s.Epochs)*float64(size))
	return float32(s.Rate * warmUp * decay)
}

// Epoch is the state after a pass over the data. A loss is the mean squared
// error of the win probability.
type Epoch struct {
	Number     int     `json:"epoch"`
	Training   float64 `json:"training_loss"`
	Validation float64 `json:"validation_loss"`
}

const (
	batchSize = 4096
	// A small set is cut into smaller batches, so that an epoch still has minBatches.
	minBatches  = 100
	warmUpSteps = 30
)

// trainer teaches a model. Its threads share tasks that write to different memory, and sums are
// taken in a fixed order, so that any number of threads gives the same network.
type trainer struct {
	Schedule
	model   *model
	data    *dataset[sample]
	threads int
	passes  []*pass // for a batch
}

func newTrainer(m *model, d *dataset[sample], s Schedule, threads int) *trainer {
	t := &trainer{Schedule: s, model: m, data: d, threads: threads}
	for range batchSize / passSize {
		t.passes = append(t.passes, &pass{model: m})
	}
	return t
}

// epoch learns from every training sample once, and tells progress how many each batch had.
func (t *trainer) epoch(ctx context.Context, number int, progress func(samples int)) (Epoch, error) {
	size := t.data.sizes[training]
	rng := rand.New(rand.NewPCG(t.Seed, uint64(number)))
	done := (number - 1) * size
	loss := 0.0
	err := t.data.eachBatch(ctx, training, rng, min(batchSize, size/minBatches+1), func(b batch[sample]) {
		loss += t.runPasses(b, true)
		t.gatherGradient(len(b.picks))

		t.model.step(t.rate(t.model.dense.Steps(), done, size), t.threads)
		done += len(b.picks)
		progress(len(b.picks))
	})
	if err != nil {
		return Epoch{}, err
	}
	validationLoss, err := t.validationLoss(ctx)
	return Epoch{Number: number, Training: loss / float64(size), Validation: validationLoss}, err
}

func (t *trainer) validationLoss(ctx context.Context) (loss float64, err error) {
	err = t.data.eachBatch(ctx, validation, nil, batchSize, func(b batch[sample]) { loss += t.runPasses(b, false) })
	return loss / float64(t.data.sizes[validation]), err
}

// runPasses shares a batch among the passes, and returns the sum of its losses.
func (t *trainer) runPasses(b batch[sample], learn bool) (loss float64) {
	shares := slices.Collect(slices.Chunk(b.picks, passSize))
	inParallel(t.threads, len(shares), func(i int) {
		p := t.passes[i]
		// Copying the samples first lets their cache misses overlap.
		p.samples = p.samples[:0]
		for _, pick := range shares[i] {
			p.samples = append(p.samples, b.buffer[pick])
		}
		p.run(learn)
	})
	for _, p := range t.passes[:len(shares)] {
		loss += p.loss
	}
	return loss
}

// gatherGradient gives the model the gradient that the passes have found for so many samples.
func (t *trainer) gatherGradient(samples int) {
	passes := t.passes[:(samples+passSize-1)/passSize]
	// The first buckets have the most samples, so they go first. The last task is the dense layer.
	const scatterTasks = nnue.Buckets * blocks
	inParallel(t.threads, scatterTasks+1, func(task int) {
		for _, p := range passes {
			if task < scatterTasks {
				p.scatter(task%blocks, task/blocks)
				continue
			}
			for r := range p.denseGradient {
				vector.AddScaled(&t.model.dense.Gradient[r], &p.denseGradient[r], 1)
			}
		}
	})
}

// inParallel does the tasks from 0 to before a count on some threads, one of which is the caller's.
func inParallel(threads, tasks int, do func(task int)) {
	var taken atomic.Int64
	work := func() {
		for task := int(taken.Add(1)); task <= tasks; task = int(taken.Add(1)) {
			do(task - 1)
		}
	}
	var helpers sync.WaitGroup
	for range min(threads, tasks) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}
