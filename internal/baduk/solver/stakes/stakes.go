// Package stakes asks the built-in network what a position is about: which stones change hands with
// the first move, and which moves look best. Its answers choose questions and order moves, and prove nothing.
package stakes

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network"
)

// Opinion is the network's view of a board.
type Opinion struct {
	board baduk.Board
	// By the side that starts: the policy, and the evaluation after its best move near the stones.
	policy, after [3]*network.Output
}

const komi = 7

// Ask evaluates a board. It returns nil for one that is empty, or has a chain without a liberty.
func Ask(board baduk.Board) *Opinion {
	o := &Opinion{board: board}
	stones := slices.DeleteFunc(slices.Collect(board.Points()), func(p baduk.Point) bool {
		return board.At(p) == baduk.Empty
	})
	// On the open board around a diagram, the best move of all is in an empty corner.
	near := grid.Border(&board, stones, grid.AllAround)
	for _, first := range []baduk.Color{baduk.Black, baduk.White} {
		g, err := baduk.NewGame(baduk.Setup{Board: board, First: first, Komi: komi})
		if err != nil || len(near) == 0 {
			return nil
		}
		o.policy[first] = network.BuiltIn().Evaluate(network.Query{Game: g, ToMove: first})
		best := slices.MaxFunc(near, func(a, b baduk.Point) int {
			return cmp.Compare(o.Prior(first, a), o.Prior(first, b))
		})
		_ = g.Play(baduk.Move{Color: first, Point: best}) // if no move is legal, the side passes
		o.after[first] = network.BuiltIn().Evaluate(network.Query{Game: g, ToMove: first.Other()})
	}
	return o
}

// index returns where a point is in the network's outputs.
func (o *Opinion) index(p baduk.Point) int {
	width, height := o.board.Size()
	x, y := p.XY()
	return (height-1-y)*width + x
}

// Prior returns the probability of a side's move.
func (o *Opinion) Prior(side baduk.Color, move baduk.Point) float32 {
	return o.policy[side].Policy[o.index(move)]
}

// Fate is how far a side keeps some stones, from -1 to 1.
type Fate struct {
	First, Second float32 // if it starts, and if its opponent does
}

// Swing returns the difference that the first move makes.
func (f Fate) Swing() float32 { return f.First - f.Second }

// Fate returns that of some stones of one colour.
func (o *Opinion) Fate(stones []baduk.Point) (f Fate) {
	owner := o.board.At(stones[0])
	for _, p := range stones {
		f.First -= o.after[owner].Ownership[o.index(p)] / float32(len(stones))
		f.Second += o.after[owner.Other()].Ownership[o.index(p)] / float32(len(stones))
	}
	return f
}

// minSwing is the least swing of a chain that is at stake.
const minSwing = 0.5

// Chains returns those that are at stake, the greatest stake first.
func (o *Opinion) Chains() (chains [][]baduk.Point) {
	seen := map[baduk.Point]bool{}
	for p := range o.board.Points() {
		if o.board.At(p) == baduk.Empty || seen[p] {
			continue
		}
		chain := o.board.Chain(p)
		for _, stone := range chain {
			seen[stone] = true
		}
		if o.Fate(chain).Swing() >= minSwing {
			chains = append(chains, chain)
		}
	}
	slices.SortStableFunc(chains, func(a, b []baduk.Point) int { return cmp.Compare(o.Stake(b), o.Stake(a)) })
	return chains
}

// Stake returns about how many of some stones of one colour change hands with the first move, times two.
func (o *Opinion) Stake(stones []baduk.Point) float32 {
	return o.Fate(stones).Swing() * float32(len(stones))
}
