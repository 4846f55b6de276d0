package search

import (
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/minishogi"
)

// BenchmarkSearch is for profiles. An operation is two million nodes in each of four positions.
func BenchmarkSearch(b *testing.B) {
	e, nodes := New(game.EngineOptions{Threads: 1, MemoryMB: 32}, nil, DefaultParams), uint64(0)
	for b.Loop() {
		for _, sfen := range []string{
			"rbsgk/4p/5/P4/KGSBR b - 1",
			"1r1gk/2sbp/5/PGB2/K1SR1 b - 7",
			"4k/3sp/1r3/P4/KBS2 b BGrg 13",
			"2sgk/4p/5/P4/KGS2 b RBrb 15",
		} {
			p, _ := minishogi.ParseSFEN(sfen)
			e.NewGame()
			a, err := e.Search(b.Context(), minishogi.NewGame(p), game.Limits{Nodes: 2_000_000}, nil)
			if err != nil {
				b.Fatal(err)
			}
			nodes += a.Nodes
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
