package solver_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

func problem(t *testing.T, text string, moves *int) solver.Problem {
	t.Helper()
	r, err := record.Reader{Games: []game.Game{gogame.Game{}}}.First([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	p, err := solver.FromRecord(r, moves)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

const three = "(;SZ[9]AB[ah:dh][di]AW[ag:eg][eh][ei]"

func TestFromRecord(t *testing.T) {
	for _, c := range []struct {
		text  string
		moves *int
		want  string // to move, stones, ko, target, region
	}{
		{three + ")", nil, "empty 12 pass [] []"},
		{three + "PL[W]C[Black to play])", nil, "white 12 pass [] []"},
		{three + ";W[bi];B[ai])", nil, "white 12 pass [] []"},
		{three + ";W[bi];B[ai])", new(1), "black 13 pass [] []"},
		{three + "C[White to kill. Black to move would live.])", nil, "white 12 pass [] []"},
		{three + "GN[白先黑死])", nil, "white 12 pass [] []"},
		{three + "MA[ah])", nil, "empty 12 pass [A2] []"},
		{three + "MA[ai:ci]TR[ah])", nil, "empty 12 pass [A2] [A1 B1 C1]"},
		{"(;SZ[9];AB[ah:dh][di]AW[ag:eg][eh][ei]MA[ah];W[bi])", nil, "white 12 pass [A2] []"},
		{"(;SZ[9];B[ah];W[bh];B[bi];W[ci];B[ee];W[ai])", nil, "black 5 B1 [] []"},
		{"(;SZ[9]HA[2]AB[cc][gg];W[ee];B[ed]MA[ee])", nil, "white 4 pass [E5] []"},
	} {
		p := problem(t, c.text, c.moves)
		stones := strings.Count(p.Board.String(), "x") + strings.Count(p.Board.String(), "o")
		if got := fmt.Sprint(p.ToMove, stones, p.Ko, p.Target, p.Region); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

// A solution tree is itself a problem, with the same answer and nothing left to infer.
func TestTreeReadsBack(t *testing.T) {
	p := problem(t, three+"PL[W])", nil)
	first, _ := solver.Solve(t.Context(), p, solver.Options{})
	tree, err := first.Record(gogame.Game{}, p.Board)
	if err != nil {
		t.Fatal(err)
	}
	for fault := range tree.Faults() {
		t.Error(fault)
	}
	again, err := solver.Solve(t.Context(), problem(t, tree.SGF(), nil), solver.Options{})
	if err != nil || again.Summary() != "white to kill: dead: B1" || len(again.Assumptions.Inferred) > 0 {
		t.Errorf("%+v, %v from\n%s", again, err, tree.SGF())
	}
}

func TestTreeKeepsItsGoal(t *testing.T) {
	const (
		net = "(;SZ[19]AB[cn][co][dp][ep]AW[do][ap:cp]"
		gap = "(;SZ[19]AW[aq:hq][dr][er]AB[ar:cr][fr:hr][as:ds][fs:hs]"
	)
	for _, c := range []struct {
		text           string
		goal, opposite solver.Goal
	}{
		{net + "PL[B]TR[do]GOAL[capture])", solver.Capture, solver.Escape},
		{gap + "PL[B]TR[as]SQ[hs]GOAL[connect])", solver.Connect, solver.Cut},
	} {
		p := problem(t, c.text, nil)
		options := solver.Options{Threads: 1, Nodes: 200_000}
		first, err := solver.Solve(t.Context(), p, options)
		if err != nil || first.Assumptions.Goal != c.goal || first.Result == solver.Unknown {
			t.Fatalf("%s: %+v, %v", c.text, first, err)
		}
		tree, _ := first.Record(gogame.Game{}, p.Board)
		back := problem(t, tree.SGF(), nil)
		again, err := solver.Solve(t.Context(), back, options)
		if err != nil || again.Assumptions.Goal != c.goal || again.Verdict != first.Verdict {
			t.Errorf("%+v, %v from\n%s", again, err, tree.SGF())
		}
		if goal := back.With(solver.Problem{ToMove: baduk.White}).Goal; goal != c.opposite {
			t.Errorf("White's goal is %q", goal)
		}
	}
}
