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

// evaluatorPool has idle evaluators of the built-in network, which finishes every count.
var evaluatorPool = sync.Pool{New: func() any { return network.BuiltIn().NewEvaluator() }}

// boardEvaluator gets the policy and ownership of a board from a network. It always tells the network that
// the score is by territory, under which a needless stone costs a point and dead stones stay where they are.
type boardEvaluator struct {
	evaluator network.Evaluator
	position  position.Position
	input     [1]position.Input
	output    [1]network.Output
	game      *baduk.Game
	symmetry  int // of the first board, and one more for each move
}

// newBoardEvaluator takes a board that a game has reached.
func newBoardEvaluator(e network.Evaluator, stones *baduk.Board, komi float64, symmetry int) *boardEvaluator {
	g, err := baduk.NewGame(baduk.Setup{
		Board: *stones,
		First: baduk.Black,
		Komi:  komi,
		Rules: baduk.Rules{Scoring: baduk.Territory},
	})
	if err != nil {
		panic(err) // every chain has a liberty
	}
	return &boardEvaluator{evaluator: e, game: g, symmetry: symmetry}
}

// play makes a legal move.
func (be *boardEvaluator) play(m baduk.Move) {
	_ = be.game.Play(m) // the finisher takes no living stone, and so retakes no ko
}

// undoTo leaves only so many moves.
func (be *boardEvaluator) undoTo(moves int) {
	for range len(be.game.Moves()) - moves {
		be.game.Undo()
	}
}

// evaluate evaluates the board with a side to move.
func (be *boardEvaluator) evaluate(toMove baduk.Color) {
	be.position.Load(be.game, toMove)
	be.position.Describe(&be.input[0], position.View{})
	be.input[0].Symmetry = (be.symmetry + len(be.game.Moves())) % grid.SymmetryCount
	be.evaluator.Evaluate(be.input[:], be.output[:])
}

// rank returns the points on which a side may play, the likeliest first.
func (be *boardEvaluator) rank(toMove baduk.Color) (moves []point) {
	be.evaluate(toMove)
	for m := range be.position.Pass() {
		if be.input[0].Legal[m] {
			moves = append(moves, be.position.Point(m))
		}
	}
	slices.SortStableFunc(moves, func(p, q point) int { return cmp.Compare(be.policy(q), be.policy(p)) })
	return moves
}

// policy returns the chance of a move in the position last evaluated.
func (be *boardEvaluator) policy(p point) float32 { return be.output[0].Policy[be.position.MoveAt(p)] }

// ownership returns how surely the side to move in that position has a point, from -1 to 1.
func (be *boardEvaluator) ownership(p point) float64 {
	return float64(be.output[0].Ownership[be.position.MoveAt(p)])
}

// ownershipEvaluations is how many evaluations give the ownership, half with each side to move.
const ownershipEvaluations = 4

// ownership returns how surely Black has each point in the end, from -1 to 1. The network
// is told no komi, so that the score cannot sway the status of a stone.
func ownership(ctx context.Context, e network.Evaluator, stones *baduk.Board) (*[grid.Cells]float64, error) {
	be := newBoardEvaluator(e, stones, 0, 0)
	var blackOwnership [grid.Cells]float64
	for view := range ownershipEvaluations {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		side := baduk.Black + baduk.Color(view%2)
		be.symmetry = 3 * view
		be.evaluate(side)
		for p := range stones.Points() {
			blackOwnership[p] += sign(side) * be.ownership(p) / ownershipEvaluations
		}
	}
	return &blackOwnership, nil
}
