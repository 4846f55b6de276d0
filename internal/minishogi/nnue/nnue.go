// Package nnue evaluates minishogi positions with an efficiently updatable neural
// network, after Nasu (2018).
//
// Start at [Evaluator.Evaluate]. input.go describes a position as cells, and
// view.go turns those into each side's features. A side's features sum to 128
// numbers, which are clipped and multiplied in pairs; the two sides' products
// feed one hidden layer, and that the score. All of it is in integers, and the
// assembly gives the same results as the Go in layers.go. file.go stores a network.
package nnue

import (
	"math"

	"github.com/kishi/kishi/minishogi"
)

// The sizes of the layers.
const (
	Pairs  = 64 // of each side's sums
	Hidden = 32
)

// The integer that stands for 1 at each stage.
const (
	SumScale     = 1 << 8 // of the features' weights and their sums
	ProductScale = 1 << 9 // of products and the hidden layer's values
	HiddenScale  = 1 << 10
	OutputScale  = 1 << 8
)

const (
	// Odds is the score that multiplies the odds of winning by e.
	Odds = 400
	// MaxScore bounds a score either way.
	MaxScore = 8000
)

// Chance returns the chance of winning that a score stands for.
func Chance(score int) float64 { return 1 / (1 + math.Exp(-float64(score)/Odds)) }

// sums has the first of each pair, and then the second of each.
type sums = [2 * Pairs]int16

// Row is a feature's weights, pair by pair, each plus RowZero. They are bytes because
// the search waits on memory for them.
type Row = [Pairs][2]uint8

// RowZero is the byte that stands for a weight of 0.
const RowZero = 128

// Network is a set of weights. It is not changed once in use.
type Network struct {
	Features [Buckets][Features]Row
	// Hidden takes the mover's products and then the opponent's, two at a time.
	Hidden     [Pairs][Hidden][2]int16
	HiddenBias [Hidden]int32 // in units of ProductScale times HiddenScale
	Output     [Hidden]int32
	OutputBias int32 // in units of ProductScale times OutputScale
}

// Evaluator is one thread's use of a network.
//
// For each view it keeps the sums of the last position seen that way. In a search
// the next is a move or two away, so a few rows bring the sums up to date, and
// nothing need be done when a move is made or taken back.
type Evaluator struct {
	*room
	network *Network
}

// room has no pointers, so that Go allocates it on a cache line with no header in front.
type room struct {
	latest [views]accumulator
	input  Input
}

type accumulator struct {
	sums  sums
	input Input
}

// NewEvaluator returns an evaluator that uses n.
func NewEvaluator(n *Network) *Evaluator { return &Evaluator{new(room), n} }

// Evaluate returns the worth of a position, whose control is c, for the side to move.
func (e *Evaluator) Evaluate(p *minishogi.Position, c *Control) int {
	e.input.Set(p, c)
	us := p.ToMove()
	return e.score(ViewOf(us, p.King(us)), ViewOf(us.Other(), p.King(us.Other())))
}

// score evaluates e.input.
func (e *Evaluator) score(mover, opponent *View) int {
	n, ours, theirs := e.network, &e.latest[mover.id], &e.latest[opponent.id]
	update(ours, &e.input, &n.Features[mover.Bucket], mover.features)
	update(theirs, &e.input, &n.Features[opponent.Bucket], opponent.features)
	logit := propagate(&ours.sums, &theirs.sums, n) + n.OutputBias
	return int(min(max(int64(logit)*Odds/(ProductScale*OutputScale), -MaxScore), MaxScore))
}
