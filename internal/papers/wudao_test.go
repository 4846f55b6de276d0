package papers

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/paper"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/wudao"
)

func TestWudaoGamesAreCreditedToTheFirstPlayer(t *testing.T) {
	e, random := search.New(game.EngineOptions{Threads: 1, MemoryMB: 2}), rand.New(rand.NewPCG(1, 1))
	start, err := e.Opening(t.Context(), random)
	players := [2]wudaoPlayer{{depth: 4}, {search: paper.BreadthFirst, evaluate: paper.Material, depth: 1}}
	var points [2]float64
	for side := wudao.Black; side <= wudao.White && err == nil; side++ {
		points[side], err = playWudao(t.Context(), e, start.Clone(), players, side, random)
	}
	figures := reportWudao([]wudaoOpening{{Points: map[int][2]float64{2: points}}}).Figures
	last := figures[len(figures)-1]
	if err != nil || last.Name != "ours at 100 ms beats alpha-beta, depth 6" || last.Value != 1 || last.Samples != 2 {
		t.Errorf("got %+v, %v", last, err)
	}
}
