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
	e := New(game.EngineOptions{Threads: 1, MemoryMB: 4}, nil, Params{HistoryBonus: DefaultParams.HistoryBonus})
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
