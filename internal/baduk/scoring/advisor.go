package scoring

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// builtIn has idle evaluators of the built-in network, which finishes every count.
var builtIn = sync.Pool{New: func() any { return network.BuiltIn().NewEvaluator() }}

// advisor shows a network a board. It always says that the score is by territory, under
// which a needless stone costs a point and dead stones stay where they are.
type advisor struct {
	evaluator network.Evaluator
	position  position.Position
	input     [1]position.Input
	output    [1]network.Output
	game      *baduk.Game
	symmetry  int // of the first board, and one more for each move
}

// newAdvisor takes a board that a game has reached.
func newAdvisor(e network.Evaluator, stones *baduk.Board, komi float64, symmetry int) *advisor {
	g, err := baduk.NewGame(baduk.Setup{
		Board: *stones,
		First: baduk.Black,
		Komi:  komi,
		Rules: baduk.Rules{Scoring: baduk.Territory},
	})
	if err != nil {
		panic(err) // every chain has a liberty
	}
	return &advisor{evaluator: e, game: g, symmetry: symmetry}
}

// play makes a legal move.
func (a *advisor) play(m baduk.Move) {
	_ = a.game.Play(m) // the finisher takes no living stone, and so retakes no ko
}

// takeBack leaves only so many moves.
func (a *advisor) takeBack(moves int) {
	for range len(a.game.Moves()) - moves {
		a.game.Undo()
	}
}

// evaluate evaluates the board with a side to move.
func (a *advisor) evaluate(toMove baduk.Color) {
	a.position.Load(a.game, toMove)
	a.position.Describe(&a.input[0], position.View{})
	a.input[0].Symmetry = (a.symmetry + len(a.game.Moves())) % grid.SymmetryCount
	a.evaluator.Evaluate(a.input[:], a.output[:])
}

// rank returns the points on which a side may play, the likeliest first.
func (a *advisor) rank(toMove baduk.Color) (moves []point) {
	a.evaluate(toMove)
	for m := range a.position.Pass() {
		if a.input[0].Legal[m] {
			moves = append(moves, a.position.Point(m))
		}
	}
	slices.SortStableFunc(moves, func(p, q point) int { return cmp.Compare(a.policy(q), a.policy(p)) })
	return moves
}

// policy returns the chance of a move in the position last evaluated.
func (a *advisor) policy(p point) float32 { return a.output[0].Policy[a.position.MoveAt(p)] }

// ownership returns how surely the side to move in that position has a point, from -1 to 1.
func (a *advisor) ownership(p point) float64 {
	return float64(a.output[0].Ownership[a.position.MoveAt(p)])
}

// ownershipEvaluations is how many evaluations give the ownership, half with each side to move.
const ownershipEvaluations = 4

// ownership returns how surely Black has each point in the end, from -1 to 1. The network
// is told no komi, so that the score cannot sway the fate of a stone.
func ownership(ctx context.Context, e network.Evaluator, stones *baduk.Board) (*[grid.Cells]float64, error) {
	a := newAdvisor(e, stones, 0, 0)
	var blackOwnership [grid.Cells]float64
	for view := range ownershipEvaluations {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		side := baduk.Black + baduk.Color(view%2)
		a.symmetry = 3 * view
		a.evaluate(side)
		for p := range stones.Points() {
			blackOwnership[p] += sign(side) * a.ownership(p) / ownershipEvaluations
		}
	}
	return &blackOwnership, nil
}
