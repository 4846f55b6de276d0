package papers

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/internal/wudao/solver"
)

func init() {
	register(Experiment{
		Name:       "wudao-endgames",
		Paper:      "Zhang, beyond the paper",
		run:        runWudaoEndgames,
		noPlayouts: true,
		Summary:    "how soon the solver finds every winning move, and whether the engine keeps a win",
	})
}

const (
	// The solver is timed on positions with solvedEmpty empty points.
	solvedEmpty = 14
	solvingTime = 10 * time.Second
	// The engine must keep the win in positions with keptEmpty.
	keptEmpty = 12
	// findingNodes may be spent on learning whether a position is won.
	findingNodes = 2_000_000
)

// wudaoEndgames is a position to solve, and a won one to play a move in.
type wudaoEndgames struct {
	Position string  `json:"position"`
	Decided  bool    `json:"decided"`
	Solved   bool    `json:"solved"`
	Nodes    uint64  `json:"nodes"`
	Seconds  float64 `json:"seconds"`
	Won      string  `json:"won"`
	Kept     bool    `json:"kept"`
}

func runWudaoEndgames(ctx context.Context, s *session) (*Report, error) {
	now := s.stopwatch()
	work := func(ctx context.Context, _ int, random *rand.Rand) (r wudaoEndgames, err error) {
		e := search.New(game.EngineOptions{Threads: 1, MemoryMB: 16})
		exact := solver.New(game.EngineOptions{Threads: 1})

		// Time the solver.
		g, err := e.SelfPlay(ctx, random, solvedEmpty)
		if err != nil {
			return r, err
		}
		began := now()
		q := exact.NewQuery(g)
		limited, cancel := context.WithTimeout(ctx, solvingTime)
		defer cancel()
		r.Decided = q.Solve(limited, solver.TheResult, 0)
		r.Solved = q.Solve(limited, solver.EveryWin, 0)
		r.Position = g.Position().String()
		r.Nodes = q.Nodes
		r.Seconds = (now() - began).Seconds()

		// Find a won position.
		for won := false; !won; {
			g, err = e.SelfPlay(ctx, random, keptEmpty)
			if err != nil {
				return r, err
			}
			q = exact.NewQuery(g)
			won = q.Solve(ctx, solver.TheResult, findingNodes) && q.Result().Lower == solver.Win && !g.Over()
		}
		r.Won = g.Position().String()

		// See whether the engine's move keeps the win.
		e.NewGame()
		m, _, err := ourWudao.move(ctx, e, g, random)
		if err != nil {
			return r, err
		}
		g.MakeLegal(m)
		q = exact.NewQuery(g)
		r.Kept = q.Solve(ctx, solver.TheResult, 10*findingNodes) && q.Result().Upper == solver.Loss
		return r, nil
	}
	results, err := collect(ctx, s, &struct{}{}, s.scale(s.Samples, 20, 100), work)
	if err != nil {
		return nil, err
	}
	return reportWudaoEndgames(results), nil
}

func reportWudaoEndgames(results []wudaoEndgames) *Report {
	r := new(Report)
	var decided, solved, kept int
	var rows [][]any
	for _, e := range results {
		if e.Decided {
			decided++
		}
		if e.Solved {
			solved++
		}
		if e.Kept {
			kept++
		}
		rows = append(rows, []any{e.Position, e.Decided, e.Solved, e.Nodes, e.Seconds, e.Won, e.Kept})
	}
	r.addShare("14 empty points: the result within 10 s", "", proportion(decided, len(results)))
	r.addShare("14 empty points: every winning move within 10 s", "", proportion(solved, len(results)))
	seconds := column(results, func(e wudaoEndgames) float64 { return e.Seconds })
	slices.Sort(seconds)
	if len(seconds) > 0 {
		r.add("14 empty points: median seconds", "", exact(seconds[len(seconds)/2]))
	}
	r.addShare("12 empty points: wins kept at 100 ms", "", proportion(kept, len(results)))
	r.note("Positions come from the engine's games against itself at depth 4, with their histories. " +
		"The solver has one thread.")
	header := []string{"position", "result found", "every win found", "nodes", "seconds", "won position", "kept"}
	r.attachTable(".csv", header, rows)
	return r
}
