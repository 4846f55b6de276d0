package main

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/certificate"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// opponent chooses a legal move.
type opponent func(g *wudao.Game, random *rand.Rand) wudao.Move

// opponents are five, which shares no factor with the seven starts.
var opponents = []opponent{
	byMerit(func(board.Board) float32 { return 0 }),
	byMerit(func(after board.Board) float32 { return -2 * float32(after.Lead()) }),
	byMerit(func(after board.Board) float32 { return -logit(after) }),
	byMerit(func(after board.Board) float32 { return -4 * logit(after) }),
	byMerit(func(after board.Board) float32 { return 4 * certificate.Hardness(after) }),
}

func logit(b board.Board) float32 { return eval.Default().Evaluate(b, board.Full.Settle(b)).Logit }

// byMerit returns an opponent that draws moves by the softmax of a merit of the boards that they leave.
func byMerit(merit func(after board.Board) float32) opponent {
	return func(g *wudao.Game, random *rand.Rand) wudao.Move {
		moves := g.LegalMoves()
		best, highest := moves.First(), math.Inf(-1)
		for ; moves != 0 && !moves.Has(wudao.Pass); moves &= moves - 1 {
			gumbel := -math.Log(random.ExpFloat64())
			if value := float64(merit(board.Of(g.Position()).Play(moves.First()))) + gumbel; value > highest {
				best, highest = moves.First(), value
			}
		}
		return best
	}
}
