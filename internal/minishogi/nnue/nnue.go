// Package nnue evaluates minishogi positions with an efficiently updatable neural
// network (NNUE), after Nasu (2018).
//
// Start at [Evaluator.Evaluate]. input.go describes a position as cells, and features.go
// maps those to features from each side's perspective. The feature transformer sums the
// active features' rows into an accumulator of twice [Pairs] values for each side. These pass a
// clipped ReLU and are multiplied in pairs; both sides' products feed one hidden layer
// with a ReLU, and that the output. All of it is quantised to integers, and the assembly
// gives the same results as the Go in layers.go. file.go stores a network, and trace.go
// explains an evaluation.
package nnue

import (
	"math"
	"slices"

	"github.com/kishi/kishi/minishogi"
)

// The sizes of the layers.
const (
	// Pairs is the network's width: each side's accumulator holds twice as many values. It is a
	// multiple of PairStep. The trainer and the file follow it, and after "go generate ./..." the assembly.
	Pairs    = 64
	PairStep = 32
	Hidden   = 32
)

// The quantisation scales: the integer that stands for 1 at each stage.
const (
	SumScale     = 1 << 8 // of the features' weights and their sums
	ProductScale = 1 << 9 // of products and the hidden layer's values
	HiddenScale  = 1 << 10
	OutputScale  = 1 << 8
)

const (
	// ScorePerLogit converts the network's output, the log-odds of winning, to a score.
	ScorePerLogit = 400
	// MaxScore bounds a score either way.
	MaxScore = 8000
)

// WinProbability returns sigmoid(score/ScorePerLogit).
func WinProbability(score int) float64 { return 1 / (1 + math.Exp(-float64(score)/ScorePerLogit)) }

// sums is an accumulator's values: the first of each pair, and then the second of each.
type sums = [2 * Pairs]int16

// Row is a feature's weights, pair by pair, each plus ZeroPoint. They are bytes because
// the search waits on memory for them.
type Row = [Pairs][2]uint8

// ZeroPoint is the byte that stands for a weight of 0.
const ZeroPoint = 128

// Network is a set of weights. It is not changed once in use.
type Network struct {
	Features [Buckets][Features]Row
	// Hidden takes the mover's products and then the opponent's, two at a time.
	Hidden     [Pairs][Hidden][2]int16
	HiddenBias [Hidden]int32 // in units of ProductScale times HiddenScale
	Output     [Hidden]int32
	OutputBias int32 // in units of ProductScale times OutputScale
}

// zeroPair is two weights of 0.
var zeroPair = [2]uint8{ZeroPoint, ZeroPoint}

// Width returns the pairs that a network uses, as a multiple of PairStep. The others' weights are zero.
func (n *Network) Width() int {
	width := Pairs
	for width > PairStep && !n.usesStep(width-PairStep) {
		width -= PairStep
	}
	return width
}

// usesStep reports whether there are any weights for PairStep pairs from the first given.
func (n *Network) usesStep(first int) bool {
	for bucket := range n.Features {
		for feature := range Features {
			if !isZero(n.Features[bucket][feature][first : first+PairStep]) {
				return true
			}
		}
	}
	return false
}

func isZero(weights [][2]uint8) bool {
	return !slices.ContainsFunc(weights, func(pair [2]uint8) bool { return pair != zeroPair })
}

// Evaluator is one thread's use of a network.
//
// For each perspective it caches the accumulator of the last position evaluated from it
// (a "Finny table"). In a search the next position is a move or two away, so a few rows
// update the accumulator, and nothing need be done when a move is made or unmade.
type Evaluator struct {
	*buffers
	network *Network
}

// buffers has no pointers, so that Go allocates it on a cache line with no header in front.
type buffers struct {
	accumulators [perspectives]accumulator
	input        Input
}

// accumulator is the feature transformer's output, with the input that it was computed for.
type accumulator struct {
	sums  sums
	input Input
}

// NewEvaluator returns an evaluator that uses n.
func NewEvaluator(n *Network) *Evaluator { return &Evaluator{new(buffers), n} }

// Evaluate returns the static evaluation of a position, whose control is c, for the side to move.
func (e *Evaluator) Evaluate(p *minishogi.Position, c *Control) int {
	e.input.Set(p, c)
	return e.forward(p)
}

// forward evaluates e.input. Of p it uses only the side to move and the kings' squares.
func (e *Evaluator) forward(p *minishogi.Position) int {
	n := e.network
	us := p.ToMove()
	mover := PerspectiveOf(us, p.King(us))
	opponent := PerspectiveOf(us.Other(), p.King(us.Other()))

	ours, theirs := &e.accumulators[mover.id], &e.accumulators[opponent.id]
	update(ours, &e.input, &n.Features[mover.Bucket], mover.features)
	update(theirs, &e.input, &n.Features[opponent.Bucket], opponent.features)

	logit := propagate(&ours.sums, &theirs.sums, n) + n.OutputBias
	score := int64(logit) * ScorePerLogit / (ProductScale * OutputScale)
	return int(min(max(score, -MaxScore), MaxScore))
}
