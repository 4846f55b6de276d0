package train

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/minishogi"
)

// Game is a game from the usual start, as it is stored.
type Game struct {
	Moves string `json:"moves"` // in USI, with spaces between
	// Scores has the search's, for the mover, before each of the last moves. The
	// moves before those are the opening.
	Scores []int `json:"scores"`
	// Result is 1 if sente won, -1 if gote did, and 0 if the game was cut short.
	Result int `json:"result"`
	// Return is, in a match, the game from the same opening with colours exchanged.
	Return *Game `json:"return,omitempty"`
}

const (
	minOpeningPlies = 3
	maxOpeningPlies = 12
	// Opening moves are sampled from softmax(score/openingTemperature).
	openingTemperature = 200
	maxPlies           = 200
	// A game is adjudicated when two searches in a row see a lead of adjudicationScore for one side.
	adjudicationScore = 7 * nnue.ScorePerLogit
)

// NewPlayer returns a one-thread engine with a table to suit searches of so many nodes.
func NewPlayer(n *nnue.Network, p search.Params, nodes uint64) *search.Engine {
	return search.New(game.EngineOptions{Threads: 1, MemoryMB: int(min(1+nodes/20_000, 256))}, n, p)
}

// Opening returns a game of a few random moves, the better ones more likely.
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
			noisy := float64(*c.Score)/openingTemperature - math.Log(rng.ExpFloat64())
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

func play(g *minishogi.Game, move string) error {
	m, err := minishogi.ParseMove(move)
	if err != nil {
		return err
	}
	return g.Play(m)
}

// Play plays on from an opening until the winner is clear. Engines and their nodes
// for a move are given by side.
func Play(ctx context.Context, opening *minishogi.Game, engines [2]*search.Engine, nodes [2]uint64) (Game, error) {
	engines[0].NewGame()
	engines[1].NewGame()
	var record Game
	g := opening.Clone()
	lastLead := 0 // sente's
	for record.Result == 0 && len(record.Scores) < maxPlies && ctx.Err() == nil {
		if winner, ending := g.Result(); ending != minishogi.NotOver {
			record.Result = sign(winner)
			break
		}
		side := g.Position().ToMove()
		a, err := engines[side].Search(ctx, g, game.Limits{Nodes: nodes[side]}, nil)
		if err == nil {
			err = play(g, a.Best)
		}
		if err != nil {
			return Game{}, err
		}

		score := *a.Candidates[0].Score
		record.Scores = append(record.Scores, score)
		lead := score * sign(side)
		if min(lead, lastLead) >= adjudicationScore || max(lead, lastLead) <= -adjudicationScore {
			record.Result = min(max(lead, -1), 1)
		}
		lastLead = lead
	}

	var moves []string
	for _, m := range g.Moves() {
		moves = append(moves, m.String())
	}
	record.Moves = strings.Join(moves, " ")
	return record, nil
}

// sign returns 1 for sente and -1 for gote.
func sign(c minishogi.Color) int { return 1 - 2*int(c) }
