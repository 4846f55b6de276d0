package train

import (
	"github.com/kishi/kishi/internal/compute/vector"
	"github.com/kishi/kishi/internal/minishogi/nnue"
)

type row = vector.Row

// The pairs come in blocks of nnue.PairStep, which is half a row. A block's row of an accumulator has
// the first of each pair and then the second. Its row of products has the mover's and then the opponent's.
const blocks = nnue.Pairs / nnue.PairStep

// The rows of the dense layer that follow the [hiddenRows] of each block.
const (
	hiddenBiasRow = blocks*nnue.Hidden + iota
	outputRow
	outputBiasRow
	denseRows
)

// hiddenRows returns the rows of the dense layer that have each hidden unit's weights for a block.
func hiddenRows(dense []row, block int) []row { return dense[block*nnue.Hidden:][:nnue.Hidden] }

// model is the network in floating point. The feature transformer is factorised: a feature's
// weights are the sum of a part that all king buckets share and a part of the bucket's own,
// which decays faster. So a bucket with few positions learns from the others.
type model struct {
	shared, perBucket [blocks]*vector.Layer
	dense             *vector.Layer

	// The forward pass uses these, which follow from the layers.
	merged  [blocks][]row             // shared + perBucket, by bucket and feature
	byInput [blocks][vector.Width]row // the transpose of hiddenRows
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

func emptyModel() *model {
	m := &model{dense: vector.NewLayer(denseRows, sharedDecay, denseLimit)}
	for b := range blocks {
		m.shared[b] = vector.NewLayer(nnue.Features, sharedDecay, sharedLimit)
		m.perBucket[b] = vector.NewLayer(nnue.Buckets*nnue.Features, bucketDecay, bucketLimit)
		m.merged[b] = make([]row, nnue.Buckets*nnue.Features)
	}
	return m
}

// state lists the weights and the optimiser's moments, for package binary.
func (m *model) state() []any {
	state := m.dense.State()
	for b := range blocks {
		state = append(state, m.shared[b].State()...)
		state = append(state, m.perBucket[b].State()...)
	}
	return state
}

// derive computes all that follows from the layers.
func (m *model) derive() {
	m.transpose()
	for b := range blocks {
		for bucket := range nnue.Buckets {
			m.merge(b, bucket, 0, nnue.Features)
		}
	}
}

func (m *model) transpose() {
	for b := range blocks {
		for j, weights := range hiddenRows(m.dense.Weights, b) {
			for i, w := range weights {
				m.byInput[b][i][j] = w
			}
		}
	}
}

// merge adds up the two parts of a bucket's weights, for the features from first to before end.
func (m *model) merge(block, bucket, first, end int) {
	for feature := first; feature < end; feature++ {
		r := bucket*nnue.Features + feature
		m.merged[block][r] = m.perBucket[block].Weights[r]
		vector.AddScaled(&m.merged[block][r], &m.shared[block].Weights[feature], 1)
	}
}

// featuresPerTask is few enough that a task's rows stay in a core's cache.
const featuresPerTask = 32

// step is one step of the optimiser, at a learning rate. The buckets' own gradients and the dense
// layer's are there; the shared weights' is the sum of the former.
func (m *model) step(rate float32, threads int) {
	m.dense.Step(rate)
	m.transpose()

	var shared, perBucket [blocks]vector.Update
	for b := range blocks {
		shared[b] = m.shared[b].Begin(rate)
		perBucket[b] = m.perBucket[b].Begin(rate * bucketRate)
	}
	const tasksPerBlock = (nnue.Features + featuresPerTask - 1) / featuresPerTask
	inParallel(threads, blocks*tasksPerBlock, func(task int) {
		b := task / tasksPerBlock
		first := task % tasksPerBlock * featuresPerTask
		end := min(first+featuresPerTask, nnue.Features)
		for bucket := range nnue.Buckets {
			gradient := m.perBucket[b].Gradient[bucket*nnue.Features:]
			for feature := first; feature < end; feature++ {
				vector.AddScaled(&m.shared[b].Gradient[feature], &gradient[feature], 1)
			}
		}
		shared[b].Apply(first, end)
		for bucket := range nnue.Buckets {
			perBucket[b].Apply(bucket*nnue.Features+first, bucket*nnue.Features+end)
			m.merge(b, bucket, first, end)
		}
	})
}
