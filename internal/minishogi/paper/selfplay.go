package paper

import (
	"context"
	"math/rand/v2"

	"github.com/kishi/kishi/minishogi"
)

const (
	randomPlies = 6
	playDepth   = 4
	// A game is begun again if its random moves leave a side more than evenScore ahead, or
	// it ends sooner than shortestGame. It is cut at longestGame.
	evenScore    = 100
	shortestGame = 20
	longestGame  = 120
)

// Sample plays a game against itself from a few random moves, and returns it as it
// stood at a share of its length, from 0 up to but not including 1.
func Sample(ctx context.Context, random *rand.Rand, share float64) (*minishogi.Game, error) {
	for {
		e := New(All &^ Table)
		g := minishogi.NewGame(minishogi.Start())
		plies := 0
		for _, ending := g.Result(); ending == minishogi.NotOver && plies < longestGame; _, ending = g.Result() {
			plies++
			if plies <= randomPlies {
				moves := g.Position().LegalMoves(nil)
				g.MakeLegal(moves[random.IntN(len(moves))])
				continue
			}
			found, err := e.Search(ctx, g, playDepth)
			if err != nil {
				return nil, err
			}
			if plies == randomPlies+1 && max(found.Score, -found.Score) > evenScore {
				break
			}
			g.MakeLegal(found.Move)
		}
		if plies >= shortestGame {
			for range plies - int(share*float64(plies)) {
				g.Undo()
			}
			return g, nil
		}
	}
}
