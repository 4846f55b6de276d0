package train

import (
	"math"

	"github.com/kishi/kishi/internal/compute/vector"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

const (
	// passSize is the samples in a pass. It sets the order in which floats are added, so it must not
	// depend on the number of threads.
	passSize = 64
	// clipMax is the upper limit of the clipped ReLU.
	clipMax = float32(nnue.SumScale-1) / nnue.SumScale
)

// pass takes some samples forward and backward through a model, which it only reads.
// Its arrays are by sample, and sides are the mover and then the opponent.
type pass struct {
	// accumulators holds the feature transformer's output, and after the backward pass its gradient.
	accumulators    [blocks][passSize][2]row
	products        [blocks][passSize]row
	denseGradient   [denseRows]row
	hiddenGradients [nnue.Hidden][passSize]float32
	hidden          row // the last sample's
	features        [passSize][2][len(nnue.Input{})]uint16

	model   *model
	samples []sample
	views   [nnue.Buckets][]view
	loss    float64 // summed over the samples
}

// view is a sample as one side sees it.
type view struct{ sample, side, features uint8 }

// run finds the loss of the samples, and if it is to learn, the gradient too. The feature
// transformer's is left for [pass.scatter].
func (p *pass) run(learn bool) {
	p.loss = 0
	clear(p.denseGradient[:])
	for bucket := range p.views {
		p.views[bucket] = p.views[bucket][:0]
	}
	for s := range p.samples {
		predicted := p.forward(s)
		residual := predicted - p.samples[s].target
		p.loss += float64(residual * residual)
		if learn {
			p.backward(s, residual*predicted*(1-predicted))
		}
	}
	if !learn {
		return
	}
	for b := range blocks {
		gradient := hiddenRows(p.denseGradient[:], b)
		for j := range gradient {
			vector.Combine(&gradient[j], p.products[b][:], p.hiddenGradients[j][:len(p.samples)])
		}
	}
}

func half(r *row, side int) *vector.Half { return (*vector.Half)(r[side*nnue.PairStep:]) }

// forward returns the mover's win probability in one of the samples.
func (p *pass) forward(s int) float32 {
	m, sample := p.model, &p.samples[s]
	var zero row
	for side, c := range [...]minishogi.Color{sample.mover, sample.mover.Other()} {
		perspective := nnue.PerspectiveOf(c, sample.kings[c&1])
		features := perspective.Active(&sample.input, &p.features[s][side])
		bucket := perspective.Bucket
		p.views[bucket] = append(p.views[bucket], view{uint8(s), uint8(side), uint8(len(features))})
		for b := range blocks {
			sums := &p.accumulators[b][s][side]
			vector.Activate(sums, &zero, m.merged[b][bucket*nnue.Features:], features)
			vector.MultiplyHalves(half(&p.products[b][s], side), sums, clipMax)
		}
	}

	dense := m.dense.Weights
	p.hidden = dense[hiddenBiasRow]
	for b := range blocks {
		vector.Combine(&p.hidden, m.byInput[b][:], p.products[b][s][:])
	}
	for j := range nnue.Hidden {
		p.hidden[j] = max(p.hidden[j], 0)
	}
	logit := vector.Dot(&p.hidden, &dense[outputRow]) + dense[outputBiasRow][0]
	return float32(1 / (1 + math.Exp(-float64(logit))))
}

// backward follows a sample's forward, given the loss's derivative with respect to the logit.
func (p *pass) backward(s int, outputGradient float32) {
	dense, gradient := p.model.dense.Weights, &p.denseGradient
	gradient[outputBiasRow][0] += outputGradient
	vector.AddScaled(&gradient[outputRow], &p.hidden, outputGradient)

	var hiddenGradient row
	for j := range nnue.Hidden {
		hiddenGradient[j] = outputGradient * dense[outputRow][j] * reluSlope(p.hidden[j])
		p.hiddenGradients[j][s] = hiddenGradient[j]
	}
	vector.AddScaled(&gradient[hiddenBiasRow], &hiddenGradient, 1)

	for b := range blocks {
		var productGradient row
		vector.Combine(&productGradient, hiddenRows(dense, b), hiddenGradient[:nnue.Hidden])
		for side := range 2 {
			vector.MultiplyHalvesBackward(&p.accumulators[b][s][side], half(&productGradient, side), clipMax)
		}
	}
}

// reluSlope returns the derivative of a ReLU that has given some output, with no branch.
func reluSlope(output float32) float32 { return float32(min(math.Float32bits(output), 1)) }

// scatter adds the gradient for one block of a bucket's features to the model's.
func (p *pass) scatter(block, bucket int) {
	gradient := p.model.perBucket[block].Gradient[bucket*nnue.Features:]
	for _, v := range p.views[bucket] {
		features := p.features[v.sample][v.side][:v.features]
		vector.Scatter(gradient, features, &p.accumulators[block][v.sample][v.side])
	}
}
