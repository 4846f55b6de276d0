package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
)

const (
	// Each side has two liberties.
	evenRace = `
		O O O . . .
		O X O X X X
		O X X O O X
		O . . O . X`
	// White's stone at D4 cuts, and a net at E5 catches it.
	net = `
		. . . . . . .
		. . . . . . .
		. . X . . . .
		. . X O . . .
		O O O X X . .
		. . . . . . .
		. . . . . . .`
	// Black's two groups are a point apart on the first line.
	gap = `
		O O O O O O O O
		X X X O O X X X
		X X X X . X X X`
)

// Textbook fights, whose results do not come from this program.
var fights = []struct {
	diagram, target string
	toMove          baduk.Color
	goal            Goal
	want            Verdict
	first           string
	claim           checker.Goal
}{
	{evenRace, "B2 D2", baduk.Black, Race, Verdict{Result: WinsRace}, "E1", checker.Race},
	{evenRace, "D2", baduk.White, Race, Verdict{Result: WinsRace}, "B1", checker.Race},
	{net, "D4", baduk.Black, Capture, Verdict{Result: Dead}, "E5", checker.Capture},
	{net, "D4", baduk.White, Escape, escapes, "E4", checker.Live},
	{gap, "A1 H1", baduk.Black, Connect, Verdict{Result: Connected}, "E1", checker.Connect},
	{gap, "A1 H1", baduk.White, Cut, Verdict{Result: Separated}, "E1", checker.Cut},
}

func TestGoalsBesideLife(t *testing.T) {
	skipIfShort(t)
	for _, c := range fights {
		p := Problem{Board: corner(c.diagram), ToMove: c.toMove, Target: at(c.target), Goal: c.goal}
		s := solve(t, p)
		if s.Verdict != c.want || s.Assumptions.Goal != c.goal || !slices.Contains(s.Moves, at(c.first)[0]) {
			t.Errorf("want %v by %s, got\n%s", c.want, c.first, s.Describe())
			continue
		}
		if proved := certify(t, p).Proved[0]; proved.Goal != c.claim {
			t.Errorf("%s is certified as %s", c.goal, proved.Goal)
		}
		reply, err := Try(t.Context(), p, s.Assumptions, at("Q16"), Options{Threads: 1, Nodes: 300_000})
		if err != nil || reply.Right {
			t.Errorf("%s: playing elsewhere gave %+v, %v", c.goal, reply, err)
		}
	}
}

func TestAGoalIsNotReachedByAccident(t *testing.T) {
	for name, c := range map[string]struct {
		Problem
		want Result
	}{
		"a snapback wins no race": {Problem{Goal: Race, Target: at("A2 A1"), Board: corner(`
			O O O O
			X X X O
			O . X O`)}, Dead},
		"another friend may lead on": {Problem{Goal: Connect, Target: at("A1 H1"), Region: at("C1 C2"), Board: corner(`
			O O O O O O O O
			X X . X X . X X
			X X . X X . X X`)}, Unknown},
		"a weak stone lowers no bar": {Problem{ToMove: baduk.White, Goal: Capture, Target: at("B1 D2"), Board: corner(`
			. . O O O O O O O
			O O O X X X X X O
			. X O . . . . . O`)}, Dead},
	} {
		if s := solve(t, c.Problem); s.Result != c.want {
			t.Errorf("%s:\n%s", name, s.Describe())
		}
	}
	alone := Problem{Board: corner(". . . X\n.\n.\n."), Goal: Connect, Target: at("D4")}
	if s, err := Solve(t.Context(), alone, Options{Nodes: 1000}); err == nil {
		t.Errorf("a stone with no friend:\n%s", s.Describe())
	}
}

func TestCertificatesOfRandomFights(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(2, 7))
	results := map[Result]int{}
	for i := range 3 * *games {
		p := Enclosed(rng, 5+rng.IntN(4))
		p.Goal = []Goal{Race, Connect, Escape}[i%3]
		p.ToMove = p.Board.At(p.Target[0])
		others := slices.DeleteFunc(slices.Clone(p.Region), func(q baduk.Point) bool {
			fits := (p.Board.At(q) == p.ToMove) == (p.Goal == Connect)
			return p.Board.At(q) == baduk.Empty || slices.Contains(p.Target, q) || !fits
		})
		if p.Goal != Escape {
			if len(others) == 0 || len(p.Board.Chain(others[0])) > 5 {
				continue
			}
			p.Target = append(p.Target, others[0])
		}
		results[solve(t, p).Result]++
		certify(t, p)
	}
	if results[WinsRace] == 0 || results[Connected] == 0 || results[Separated] == 0 || results[Dead] == 0 {
		t.Errorf("results: %v", results)
	}
}

func TestAProofSaysWhatItRestsOn(t *testing.T) {
	life := solve(t, Problem{Board: corner(straightThree)})
	if !life.IsUnconditional() || !slices.Contains(life.Basis.Zone, at("B1")[0]) {
		t.Errorf("two eyes rest on %+v", life.Basis)
	}
	seki := solve(t, Problem{Target: at("A2"), Board: corner("O O O O O O O\nX X X X X X O\n. O O O . X O")})
	if seki.Result != Seki || seki.IsUnconditional() {
		t.Error(seki.Describe())
	}
	death := solve(t, Problem{Board: corner(straightThree), ToMove: baduk.White}).Basis
	if !slices.Contains(death.Safe, at("A3")[0]) {
		t.Errorf("a capture rests on %+v", death)
	}
}

// A life that needs nothing must hold with any stones outside its zone.
func TestNothingOutsideAZoneMatters(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(3, 7))
	solve := func(p Problem) *Solution {
		s, _ := Solve(t.Context(), p, Options{Threads: 1, MemoryMB: 4, Brief: true})
		return s
	}
	for checked := 0; checked < *games; {
		p := Enclosed(rng, 7+rng.IntN(4))
		s := solve(p)
		if s.Verdict != (Verdict{Result: Alive}) || !s.IsUnconditional() {
			continue
		}
		for _, point := range p.Region {
			if !slices.Contains(s.Basis.Zone, point) {
				p.Board.Set(point, baduk.Color(rng.IntN(3)))
			}
		}
		p.Target = slices.DeleteFunc(p.Target, func(q baduk.Point) bool { return !slices.Contains(s.Basis.Zone, q) })
		if _, err := baduk.NewGame(baduk.Setup{Board: p.Board, First: p.ToMove}); err != nil {
			continue
		}
		checked++
		if changed := solve(p); changed.Result != Alive {
			t.Errorf("%v is %v, against\n%s", p.Board, changed.Verdict, s.Describe())
		}
	}
}
