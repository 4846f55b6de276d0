package paper

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/minishogi"
)

func sample(t *testing.T, seed uint64, share float64) *minishogi.Game {
	g, err := Sample(t.Context(), rand.New(rand.NewPCG(seed, 0)), share)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func search(t *testing.T, uses Techniques, g *minishogi.Game, depth int) Result {
	found, err := New(uses).Search(t.Context(), g, depth)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestWithNoTechniqueItIsMinimax(t *testing.T) {
	start := minishogi.Start()
	want := Counts{Expanded: 1 + start.Perft(1) + start.Perft(2)}
	want.Nodes = want.Expanded - 1 + start.Perft(3)
	if got := search(t, 0, minishogi.NewGame(start), 3).Counts; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// At depth 3 no position recurs at two depths, so not even the table may change a score.
func TestOnlyQuiescenceChangesTheScore(t *testing.T) {
	for i, share := range []float64{0.2, 0.6, 0.95} {
		g := sample(t, uint64(i), share)
		want := [2]int{search(t, 0, g, 3).Score, search(t, Quiescence, g, 3).Score}
		for uses := Techniques(i); uses <= All; uses += 3 {
			if uses&AlphaBeta == 0 && uses != All&^AlphaBeta {
				continue
			}
			found := search(t, uses, g, 3)
			if found.Score != want[uses/Quiescence%2] || !g.Position().IsLegal(found.Move) {
				t.Errorf("%v with %07b: got %+v, want %v", g.Position(), uses, found, want)
			}
		}
	}
}

func TestTechniquesSaveWork(t *testing.T) {
	g := sample(t, 4, 0.4)
	all := search(t, All, g, 6)
	for _, without := range []Techniques{Table, Ordering, PVS | Aspiration} {
		found := search(t, All&^without, g, 6)
		if found.Nodes+found.Quiescent <= all.Nodes+all.Quiescent || (found.Researched == 0) != (without&PVS != 0) {
			t.Errorf("without %07b: %+v against %+v", without, found, all)
		}
	}
}

func TestMateAndCancellation(t *testing.T) {
	p, _ := minishogi.ParseSFEN("r4/1b1kp/1G3/P4/K3S b RGSb 1")
	if found := search(t, All, minishogi.NewGame(p), 4); found.Score != win-3 {
		t.Errorf("a mate in 3 gave %+v", found)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(All).Search(ctx, minishogi.NewGame(p), 32); err == nil {
		t.Error("a cancelled search did not fail")
	}
}
