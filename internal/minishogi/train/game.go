package train

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/minishogi"
)

// Game is a game from the usual start, as it is stored.
type Game struct {
	Moves string `json:"moves"` // in USI, with spaces between
	// Scores has the search's, for the mover, before each of the last moves. The
	// moves before those are the opening. A mate score is proved.
	Scores []int `json:"scores"`
	// Result is 1 if sente won, -1 if gote did, and 0 if the game was cut short.
	Result int `json:"result"`
	// Return is, in a stored match, the game from the same opening with colours exchanged.
	Return *Game `json:"return,omitempty"`
}

const (
	maxPlies = 200
	// A game is adjudicated when two searches in a row see a lead of adjudicationScore for one side.
	// Beyond that a position has almost no gradient.
	adjudicationScore = 5 * nnue.ScorePerLogit
	// One game in unfilteredEvery starts from any opening and goes on to lateAdjudicationScore,
	// so that the network still sees decided positions.
	unfilteredEvery       = 8
	lateAdjudicationScore = 8 * nnue.ScorePerLogit

	// The mate solver looks at a position only if the search gives the mover minProbeScore.
	minProbeScore = nnue.ScorePerLogit / 2

	nodesPerMB  = 20_000
	maxMemoryMB = 256
)

// memoryMB returns a size of table to suit searches of so many nodes.
func memoryMB(nodes uint64) int { return int(min(1+nodes/nodesPerMB, maxMemoryMB)) }

// NewPlayer returns a one-thread engine with a table to suit searches of so many nodes.
func NewPlayer(n *nnue.Network, p search.Params, nodes uint64) *search.Engine {
	return search.New(game.EngineOptions{Threads: 1, MemoryMB: memoryMB(nodes)}, n, p)
}

// playGame has an engine play itself, with so many nodes for a move, until the winner is clear.
func playGame(ctx context.Context, e *search.Engine, nodes uint64, rng *rand.Rand) (Game, error) {
	drawOpening, decisiveLead := UndecidedOpening, adjudicationScore
	if rng.IntN(unfilteredEvery) == 0 {
		drawOpening, decisiveLead = Opening, lateAdjudicationScore
	}
	g, err := drawOpening(ctx, e, rng)
	if err != nil {
		return Game{}, err
	}

	// A solver keeps its proofs, so a game that shared one would depend on the games before it.
	player := labeller{engine: e, solver: mate.New(memoryMB(nodes)), nodes: nodes}
	var record Game
	lastLead := 0 // sente's
	for record.Result == 0 && len(record.Scores) < maxPlies && ctx.Err() == nil {
		if winner, ending := g.Result(); ending != minishogi.NotOver {
			record.Result = sign(winner)
			break
		}
		side := g.Position().ToMove()
		move, score, err := player.label(ctx, g)
		if err == nil {
			err = play(g, move)
		}
		if err != nil {
			return Game{}, err
		}

		record.Scores = append(record.Scores, score)
		lead := score * sign(side)
		if isMate(score) || min(lead, lastLead) >= decisiveLead || max(lead, lastLead) <= -decisiveLead {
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

// labeller scores positions by a search, and by a probe for a mate by checks that is too long for the search.
type labeller struct {
	engine *search.Engine
	solver *mate.Solver
	nodes  uint64 // for a search, and for a probe
}

// label returns the best move at the end of a game, and its score for the mover.
func (l labeller) label(ctx context.Context, g *minishogi.Game) (move string, score int, err error) {
	a, err := l.engine.Search(ctx, g, game.Limits{Nodes: l.nodes}, nil)
	if err != nil {
		return "", 0, err
	}
	score = *a.Candidates[0].Score
	if score >= minProbeScore && !isMate(score) {
		if check, plies := l.solver.Probe(ctx, g, l.nodes); check != minishogi.NoMove {
			return check.String(), int(alphabeta.WinIn(min(plies, alphabeta.MaxPly))), nil
		}
	}
	return a.Best, score, nil
}

func play(g *minishogi.Game, move string) error {
	m, err := minishogi.ParseMove(move)
	if err != nil {
		return err
	}
	return g.Play(m)
}

// isMate reports whether a score is of a proved mate, by either side.
func isMate(score int) bool { return magnitude(score) >= int(alphabeta.WinInMaxPly) }

// sign returns 1 for sente and -1 for gote.
func sign(c minishogi.Color) int { return 1 - 2*int(c) }
