// Package policy guesses which move is best in minishogi, so that the search may order, reduce and prune moves.
//
// Start at [Evaluator]. The network has one hidden layer, which is computed for each move: the sum of the
// rows of the position's features, which are those of package nnue, and of the move's own (features.go). After a
// ReLU its dot product with the move's output row is the logit. Training holds the softmax's normaliser near 1, so a
// logit is about the log of the move's probability, and a few moves can be rated without the rest.
//
// The weights and the hidden layer are bytes, and the assembly gives the same results as the Go in layers.go.
// file.go stores a network, and package train fits one.
package policy

import (
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

const (
	// Width is the size of the hidden layer.
	Width = 64
	// Scale is the integer that stands for 1 in a weight and in the hidden layer.
	Scale = 24
)

// Row is the weights of a feature, or the hidden layer.
type Row = [Width]int8

// Network is a set of weights. It is not changed once in use.
type Network struct {
	// Rows has those of the features, and from [OutputRows] on those of the output.
	Rows [Rows]Row
}

// Logit is the natural logarithm of a probability, in hundredths.
type Logit int16

// Evaluator is one thread's use of a network.
type Evaluator struct {
	network  *Network
	view     View
	features [minishogi.MaxMoves]MoveFeatures
	outputs  [minishogi.MaxMoves]int32
	logits   [minishogi.MaxMoves]Logit
}

// NewEvaluator returns an evaluator that uses n.
func NewEvaluator(n *Network) *Evaluator { return &Evaluator{network: n} }

// Logits rates some legal moves of a position, whose control is c. The result is valid until the next call.
func (e *Evaluator) Logits(p *minishogi.Position, c *nnue.Control, moves []minishogi.Move) []Logit {
	if len(moves) == 0 {
		return nil
	}
	active := e.view.Set(p, c)
	features := e.view.Describe(moves, &e.features)
	forward(e.network, active, features, &e.outputs)

	logits := e.logits[:len(moves)]
	for i := range logits {
		logits[i] = Logit(min(max(e.outputs[i]*100/(Scale*Scale), minLogit), 0))
	}
	return logits
}

// minLogit is that of a move that is as good as never best.
const minLogit = -2000
