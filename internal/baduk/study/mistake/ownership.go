package mistake

import (
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// followedPlies is over how many positions of a line its ownership is averaged. The first shows
// only what the network sees unaided, and the end of a line rests on few visits.
const followedPlies = 4

// ownership is 1 for a point that a side will have, and -1 for its opponent's.
type ownership [grid.Cells]float64

func (o *ownership) mean(points []baduk.Point) float64 {
	sum := 0.0
	for _, p := range points {
		sum += o[p]
	}
	return sum / float64(len(points))
}

// estimator is the built-in network with its buffers.
type estimator struct {
	evaluator network.Evaluator
	position  position.Position
	input     [1]position.Input
	output    [1]network.Output
}

var estimators = sync.Pool{New: func() any { return &estimator{evaluator: network.BuiltIn().NewEvaluator()} }}

// add adds a share of a side's ownership in the estimator's position.
func (e *estimator) add(sum *ownership, side baduk.Color, share float64, symmetry int) {
	// After a pass the network would otherwise count the board as it stands.
	e.position.Describe(&e.input[0], position.View{Afresh: e.position.Passes() > 0})
	e.input[0].Symmetry = symmetry
	e.evaluator.Evaluate(e.input[:], e.output[:])
	if e.position.ToMove() != side {
		share = -share
	}
	for m := range e.position.Pass() {
		sum[e.position.Point(m)] += share * float64(e.output[0].Ownership[m])
	}
}

// ownershipAlong returns the mover's ownership after a legal line.
func ownershipAlong(g *baduk.Game, mover baduk.Color, moves []baduk.Point) (o ownership) {
	e := estimators.Get().(*estimator)
	defer estimators.Put(e)
	e.position.Load(g, mover)
	moves = moves[:min(len(moves), followedPlies)]
	for ply, p := range moves {
		e.position.Play(e.position.MoveAt(p))
		// Two lines are seen under the same symmetries, so that the network's bias cancels.
		e.add(&o, mover, 1/float64(len(moves)), 3*ply%network.Symmetries)
	}
	return o
}
