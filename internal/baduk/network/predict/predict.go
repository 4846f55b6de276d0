// Package predict asks a network what it makes of a Go position, with no search.
//
// Start at [Predictor.Evaluate]. measure.go tests a policy against the moves of games.
// Package masters has the policy that predicts people best.
package predict

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Predictor evaluates positions with a network. It is for one goroutine at a time.
type Predictor struct {
	evaluator network.Evaluator
	view      position.View
	position  position.Position
	inputs    []position.Input
	outputs   []network.Output
}

// New returns a predictor that averages so many symmetries, from 1 to [network.Symmetries].
func New(n *network.Network, symmetries int) *Predictor {
	return &Predictor{
		evaluator: n.NewEvaluator(),
		view:      n.View(),
		inputs:    make([]position.Input, symmetries),
		outputs:   make([]network.Output, symmetries),
	}
}

// Prediction is a network's view of a position, for the side to move.
type Prediction struct {
	// Guesses has every legal move, in rows from the top left, and then the pass.
	Guesses       []Guess
	Winrate, Lead float64
	// Undecided is the sum over the points of 1 - |ownership|.
	Undecided float64
}

// Guess is a move with its share of the policy.
type Guess struct {
	Move        baduk.Point
	Probability float64
	// Ownership of the move's point is 1 for the side to move, and -1 for the opponent.
	Ownership float64
}

// Guesses implements [Policy] with the network's own.
func (p *Predictor) Guesses(g *baduk.Game, side baduk.Color) []Guess {
	return p.Evaluate(g, side).Guesses
}

// Evaluate returns the mean of the predictor's symmetries.
func (p *Predictor) Evaluate(g *baduk.Game, side baduk.Color) (mean Prediction) {
	in := &p.inputs[0]
	p.position.Load(g, side)
	p.position.Describe(in, p.view)
	for i := 1; i < len(p.inputs); i++ {
		p.inputs[i] = *in
		// Steps of three mix the mirrorings with the transposition from the start.
		p.inputs[i].Symmetry = 3 * i % network.Symmetries
	}
	p.evaluator.Evaluate(p.inputs, p.outputs)

	share := 1 / float64(len(p.outputs))
	for m := range p.position.Pass() + 1 {
		guess := Guess{Move: p.position.Point(m)}
		for i := range p.outputs {
			guess.Probability += share * float64(p.outputs[i].Policy[m])
			if guess.Move != baduk.Pass {
				guess.Ownership += share * float64(p.outputs[i].Ownership[m])
			}
		}

		if guess.Move != baduk.Pass {
			mean.Undecided += 1 - math.Abs(guess.Ownership)
		}
		if in.Legal[m] {
			mean.Guesses = append(mean.Guesses, guess)
		}
	}

	for i := range p.outputs {
		out := &p.outputs[i]
		mean.Winrate += share * float64(1+out.Win-out.Loss) / 2
		mean.Lead += share * float64(out.Lead)
	}
	return mean
}
