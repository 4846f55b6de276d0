package search

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// minimax is the search's plain twin: no pruning, table, ordering or windows.
func minimax(g *wudao.Game, depth, ply int) score {
	p, moves := g.Position(), g.LegalMoves()
	if moves == 0 {
		lead := g.Lead()
		if p.ToMove() == wudao.White {
			lead = -lead
		}
		return score(min(max(lead, -1), 1)) * alphabeta.WinIn(ply)
	}
	best := -alphabeta.Infinity
	if value, settled := evaluate(eval.Default(), board.Full, board.Of(p)); depth <= 0 || settled && ply > 1 {
		return value
	}
	for ; moves != 0; moves &= moves - 1 {
		g.MakeLegal(moves.First())
		best = max(best, -minimax(g, depth-1, ply+1))
		g.Undo()
	}
	return best
}

// At depth 4 no position can be met at two depths, so the table changes nothing.
func TestEveryLineMatchesMinimax(t *testing.T) {
	const depth = 4
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 30 {
		start, _ := wudao.Start(5, wudao.Black)
		g := wudao.NewGame(start)
		for len(g.Moves()) < 10+i/2 {
			_ = g.Play(wudao.Point(random.IntN(5), random.IntN(5)))
		}
		e := New(game.EngineOptions{Threads: 1, MemoryMB: 1})
		e.pool.Workers()[0].fullWidth = true
		a, err := e.Search(t.Context(), g, game.Limits{Depth: depth, Lines: 1 + i%3}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if want := minimax(g, a.Depth, 0); score(*a.Candidates[0].Score) != want {
			t.Errorf("%v: got %d, want %d", g.Position(), *a.Candidates[0].Score, want)
		}
		for _, c := range a.Candidates {
			m, _ := wudao.ParseMove(c.Move)
			g.MakeLegal(m)
			if want := -minimax(g, a.Depth-1, 1); score(*c.Score) != want {
				t.Errorf("%v: %s got %d, want %d", g.Position(), c.Move, *c.Score, want)
			}
			g.Undo()
		}
	}
}
