package experiment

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
	keptEmpty                = 12
)

// wudaoEndgames is a position to solve, and a won one to play a move in.
type wudaoEndgames struct {
	Position string  `json:"position"`
	Solved   bool    `json:"solved"`
	Nodes    uint64  `json:"nodes"`
	Seconds  float64 `json:"seconds"`
	Won      string  `json:"won"`
	Kept     bool    `json:"kept"`
}

func runWudaoEndgames(ctx context.Context, s *session) (*Report, error) {
	now, options := s.stopwatch(), game.EngineOptions{Threads: 1, MemoryMB: 64}
	results, err := collect(ctx, s, &struct{}{}, s.scale(s.Samples, 20, 200), func(ctx context.Context, _ int, random *rand.Rand) (r wudaoEndgames, err error) {
		e, exact := search.New(options), solver.New(options)
		g, err := e.SelfPlay(ctx, random, solvedEmpty)
		if err != nil {
			return r, err
		}
		began, q := now(), exact.Begin(g)
		within := func(aim solver.Aim) bool {
			limited, cancel := context.WithTimeout(ctx, solvingTime)
			defer cancel()
			return q.Pursue(limited, aim, 0)
		}
		r.Solved = within(solver.EveryWin)
		r.Position, r.Nodes, r.Seconds = g.Position().String(), q.Nodes, (now() - began).Seconds()

		for r.Won == "" && err == nil {
			if g, err = e.SelfPlay(ctx, random, keptEmpty); err != nil {
				break
			}
			if q = exact.Begin(g); within(solver.TheResult) && q.Result().Least == solver.Win && !g.Over() {
				var m wudao.Move
				e.NewGame()
				if m, _, err = ourWudao.move(ctx, e, g, random); err == nil {
					r.Won = g.Position().String()
					g.MakeLegal(m)
					q = exact.Begin(g)
					r.Kept = within(solver.TheResult) && q.Result().Most == solver.Loss
				}
			}
		}
		return r, err
	})
	if err != nil {
		return nil, err
	}

	r, solved, kept := new(Report), 0, 0
	var rows [][]any
	for _, e := range results {
		if e.Solved {
			solved++
		}
		if e.Kept {
			kept++
		}
		rows = append(rows, []any{e.Position, e.Solved, e.Nodes, e.Seconds, e.Won, e.Kept})
	}
	r.addShare("14 empty points: every winning move within 10 s", "", proportion(solved, len(results)))
	if seconds := slices.Sorted(slices.Values(column(results, func(e wudaoEndgames) float64 { return e.Seconds }))); len(seconds) > 0 {
		r.add("14 empty points: median seconds", "", exact(seconds[len(seconds)/2]))
		r.add("14 empty points: most seconds", "", exact(seconds[len(seconds)-1]))
	}
	r.addShare("12 empty points: wins kept at 100 ms", "", proportion(kept, len(results)))
	r.note("Positions come from the engine's games against itself at depth 4, with their histories. The solver has one thread.")
	r.attachTable(".csv", []string{"position", "solved", "nodes", "seconds", "won position", "kept"}, rows)
	return r, nil
}
