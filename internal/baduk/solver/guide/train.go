package guide

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Sample is a position that a search has settled.
type Sample struct {
	Features Features
	Best     int    // the index of the move that won, or -1 if the position is lost
	Nodes    uint64 // what settling it took
}

// Clone returns features that outlast their Reader's next call.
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
	for side := range n.halves {
		h := &n.halves[side]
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
	n.quantize()
	return n
}

// Train makes one pass of gradient descent over the samples, each turned or mirrored
// at random, at a rate that moves evenly from first to last. The loss is that of each
// sample before it was learned from.
func (n *Network) Train(samples []Sample, first, last float64, rng *rand.Rand) Loss {
	var total Loss
	var t trainer
	won := 0.0
	for i, index := range rng.Perm(len(samples)) {
		s := &samples[index]
		h := &n.halves[s.Features.turn]
		t.forward(h, &s.Features, &symmetries[rng.IntN(len(symmetries))])
		t.backward(h, s, float32(first+(last-first)*float64(i)/float64(len(samples))), &total)
		if s.Best >= 0 {
			won++
		}
	}
	n.quantize()
	all := float64(len(samples))
	return Loss{Policy: total.Policy / won, Top: total.Top / won, Win: total.Win / all, Effort: total.Effort / all}
}

// symmetries maps each feature to its image under each symmetry of the board, the
// identity first.
var symmetries = func() (maps [8][featureCount]uint16) {
	for s := range maps {
		for f := range featureCount {
			maps[s][f] = uint16(f)
			if f >= chainFeatures {
				continue
			}
			x, y := window[f/kinds][0], window[f/kinds][1]
			x, y = x*(1-s&1*2), y*(1-s&2)
			if s&4 != 0 {
				x, y = y, x
			}
			maps[s][f] = uint16(slices.Index(window[:], [2]int{x, y})*kinds + f%kinds)
		}
	}
	return maps
}()

// trainer holds one sample's activations.
type trainer struct {
	symmetry *[featureCount]uint16
	moves    [MaxMoves][width]float32
	pooled   [width]float32
	hidden   [poolWidth]float32
	advice   Advice
}

func (t *trainer) forward(h *half, f *Features, symmetry *[featureCount]uint16) {
	t.symmetry, t.pooled = symmetry, [width]float32{}
	var shared [width]float32
	for _, feature := range f.position {
		addScaled(&shared, &h.Embedding[feature], 1)
	}
	for m := range f.moves {
		layer := &t.moves[m]
		*layer = shared
		for _, feature := range active(&f.moves[m]) {
			addScaled(layer, &h.Embedding[symmetry[feature]], 1)
		}
		for i := range layer {
			layer[i] = max(layer[i], 0)
		}
		addScaled(&t.pooled, layer, poolScale)
		t.advice.Moves[m] = dot(layer, &h.Policy)
	}
	t.advice.Win, t.advice.Effort = h.judge(&t.pooled, &t.hidden)
}

func (t *trainer) backward(h *half, s *Sample, rate float32, total *Loss) {
	scores := t.advice.Moves[:len(s.Features.moves)]
	chance := 1 / (1 + math.Exp(-float64(t.advice.Win)))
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
		chance--
	} else {
		clear(scores)
	}
	// From here scores and chance are gradients.
	miss := float64(t.advice.Effort) - math.Log(float64(s.Nodes))
	total.Win -= math.Log(1 - math.Abs(chance) + 1e-9)
	total.Effort += miss * miss

	heads := [2]float32{float32(winWeight * chance), float32(effortWeight * miss)}
	var pooled, shared [width]float32
	for j, x := range t.hidden {
		if x == 0 {
			continue
		}
		g := heads[0]*h.Heads[0][j] + heads[1]*h.Heads[1][j]
		addScaled(&pooled, &h.Pool[j], g*poolScale)
		addScaled(&h.Pool[j], &t.pooled, -rate*g)
		h.PoolBias[j] -= rate * g
		h.Heads[0][j] -= rate * heads[0] * x
		h.Heads[1][j] -= rate * heads[1] * x
	}
	h.Heads[0][poolWidth] -= rate * heads[0]
	h.Heads[1][poolWidth] -= rate * heads[1]

	policy := h.Policy
	for m, g := range scores {
		layer := pooled
		addScaled(&layer, &policy, g)
		for i, x := range &t.moves[m] {
			if x == 0 {
				layer[i] = 0
			}
		}
		addScaled(&h.Policy, &t.moves[m], -rate*g)
		addScaled(&shared, &layer, 1)
		for _, feature := range active(&s.Features.moves[m]) {
			addScaled(&h.Embedding[t.symmetry[feature]], &layer, -rate)
		}
	}
	for _, feature := range s.Features.position {
		addScaled(&h.Embedding[feature], &shared, -rate)
	}
}

func addScaled(to, from *[width]float32, scale float32) {
	for i := 0; i < width-3; i += 4 {
		to[i] += scale * from[i]
		to[i+1] += scale * from[i+1]
		to[i+2] += scale * from[i+2]
		to[i+3] += scale * from[i+3]
	}
}
