package gametest

import (
	"context"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// Search returns a small one-thread engine's analysis, having checked that its
// lines are legal and that the state is as it was.
func Search(t testing.TB, g game.Game, s game.State, limits game.Limits) game.Analysis {
	t.Helper()
	return checkedSearch(t.Context(), t, newEngine(g, 1), s, limits, nil)
}

func newEngine(g game.Game, threads int) game.Engine {
	return g.NewEngine(game.EngineOptions{Threads: threads, MemoryMB: 4, Seed: 7})
}

func checkedSearch(
	ctx context.Context, t testing.TB, e game.Engine, s game.State, limits game.Limits, report func(game.Analysis),
) game.Analysis {
	t.Helper()
	before := snap(s)
	a, err := e.Search(ctx, s, limits, report)
	if err != nil {
		t.Fatalf("%s: %v", s.Position(), err)
	}
	if !reflect.DeepEqual(snap(s), before) {
		t.Fatalf("the search changed %s", before.Position)
	}
	if !slices.Contains(before.Legal, a.Best) || a.Best != a.Candidates[0].Move {
		t.Fatalf("%s: the best move is %q of %+v", s.Position(), a.Best, a.Candidates)
	}
	for _, c := range a.Candidates {
		if c.PV[0] != c.Move || !(c.Winrate >= 0 && c.Winrate <= 1) {
			t.Fatalf("%s: bad candidate %+v", s.Position(), c)
		}
		if err := game.PlayAll(s.Clone(), c.PV); err != nil {
			t.Fatalf("%s: the line %v: %v", s.Position(), c.PV, err)
		}
	}
	return a
}

// Engine checks the promises of [game.Engine]. Nodes is the size of a brief search.
func Engine(t *testing.T, g game.Game, setup game.Setup, nodes uint64) {
	start := Start(t, g, setup, "")

	t.Run("one thread repeats exactly", func(t *testing.T) {
		e := newEngine(g, 1)
		first := checkedSearch(t.Context(), t, e, start, game.Limits{Nodes: nodes}, nil)
		e.NewGame()
		second := checkedSearch(t.Context(), t, e, start, game.Limits{Nodes: nodes}, nil)
		if first.Nodes != nodes || !reflect.DeepEqual(first.Candidates, second.Candidates) {
			t.Errorf("asked for %d nodes, and got\n%+v\n%+v", nodes, first, second)
		}
	})

	t.Run("stopped before it starts", func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		stop()
		if a := checkedSearch(ctx, t, newEngine(g, 3), start, game.Limits{}, nil); a.Nodes > 100 || a.Depth < 1 {
			t.Errorf("it searched %d nodes, to depth %d", a.Nodes, a.Depth)
		}
	})

	t.Run("stopped while it runs", func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		var atStop uint64
		stopWhenDue := func(a game.Analysis) {
			if atStop == 0 && a.Nodes >= nodes {
				atStop = a.Nodes
				stop()
			}
		}
		a := checkedSearch(ctx, t, newEngine(g, 1), start, game.Limits{Interval: time.Millisecond}, stopWhenDue)
		if atStop == 0 || a.Nodes > atStop+1024 {
			t.Errorf("told to stop at %d nodes, it went on to %d", atStop, a.Nodes)
		}
	})

	t.Run("any clock ends the search", func(t *testing.T) {
		for _, c := range []clock.Clock{{}, {Main: time.Second}, {Period: 60 * time.Millisecond}} {
			checkedSearch(t.Context(), t, newEngine(g, 2), start, game.Limits{Clock: &c}, nil)
		}
	})

	t.Run("lines and chosen moves", func(t *testing.T) {
		only := start.Legal()[:3]
		a := Search(t, g, start, game.Limits{Nodes: nodes, Lines: 2, Only: only})
		if len(a.Candidates) != 2 {
			t.Fatalf("asked for two of %v, and got %+v", only, a.Candidates)
		}
		second := a.Candidates[1].Move
		if !slices.Contains(only, a.Best) || !slices.Contains(only, second) || second == a.Best {
			t.Errorf("asked for two of %v, and got %+v", only, a.Candidates)
		}
	})

	t.Run("nothing is allocated per node", func(t *testing.T) {
		if testing.Short() {
			t.Skip("long searches on one thread are too slow for -short")
		}
		e := newEngine(g, 1)
		allocations := func(nodes uint64) float64 {
			return testing.AllocsPerRun(1, func() {
				if _, err := e.Search(t.Context(), start, game.Limits{Nodes: nodes, Lines: 1}, nil); err != nil {
					t.Error(err)
				}
			})
		}
		// The root's lines are allocated, a few for each depth.
		if few, many := allocations(nodes), allocations(10*nodes); many > few+40 {
			t.Errorf("%d nodes took %v allocations, and ten times as many took %v", nodes, few, many)
		}
	})

	t.Run("several threads finish a game against a first-move player", func(t *testing.T) {
		s := start.Clone()
		e := newEngine(g, 3)
		for s.Outcome() == nil {
			move := s.Legal()[0]
			if s.ToMove() == game.White {
				move = checkedSearch(t.Context(), t, e, s, game.Limits{Nodes: nodes}, nil).Best
			}
			if err := s.Play(move); err != nil || len(s.Moves()) > 1000 {
				t.Fatalf("after %v: %v", s.Moves(), err)
			}
		}
		if finder, ok := e.(game.DeadStoneFinder); ok {
			dead, err := finder.DeadStones(t.Context(), s)
			if err == nil {
				err = s.(game.TerritoryScorer).MarkDead(dead)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if s.Outcome().Winner != game.White {
			t.Errorf("the engine did not win: %+v after %v", s.Outcome(), s.Moves())
		}
	})
}
