package guide

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/compute/vector"
)

// Sample is a position that a search has solved.
type Sample struct {
	Extractor *Extractor // of its board
	Position  localboard.Position
	Won       bool
	Move      localboard.Cell // the one that won
	Nodes     uint64          // what settling it took
}

// Loss measures a network on some samples.
type Loss struct {
	Policy, Win, Effort float64 // two cross-entropies and a squared error
	Top                 float64 // how often the winning move is ranked first
}

// NewNetwork returns untrained networks, which like all moves about equally.
func NewNetwork(rng *rand.Rand) *Network {
	n := new(Network)
	for side := range n.quick {
		w := n.quick[side][:]
		fill := func(rows []row, width int, spread float64) {
			for r := range rows {
				for i := range width {
					rows[r][i] = float32(rng.NormFloat64() * spread)
				}
			}
		}
		fill(w[:featureCount], vector.Width, 0.05)
		fill(w[policyRow:][:1], vector.Width, 0.15)
		fill(w[poolRows:][:poolWidth], vector.Width, 0.12)
		fill(w[headRows:], poolWidth, 0.2)
		copy(n.deep[side][:], w)
	}
	return n
}

const (
	batchSize   = 128
	weightDecay = 0.02
	weightLimit = 16
)

// Trainer fits a network by AdamW.
type Trainer struct {
	learners [2][2]learner // by depth, and by the side to move
	output   Output
	moves    [localboard.MaxMoves]localboard.Move
}

// NewTrainer returns a trainer that changes n in place.
func NewTrainer(n *Network) *Trainer {
	t := new(Trainer)
	for depth := range t.learners {
		for side := range t.learners[depth] {
			w := n.weights(Depth(depth), localboard.Side(side))
			l := &t.learners[depth][side]
			l.Layer = vector.NewLayer(len(w), weightDecay, weightLimit)
			l.Weights = w
			l.transposed = make(weights, len(w))
			l.transpose()
		}
	}
	return t
}

// Train makes one pass over the samples for the network of a depth, each under a symmetry chosen
// at random, at a rate that moves evenly from first to last. The loss is that of each
// sample before it was learned from.
func (t *Trainer) Train(depth Depth, samples []Sample, first, last float64, rng *rand.Rand) Loss {
	var total Loss
	won := 0.0
	for i, index := range rng.Perm(len(samples)) {
		s := &samples[index]
		features, truth := t.describe(s, depth, &symmetries[rng.IntN(len(symmetries))])
		l := &t.learners[depth][features.turn]
		weights(l.Weights).evaluate(&features, &t.output)
		l.backward(&features, &t.output, truth, &total)
		if s.Won {
			won++
		}

		l.pending++
		if l.pending == batchSize {
			l.Step(float32(first + (last-first)*float64(i)/float64(len(samples))))
			l.transpose()
			l.pending = 0
		}
	}
	all := float64(len(samples))
	return Loss{Policy: total.Policy / won, Top: total.Top / won, Win: total.Win / all, Effort: total.Effort / all}
}

func (t *Trainer) describe(s *Sample, depth Depth, symmetry *[featureCount]uint16) (Features, label) {
	moves, _, _ := s.Extractor.local.Moves(&s.Position, &t.moves)
	features := s.Extractor.Extract(&s.Position, moves, depth)
	for m := range features.moves {
		for k, feature := range features.moves[m][:windowSize] {
			features.moves[m][k] = symmetry[feature]
		}
	}
	best := slices.IndexFunc(moves, func(m localboard.Move) bool { return s.Won && m.Cell == s.Move })
	return features, label{best: best, nodes: s.Nodes}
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
