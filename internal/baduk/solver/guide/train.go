package guide

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/compute/vector"
)

// Sample is a position that a search has solved.
type Sample struct {
	Features Features
	Best     int    // the index of the move that won, or -1 if the position is lost
	Nodes    uint64 // what settling it took
}

// Clone returns features that outlast their Extractor's next call.
func (f Features) Clone() Features {
	f.moves = slices.Clone(f.moves)
	return f
}

// Loss measures a network on some samples.
type Loss struct {
	Policy, Win, Effort float64 // two cross-entropies and a squared error
	Top                 float64 // how often the winning move is ranked first
}

// The weights of the other losses beside the policy's.
const winWeight, effortWeight = 0.7, 0.1

// NewNetwork returns an untrained network, which likes all moves about equally.
func NewNetwork(rng *rand.Rand) *Network {
	n := new(Network)
	fill := func(weights []float32, spread float64) {
		for i := range weights {
			weights[i] = float32(rng.NormFloat64() * spread)
		}
	}
	for side := range n.sides {
		h := &n.sides[side]
		for f := range h.Embedding {
			fill(h.Embedding[f][:], 0.05)
		}
		for j := range h.Pool {
			fill(h.Pool[j][:], 0.12)
		}
		fill(h.Policy[:], 0.15)
		fill(h.Heads[0][:], 0.2)
		fill(h.Heads[1][:], 0.2)
	}
	return n
}

// Train makes one pass of gradient descent over the samples, each under a symmetry chosen
// at random, at a rate that moves evenly from first to last. The loss is that of each
// sample before it was learned from.
func (n *Network) Train(samples []Sample, first, last float64, rng *rand.Rand) Loss {
	var total Loss
	var output Output
	var buffer [MaxMoves][perMove]uint16
	won := 0.0
	for i, index := range rng.Perm(len(samples)) {
		s := samples[index]
		symmetry := &symmetries[rng.IntN(len(symmetries))]
		for m := range s.Features.moves {
			for k, feature := range &s.Features.moves[m] {
				buffer[m][k] = symmetry[feature]
			}
		}
		s.Features.moves = buffer[:len(s.Features.moves)]
		n.Evaluate(&s.Features, &output)
		rate := float32(first + (last-first)*float64(i)/float64(len(samples)))
		n.sides[s.Features.turn].learn(&s, &output, rate, &total)
		if s.Best >= 0 {
			won++
		}
	}
	all := float64(len(samples))
	return Loss{Policy: total.Policy / won, Top: total.Top / won, Win: total.Win / all, Effort: total.Effort / all}
}

// symmetries maps each feature to its image under each symmetry of the board.
var symmetries = func() (images [grid.SymmetryCount][featureCount]uint16) {
	for _, s := range grid.Symmetries {
		for f := range featureCount {
			image := f
			if f < chainFeatures {
				image = slices.Index(window[:], s.Step(window[f/kinds]))*kinds + f%kinds
			}
			images[s][f] = uint16(image)
		}
	}
	return images
}()

// learn takes one step down the gradient of a sample, on which the network gave t.
func (h *sideWeights) learn(s *Sample, t *Output, rate float32, total *Loss) {
	scores := t.Moves[:len(s.Features.moves)]
	winGradient := 1 / (1 + math.Exp(-float64(t.Win)))
	if s.Best >= 0 {
		top := slices.Max(scores)
		if scores[s.Best] == top {
			total.Top++
		}
		var sum float32
		for m := range scores {
			scores[m] = float32(math.Exp(float64(scores[m] - top)))
			sum += scores[m]
		}
		for m := range scores {
			scores[m] /= sum
		}
		total.Policy -= math.Log(float64(scores[s.Best]) + 1e-9)
		scores[s.Best]--
		winGradient--
	} else {
		clear(scores)
	}
	// From here scores holds the gradient of the policy's logits.
	effortError := float64(t.Effort) - math.Log(float64(s.Nodes))
	total.Win -= math.Log(1 - math.Abs(winGradient) + 1e-9)
	total.Effort += effortError * effortError

	var policy, pooled, shared row
	for m, g := range scores {
		vector.AddScaled(&policy, &t.layers[m], g)
	}
	vector.AddScaled(&h.Policy, &policy, -rate)
	heads := [2]float32{float32(winWeight * winGradient), float32(effortWeight * effortError)}
	for j, x := range &t.hidden {
		if x <= 0 {
			continue
		}
		g := heads[0]*h.Heads[0][j] + heads[1]*h.Heads[1][j] + shiftScale*vector.Dot(&policy, &h.PolicyShift[j])
		vector.AddScaled(&h.PolicyShift[j], &policy, -rate*shiftScale*x)
		vector.AddScaled(&pooled, &h.Pool[j], -rate*g*poolScale)
		vector.AddScaled(&h.Pool[j], &t.pooled, -rate*g)
		h.PoolBias[j] -= rate * g
		h.Heads[0][j] -= rate * heads[0] * x
		h.Heads[1][j] -= rate * heads[1] * x
	}
	h.Heads[0][poolWidth] -= rate * heads[0]
	h.Heads[1][poolWidth] -= rate * heads[1]

	for m, g := range scores {
		step := pooled
		vector.AddScaled(&step, &t.policy, -rate*g)
		for i, x := range &t.layers[m] {
			// This keeps the step only where x is not zero, without a branch to mispredict.
			step[i] = math.Float32frombits(math.Float32bits(step[i]) & uint32(-int32(math.Float32bits(x))>>31))
		}
		vector.AddScaled(&shared, &step, 1)
		vector.Scatter(h.Embedding[:], active(&s.Features.moves[m]), &step)
	}
	vector.Scatter(h.Embedding[:], s.Features.position[:], &shared)
}
