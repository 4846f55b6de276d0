package papers

import (
	"context"
	"math/rand/v2"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/wudao"
)

// wudaoGame is Wudao chess as a [flatMCGame], with its points named as Go's are.
type wudaoGame struct {
	game   *wudao.Game
	random *rand.Rand
}

func newWudaoGame(random *rand.Rand) flatMCGame {
	start, _ := wudao.Start(wudao.MaxSize, wudao.Black) // the size is valid
	return wudaoGame{wudao.NewGame(start), random}
}

func wudaoMove(p baduk.Point) wudao.Move {
	if p == baduk.Pass {
		return wudao.Pass
	}
	return wudao.Point(p.XY())
}

func (g wudaoGame) inProgress(ctx context.Context) bool { return !g.game.Over() && ctx.Err() == nil }
func (g wudaoGame) blackToMove() bool                   { return g.game.Position().ToMove() == wudao.Black }
func (g wudaoGame) play(p baduk.Point)                  { g.game.MakeLegal(wudaoMove(p)) }

func (g wudaoGame) board() baduk.Board {
	b, _ := baduk.NewBoard(wudao.MaxSize, wudao.MaxSize) // the size is valid
	for p := range b.Points() {
		for side, color := range [...]baduk.Color{wudao.Black: baduk.Black, wudao.White: baduk.White} {
			if g.game.Position().Stones(wudao.Color(side)).Has(wudaoMove(p)) {
				_ = b.Set(p, color) // p is on the board
			}
		}
	}
	return b
}

func (g wudaoGame) legalMoves() (moves []baduk.Point) {
	b := g.board()
	legal := g.game.LegalMoves()
	for p := range b.Points() {
		if legal.Has(wudaoMove(p)) {
			moves = append(moves, p)
		}
	}
	return moves
}

// wins plays uniformly random moves to the end of the game.
func (g wudaoGame) wins(move baduk.Point, playouts int) (wins float64) {
	black := g.blackToMove()
	for range playouts {
		g.play(move)
		played := 1
		for legal := g.game.LegalMoves(); legal != 0; legal = g.game.LegalMoves() {
			for range g.random.IntN(legal.Count()) {
				legal &= legal - 1 // drop the lowest move
			}
			g.game.MakeLegal(legal.First())
			played++
		}
		if lead := g.game.Lead(); lead == 0 {
			wins += 0.5
		} else if lead > 0 == black {
			wins++
		}
		for range played {
			g.game.Undo()
		}
	}
	return wins
}
