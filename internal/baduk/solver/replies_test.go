package solver

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
)

var games = flag.Int("games", 20, "problems to play out against their proofs")

// Positions too large for brute force are played out. The loser may make any legal move,
// also one that the proof pruned, and a fresh table must then find the win again.
// The winner makes any winning move, so that odd shapes reach the static rules.
func TestWinsSurviveAnyReply(t *testing.T) {
	skipIfShort(t)
	checked := 0
	for seed := range uint64(*games) {
		rng := rand.New(rand.NewPCG(seed, 7))
		p := Enclosed(rng, 10+rng.IntN(4))
		if seed%4 == 0 {
			p = Problem{Board: corner(shapes[rng.IntN(len(shapes))].diagram)}
		}
		interpretations, _ := p.interpretations(nil)
		lb := interpretations[0].WorstCase[seed%2]
		b := newBudget(t.Context(), Options{Threads: 1})
		t.Cleanup(b.close)
		now := lb.Start(localboard.Side(rng.IntN(2))).At(localboard.Objective(rng.IntN(int(localboard.Objectives))))
		winner := now.Turn
		if !b.newSolver(region.AsGiven(lb), now).prove(now.Turn, now, unbounded).Wins {
			winner = winner.Other()
		}
		for ply := 0; ply < 30 && now.Target != 0; ply++ {
			s := b.newSolver(region.AsGiven(lb), now)
			var good []localboard.Position
			for _, i := range rng.Perm(localboard.MaxCells + 1) {
				var next localboard.Position
				if c := localboard.Cell(i); c != localboard.Pass && !lb.Empty(&now).Has(c) || !lb.Play(&now, c, &next) {
					continue
				}
				answer := s.prove(now.Turn, next, unbounded)
				checked++
				if answer.Wins == (next.Turn == winner) {
					good = append(good, next)
				} else if now.Turn != winner {
					move := lb.Point(localboard.Cell(i))
					t.Fatalf("seed %d, %v: %v refutes the proof of %+v", seed, p.Board, move, now)
				}
				if now.Turn == winner && len(good) > 0 {
					break
				}
			}
			if len(good) == 0 {
				t.Fatalf("seed %d, %v: no move wins %+v", seed, p.Board, now)
			}
			now = good[0]
		}
		if now.Target == 0 && winner == localboard.Defender {
			t.Fatalf("seed %d, %v: the living target is captured", seed, p.Board)
		}
	}
	t.Logf("%d moves checked", checked)
}
