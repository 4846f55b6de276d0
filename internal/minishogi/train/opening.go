package train

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/minishogi"
)

const (
	// The search is deterministic, so an opening that recurs gives the same game again. Short ones often do.
	minOpeningPlies = 7
	maxOpeningPlies = 18
	// Opening moves are sampled from softmax(-|score|/openingTemperature).
	openingTemperature = 200

	// An opening is open if a search of judgeNodes scores it within maxOpenScore.
	judgeNodes   = 1000
	maxOpenScore = 3 * nnue.ScorePerLogit / 2
	// openingTries bounds the draws, for a network that finds no opening open.
	openingTries = 20
)

// Opening returns a game of a few random moves, of which those that leave it level are the
// more likely. So a side that has been given something tends to give something else back.
func Opening(ctx context.Context, e *search.Engine, rng *rand.Rand) (*minishogi.Game, error) {
	e.NewGame()
	g := minishogi.NewGame(minishogi.Start())
	for range minOpeningPlies + rng.IntN(maxOpeningPlies-minOpeningPlies+1) {
		a, err := e.Search(ctx, g, game.Limits{Depth: 1, Lines: minishogi.MaxMoves}, nil)
		if err != nil || a.Candidates[0].Mate > 0 || a.Candidates[0].Repetition {
			break
		}
		// The Gumbel-max trick: the highest after Gumbel noise is a sample from the softmax.
		chosen, highest := "", math.Inf(-1)
		for _, c := range a.Candidates {
			noisy := -float64(magnitude(*c.Score))/openingTemperature - math.Log(rng.ExpFloat64())
			if noisy > highest {
				chosen, highest = c.Move, noisy
			}
		}
		if err := play(g, chosen); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// UndecidedOpening draws openings until one leaves both sides a fair chance.
func UndecidedOpening(ctx context.Context, e *search.Engine, rng *rand.Rand) (g *minishogi.Game, err error) {
	for range openingTries {
		g, err = Opening(ctx, e, rng)
		if err != nil {
			return nil, err
		}
		a, err := e.Search(ctx, g, game.Limits{Nodes: judgeNodes}, nil)
		if err == nil && magnitude(*a.Candidates[0].Score) <= maxOpenScore {
			break
		}
	}
	return g, nil
}

func magnitude(score int) int { return max(score, -score) }
