package mate

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/minishogi"
)

// exhaust lists every position that checks can reach, and finds the plies to mate from
// those that have one, by working back from the mates. It knows of no repetition but the
// game's fourth occurrences, and shares nothing with the solver.
func exhaust(g *minishogi.Game) (all []minishogi.Position, plies map[uint64]int) {
	root, stood := *g.Position(), map[uint64]int{}
	for past := g.Clone(); past.Undo(); {
		stood[past.Position().Key()]++
	}
	all, plies = []minishogi.Position{root}, map[uint64]int{}
	parents, waiting := map[uint64][]uint64{root.Key(): nil}, map[uint64]int{}
	var mated []uint64
	for i := 0; i < len(all); i++ {
		p := all[i]
		attacking, moves := p.ToMove() == root.ToMove(), p.LegalMoves(nil)
		waiting[p.Key()] = 1
		if !attacking {
			waiting[p.Key()] = len(moves)
			if len(moves) == 0 {
				mated, plies[p.Key()] = append(mated, p.Key()), 0
			}
		}
		for _, m := range moves {
			if next := after(p, m); (!attacking || next.InCheck()) && stood[next.Key()] < 3 {
				if _, seen := parents[next.Key()]; !seen {
					all = append(all, next)
				}
				parents[next.Key()] = append(parents[next.Key()], p.Key())
			}
		}
	}
	for ; len(mated) > 0; mated = mated[1:] {
		for _, parent := range parents[mated[0]] {
			waiting[parent]--
			if waiting[parent] == 0 {
				mated, plies[parent] = append(mated, parent), plies[mated[0]]+1
			}
		}
	}
	return all, plies
}

// wantExact compares a solver with exhaust, along the whole line, and returns what it found.
func wantExact(t *testing.T, s *Solver, g *minishogi.Game, plies map[uint64]int) Solution {
	t.Helper()
	p := *g.Position()
	found := s.Solve(t.Context(), g, 0)
	want, mates := plies[p.Key()]
	if found.Result != resultFor(mates) || len(found.Line) != want {
		t.Fatalf("%v after %v: got %+v, want %d plies", p, g.Moves(), found, want)
	}
	for i, m := range found.Line {
		p.MakeLegal(m)
		if plies[p.Key()] != want-i-1 {
			t.Fatalf("%v: move %d of %v is not the best", g.Position(), i+1, found.Line)
		}
	}
	if mates {
		wantMating(t, g, found.Line)
	}
	return found
}

var large = flag.Bool("large", false,
	"also compare the hidden mates' endings with exhaustive search, which takes half a minute")

// endings have so few pieces that all their positions can be listed, and are full of cycles.
var endings = []string{
	"4k/5/5/+R4/1+B3 b - 1", "4k/5/5/+R4/K4 b - 1", "4k/5/5/5/5 b RP 1", "K4/5/5/5/4+r w g 1",
}

// hidden has mates that a repetition at first hides, with the plies that exhaust gives.
var hidden = map[string]int{"1+BRK1/5/5/5/3k1 b - 1": 21, "+R4/+P4/5/+B4/2k2 b - 1": 23}

func TestAFalseEscapeIsFoundOut(t *testing.T) {
	for sfen, plies := range hidden {
		s, g := New(0), start(t, sfen, "")
		found := s.Solve(t.Context(), g, 0)
		if found.Result != Mate || len(found.Line) != plies || s.round < 2 {
			t.Fatalf("%s: got %+v in round %d", sfen, found, s.round)
		}
		wantMating(t, g, found.Line)
	}
}

func TestAgainstExhaustiveSearch(t *testing.T) {
	random, s, counts := rand.New(rand.NewPCG(1, 8)), New(0), map[string]int{}
	if *large {
		endings = slices.AppendSeq(endings, maps.Keys(hidden))
	}
	for n, sfen := range endings {
		if testing.Short() && n > 0 {
			break
		}
		all, plies := exhaust(start(t, sfen, ""))
		for i := range 200 {
			g := minishogi.NewGame(all[min(i, 1)*random.IntN(len(all))])
			// Roots share a table for a while, and some tables are too small.
			if i%3 == 0 {
				s.table = newTable(256 << 10 << (4 - i%2*4))
			}
			if g.Position().ToMove() == all[0].ToMove() {
				found := wantExact(t, s, g, plies)
				counts[string(found.Result)]++
			} else {
				wantDefence(t, s, g, plies)
			}
		}
	}
	t.Log(counts)
	if !testing.Short() && min(counts["mate"], counts["none"]) == 0 {
		t.Error("the positions are too much alike")
	}
}

func wantDefence(t *testing.T, s *Solver, g *minishogi.Game, plies map[uint64]int) {
	t.Helper()
	p := *g.Position()
	found := s.Defend(t.Context(), g, 0)
	want, mates := plies[p.Key()]
	if found.Result != resultFor(mates) || mates && len(found.Line) != want {
		t.Fatalf("%v: got %+v, want %d plies", p, found, want)
	}
	if found.Result == None {
		escaped := after(p, found.Line[0])
		if _, mates := plies[escaped.Key()]; mates {
			t.Fatalf("%v: %v does not escape", p, found.Line)
		}
	}
}

// TestHistory plays the first two moves of a mate and takes them back, until to play
// them again would end the game.
func TestHistory(t *testing.T) {
	s, tried := New(0), 0
	all, _ := exhaust(start(t, endings[0], ""))
	for _, p := range all {
		if p.ToMove() != minishogi.Sente {
			continue
		}
		fresh := s.Solve(t.Context(), minishogi.NewGame(p), 0)
		if len(fresh.Line) < 3 {
			continue
		}
		cycle := fresh.Line[:2:2]
		for _, m := range fresh.Line[:2] {
			back, _ := minishogi.ParseMove(m.To().String() + m.From().String())
			cycle = append(cycle, back)
		}
		g, legal := minishogi.NewGame(after(p, cycle[0])), true
		for _, m := range slices.Repeat(cycle, 3)[1:] {
			legal = legal && g.Play(m) == nil
		}
		if !legal || g.Position().Key() != p.Key() {
			continue
		}
		_, plies := exhaust(g)
		if found := wantExact(t, s, g, plies); slices.Equal(found.Line, fresh.Line) {
			t.Fatalf("%v: %v runs into a repetition", p, found.Line)
		}
		tried++
		if tried == 3 {
			return
		}
	}
	t.Fatal("too few mates can be repeated")
}
