package papers

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

func init() {
	register(Experiment{
		Name: "wudao-endgames", Paper: "Zhang, beyond the paper", run: runWudaoEndgames, noPlayouts: true,
		Summary: "how soon the solver finds every winning move, and whether the engine keeps a win",
	})
}

const (
	solvedEmpty, solvingTime = 14, 10 * time.Second
	// findingNodes may be spent on learning whether a position is won.
	findingNodes = 2_000_000
	keptEmpty    = 12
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
	now, options := s.stopwatch(), game.EngineOptions{Threads: 1, MemoryMB: 16}
	results, err := collect(ctx, s, &struct{}{}, s.scale(s.Samples, 20, 100), func(ctx context.Context, _ int, random *rand.Rand) (r wudaoEndgames, err error) {
		e, exact := search.New(options), solver.New(game.EngineOptions{Threads: 1})
		g, err := e.SelfPlay(ctx, random, solvedEmpty)
		if err != nil {
			return r, err
		}
		began, q := now(), exact.Begin(g)
		limited, cancel := context.WithTimeout(ctx, solvingTime)
		defer cancel()
		r.Decided, r.Solved = q.Pursue(limited, solver.TheResult, 0), q.Pursue(limited, solver.EveryWin, 0)
		r.Position, r.Nodes, r.Seconds = g.Position().String(), q.Nodes, (now() - began).Seconds()

		for r.Won == "" && err == nil {
			g, err = e.SelfPlay(ctx, random, keptEmpty)
			if err != nil {
				break
			}
			q = exact.Begin(g)
			if q.Pursue(ctx, solver.TheResult, findingNodes) && q.Result().Least == solver.Win && !g.Over() {
				var m wudao.Move
				e.NewGame()
				m, _, err = ourWudao.move(ctx, e, g, random)
				if err == nil {
					r.Won = g.Position().String()
					g.MakeLegal(m)
					q = exact.Begin(g)
					r.Kept = q.Pursue(ctx, solver.TheResult, 10*findingNodes) && q.Result().Most == solver.Loss
				}
			}
		}
		return r, err
	})
	if err != nil {
		return nil, err
	}

	r, decided, solved, kept := new(Report), 0, 0, 0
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
	if seconds := slices.Sorted(slices.Values(column(results, func(e wudaoEndgames) float64 { return e.Seconds }))); len(seconds) > 0 {
		r.add("14 empty points: median seconds", "", exact(seconds[len(seconds)/2]))
	}
	r.addShare("12 empty points: wins kept at 100 ms", "", proportion(kept, len(results)))
	r.note("Positions come from the engine's games against itself at depth 4, with their histories. The solver has one thread.")
	r.attachTable(".csv", []string{"position", "result found", "every win found", "nodes", "seconds", "won position", "kept"}, rows)
	return r, nil
}
