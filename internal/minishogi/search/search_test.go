package search

import (
	"strconv"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/minishogi"
)

// Zero Params turn every selective step off, so a mate must show at its own depth.
func TestFullWidthFindsEachMateAtItsDepth(t *testing.T) {
	params := Params{HistoryBonus: DefaultParams.HistoryBonus, AspirationDelta: DefaultParams.AspirationDelta}
	e := New(game.EngineOptions{Threads: 1, MemoryMB: 4}, nil, params)
	for _, row := range testenv.Table(t, "../testdata/mates.tsv") {
		plies, _ := strconv.Atoi(row["plies"])
		if plies > 7 || testing.Short() && plies > 3 {
			continue
		}
		p, _ := minishogi.ParseSFEN(row["sfen"])
		e.NewGame()
		a, err := e.Search(t.Context(), minishogi.NewGame(p), game.Limits{Depth: plies}, nil)
		if err != nil || a.Candidates[0].Mate <= 0 || a.Candidates[0].Mate > plies {
			t.Errorf("%v has a mate in %d, but the search gave %+v, %v", p, plies, a.Candidates, err)
		}
	}
}

func TestEveryParameterAtItsLimitsStillGivesAMove(t *testing.T) {
	for _, p := range DefaultParams.List() {
		for _, value := range []int{p.Min, p.Max} {
			e := New(game.EngineOptions{Threads: 1, MemoryMB: 1}, nil, DefaultParams.With(p.Name, value))
			a, err := e.Search(t.Context(), minishogi.NewGame(minishogi.Start()), game.Limits{Nodes: 10_000}, nil)
			if err != nil || a.Best == "" || a.Nodes > 20_000 {
				t.Errorf("%s=%d gave %q after %d nodes: %v", p.Name, value, a.Best, a.Nodes, err)
			}
		}
	}
}
