package paper

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/wudao"
)

func TestBothSearchesFindTheSame(t *testing.T) {
	start, _ := wudao.Start(wudao.MaxSize, wudao.Black)
	for g, ply := wudao.NewGame(start), uint64(0); !g.Over(); ply++ {
		wide := BreadthFirst(g, 3, Material, rand.New(rand.NewPCG(ply, 0)))
		deep := AlphaBeta(g, 3, Material, rand.New(rand.NewPCG(ply, 0)))
		fullTree := g.Perft(1) + g.Perft(2) + g.Perft(3)
		if wide.Move != deep.Move || wide.Value != deep.Value || wide.Nodes != fullTree || deep.Nodes > wide.Nodes {
			t.Fatalf("%v: %+v and %+v", g.Position(), wide, deep)
		}
		g.MakeLegal(wide.Move)
	}
}
