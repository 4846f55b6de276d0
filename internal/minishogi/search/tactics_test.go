package search

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/policy"
	"github.com/kishi/kishi/minishogi"
)

// randomNodes yields the positions of random games, as the root of a worker.
func randomNodes(games int) iter.Seq2[*worker, *node] {
	return func(yield func(*worker, *node) bool) {
		w := &worker{Params: DefaultParams, policy: policy.NewEvaluator(policy.Default())}
		rng := rand.New(rand.NewPCG(3, 4))
		for range games {
			w.game = minishogi.NewGame(minishogi.Start())
			for range 80 {
				moves := w.game.Position().LegalMoves(nil)
				if len(moves) == 0 {
					break
				}
				n := w.enterNode(0)
				n.computeControl()
				if !yield(w, n) {
					return
				}
				w.game.MakeLegal(moves[rng.IntN(len(moves))])
			}
		}
	}
}

func TestMateInOneIsSoundAndFindsMost(t *testing.T) {
	exist, found := 0, 0
	for w, n := range randomNodes(400) {
		if n.position.InCheck() {
			continue
		}
		mates := slices.DeleteFunc(n.position.LegalMoves(nil), func(m minishogi.Move) bool {
			w.game.MakeLegal(m)
			defer w.game.Undo()
			_, ending := w.game.Result()
			return ending != minishogi.Checkmate
		})
		exist += min(len(mates), 1)
		if m := w.mateInOne(n.position, &n.control); m != minishogi.NoMove {
			found++
			if !slices.Contains(mates, m) {
				t.Fatalf("%s: %v is no mate", n.position.String(), m)
			}
		}
	}
	if exist < 500 || found < exist*3/4 {
		t.Errorf("it found %d of %d", found, exist)
	}
}

func TestThePickerYieldsEachLegalMoveOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for w, n := range randomNodes(40) {
		legal := n.position.LegalMoves(nil)
		// The table and the killer may hold anything.
		choices := []minishogi.Move{legal[0], legal[rng.IntN(len(legal))], minishogi.Move(rng.IntN(2048))}
		n.killer = choices[rng.IntN(3)]
		n.initPicker(choices[rng.IntN(3)], false)
		var picked []minishogi.Move
		for m := w.nextMove(n); m != minishogi.NoMove; m = w.nextMove(n) {
			picked = append(picked, m)
		}
		slices.Sort(legal)
		slices.Sort(picked)
		if !slices.Equal(picked, legal) {
			t.Fatalf("%s: picked %v of %v", n.position.String(), picked, legal)
		}
	}
}

func TestStaticExchangeEvaluation(t *testing.T) {
	const pawn, silver, gold, rook = 220, 790, 940, 1200
	for _, c := range []struct {
		name, sfen, move string
		want             score
	}{
		{"a free pawn", "4k/2p2/5/5/K1R2 b - 1", "3e3b", pawn},
		{"a guarded pawn", "2g1k/2p2/5/5/K1R2 b - 1", "3e3b", pawn - rook},
		{"a rook behind the silver", "2g1k/2p2/2S2/5/K1R2 b - 1", "3c3b", pawn - silver + gold},
		{"the king cannot take a guarded piece", "4k/5/4P/5/K4 b G 1", "G*1b", 0},
		{"the king takes a lone one", "4k/5/5/5/K4 b G 1", "G*1b", -gold},
		{"a promotion", "4k/P4/5/5/K4 b - 1", "5b5a+", 500 - pawn},
	} {
		p, _ := minishogi.ParseSFEN(c.sfen)
		m, _ := minishogi.ParseMove(c.move)
		var control nnue.Control
		control.Set(&p)
		// A side may decline to take, so the mover never gets more than its own move won.
		want := min(c.want, materialGain(&p, m))
		if !seeAtLeast(&p, &control, m, want) || seeAtLeast(&p, &control, m, want+1) {
			t.Errorf("%s: %s in %s does not win exactly %d", c.name, c.move, c.sfen, want)
		}
	}
}
