package guide

import (
	"math"
	"slices"

	"github.com/kishi/kishi/internal/compute/vector"
)

// The weights of the other losses beside the policy's.
const winWeight, effortWeight = 0.7, 0.1

// learner trains one network for one side to move.
type learner struct {
	*vector.Layer
	transposed weights // has each block's matrices transposed
	pending    int     // samples since the last step

	// The gradients of the stream, and of a block's messages and inputs.
	stream, messages, inputs [maxNodes]row
}

// label is what a search found of a position.
type label struct {
	best  int // the index of the move that won, or -1 if the position is lost
	nodes uint64
}

// backward adds the gradient of a position's loss, given the forward pass.
func (l *learner) backward(f *Features, t *Output, truth label, total *Loss) {
	w, gradient := weights(l.Weights), weights(l.Gradient)
	scores := t.Moves[:len(f.moves)]
	winGradient := 1 / (1 + math.Exp(-float64(t.Win)))
	if truth.best >= 0 {
		softmaxGradient(scores, truth.best, total)
		winGradient--
	} else {
		clear(scores)
	}
	// From here scores holds the gradient of the policy's logits.
	effortError := float64(t.Effort) - math.Log(float64(truth.nodes))
	total.Win -= math.Log(1 - math.Abs(winGradient) + 1e-9)
	total.Effort += effortError * effortError

	// The heads.
	last := t.layers[w.blocks()][:t.nodes]
	var policy, hidden, pooled row
	vector.Combine(&policy, last, scores)
	vector.AddScaled(&gradient[policyRow], &policy, 1)
	for k, g := range [...]float64{winWeight * winGradient, effortWeight * effortError} {
		vector.AddScaled(&gradient[headRows+k], &t.hidden, float32(g))
		vector.AddScaled(&hidden, &w[headRows+k], float32(g))
	}
	for j, x := range t.hidden[:poolWidth] {
		if x <= 0 {
			continue
		}
		g := hidden[j] + float32(shiftScale*vector.Dot(&policy, &w[shiftRows+j]))
		vector.AddScaled(&gradient[shiftRows+j], &policy, shiftScale*x)
		vector.AddScaled(&gradient[poolRows+j], &t.pooled, g)
		vector.AddScaled(&pooled, &w[poolRows+j], g*poolScale)
		gradient[poolBiasRow][j] += g
	}
	for i := range last {
		l.stream[i] = pooled
		if i < len(scores) {
			vector.AddScaled(&l.stream[i], &t.policy, scores[i])
		}
		keepActive(&l.stream[i], &last[i])
	}

	for b := w.blocks() - 1; b >= 0; b-- {
		l.backwardBlock(f.graph, t, b)
	}

	var shared row
	for i := range last {
		vector.AddScaled(&shared, &l.stream[i], 1)
		vector.Scatter(gradient, f.of(i), &l.stream[i])
	}
	vector.Scatter(gradient, f.position[:], &shared)
}

// softmaxGradient turns logits into the gradient of their cross-entropy.
func softmaxGradient(scores []float32, best int, total *Loss) {
	top := slices.Max(scores)
	if scores[best] == top {
		total.Top++
	}
	var sum float32
	for m := range scores {
		scores[m] = float32(math.Exp(float64(max(scores[m]-top, -30))))
		sum += scores[m]
	}
	for m := range scores {
		scores[m] /= sum
	}
	total.Policy -= math.Log(float64(scores[best]))
	scores[best]--
}

// keepActive is the backward pass of the ReLU that gave x. It has no branch to mispredict.
func keepActive(gradient, x *row) {
	for i := range x {
		active := uint32(-int32(math.Float32bits(x[i])) >> 31)
		gradient[i] = math.Float32frombits(math.Float32bits(gradient[i]) & active)
	}
}

// backwardBlock takes the stream's gradient from after a block to before it.
func (l *learner) backwardBlock(g *graph, t *Output, b int) {
	gradient, transposed := weights(l.Gradient).block(b), l.transposed.block(b)
	x := t.layers[b][:t.nodes]
	var global, mean row
	for i := range x {
		vector.AddScaled(&global, &l.stream[i], 1)
		l.messages[i] = row{}
		if neighbours := g.neighbours(i); len(neighbours) > 0 {
			vector.Sum(&l.messages[i], &l.messages[i], l.stream[:], neighbours)
		}
	}

	vector.AddScaled(&gradient[biasRow], &global, 1)
	vector.AddOuterPositive(gradient[globalRows:], &t.means[b], &global)
	for i := range x {
		vector.AddOuterPositive(gradient[selfRows:], &x[i], &l.stream[i])
	}
	for i := range x {
		vector.AddOuterPositive(gradient[neighbourRows:], &x[i], &l.messages[i])
	}

	// A matrix at a time stays in the nearest cache.
	vector.Combine(&mean, transposed[globalRows:], global[:])
	for i := range x {
		l.inputs[i] = row{}
		vector.AddScaled(&l.inputs[i], &mean, meanScale)
		vector.Combine(&l.inputs[i], transposed[selfRows:], l.stream[i][:])
	}
	for i := range x {
		vector.Combine(&l.inputs[i], transposed[neighbourRows:], l.messages[i][:])
		keepActive(&l.inputs[i], &x[i])
		vector.AddScaled(&l.stream[i], &l.inputs[i], 1)
	}
}

// transpose brings the transposed matrices up to date.
func (l *learner) transpose() {
	w := weights(l.Weights)
	for b := range w.blocks() {
		from, to := w.block(b), l.transposed.block(b)
		for first := 0; first < biasRow; first += vector.Width {
			for i := range vector.Width {
				for j, x := range &from[first+i] {
					to[first+j][i] = x
				}
			}
		}
	}
}
