package search

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/wudao"
)

const (
	openingPlies = 4
	// An opening is balanced if a search to balanceDepth gives each side at least minWinrate.
	balanceDepth  = 6
	minWinrate    = 0.35
	selfPlayDepth = 4
)

// Opening returns a 5x5 game of four random moves that leave the chances about even.
func (e *Engine) Opening(ctx context.Context, random *rand.Rand) (*wudao.Game, error) {
	start, _ := wudao.Start(wudao.MaxSize, wudao.Black) // the size is valid
	for ctx.Err() == nil {
		g := wudao.NewGame(start)
		for len(g.Moves()) < openingPlies {
			point := wudao.Point(random.IntN(wudao.MaxSize), random.IntN(wudao.MaxSize))
			_ = g.Play(point) // another is drawn if it is occupied
		}
		a, err := e.Search(ctx, g, game.Limits{Depth: balanceDepth}, nil)
		if err != nil || math.Abs(a.Candidates[0].Winrate-0.5) <= 0.5-minWinrate {
			return g, err
		}
	}
	return nil, ctx.Err()
}

// SelfPlay plays on from an [Engine.Opening], until only so many points are empty or the game is over.
func (e *Engine) SelfPlay(ctx context.Context, random *rand.Rand, empty int) (*wudao.Game, error) {
	g, err := e.Opening(ctx, random)
	for err == nil && !g.Over() && g.Position().Empty().Count() > empty {
		var a game.Analysis
		a, err = e.Search(ctx, g, game.Limits{Depth: selfPlayDepth}, nil)
		if err == nil {
			m, _ := wudao.ParseMove(a.Best) // it is a legal one
			g.MakeLegal(m)
		}
	}
	return g, err
}
