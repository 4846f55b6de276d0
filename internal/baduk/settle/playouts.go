package settle

import (
	"context"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// judgePlayouts are played to find the dead stones, half with each side first.
const judgePlayouts = 400

// Judge is [Dead] with the ownership that playouts find. It looks only at the board, so
// that no pass changes its answer.
func Judge(ctx context.Context, g *baduk.Game) ([]baduk.Point, error) {
	// A game with no history has no last move to answer, and no ko.
	fresh, err := baduk.NewGame(baduk.Setup{Board: g.Board(), First: baduk.Black})
	if err != nil {
		return nil, err
	}
	var start, b playout.Board
	var player playout.Player
	var owners playout.Ownership
	var random playout.Random
	var moves []playout.Point
	for first := baduk.Black; first <= baduk.White; first++ {
		start.Load(fresh, first)
		for range judgePlayouts / 2 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b.CopyFrom(&start)
			moves = player.Finish(&b, playout.BuiltIn().For(b.Area()), &random, moves[:0])
			b.Score(&owners)
		}
	}
	return Dead(ctx, g, func(p baduk.Point) float64 { return float64(owners[start.From(p)]) / judgePlayouts })
}
