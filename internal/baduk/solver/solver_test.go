package solver

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
)

// corner puts a diagram in the lower left of an open 19x19 board.
func corner(diagram string) baduk.Board {
	board, _ := baduk.NewBoard(19, 19)
	rows := strings.Split(strings.TrimSpace(diagram), "\n")
	for i, row := range rows {
		for x, symbol := range strings.Fields(row) {
			board.Set(baduk.Pt(x, len(rows)-1-i), baduk.Color(strings.Index(".XO", symbol)))
		}
	}
	return board
}

func at(vertices string) (points []baduk.Point) {
	for vertex := range strings.FieldsSeq(vertices) {
		p, _ := baduk.ParsePoint(vertex)
		points = append(points, p)
	}
	return points
}

func solve(t *testing.T, p Problem) *Solution {
	t.Helper()
	s, err := Solve(t.Context(), p, Options{Threads: 1, Nodes: 1_000_000})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const (
	straightThree = `
		O O O O O .
		X X X X O .
		. . . X O .`
	rectangularSix = `
		O O O O O
		X X X X O
		. . . X O
		. . . X O`
	lGroup = `
		. O . . . .
		. . . . . .
		. O O O O .
		. X X X O .
		. . . X O .
		. . . . . .`
)

// Textbook shapes, whose results do not come from this program.
var shapes = []struct {
	name, diagram string
	toMove        baduk.Color
	goal          Goal
	want          Verdict
	first         string // any of these
	settled       bool
}{
	{"straight three lives", straightThree, baduk.Black, Live, Verdict{Result: Alive}, "B1", false},
	{"straight three dies", straightThree, baduk.White, Kill, Verdict{Result: Dead}, "B1", false},
	{"straight four cannot be killed", `
		O O O O O O
		X X X X X O
		. . . . X O`, baduk.White, Kill, Verdict{Result: Alive}, "", true},
	{"square four cannot live", `
		O O O O
		X X X O
		. . X O
		. . X O`, baduk.Black, Live, Verdict{Result: Dead}, "", true},
	{"rectangular six dies with no outside liberty", rectangularSix, baduk.White, Kill,
		Verdict{Result: Dead}, "B2", false},
	{"rectangular six is ko with one", `
		O O O O O O
		X X X X O O
		. . . X . O
		. . . X O O`, baduk.White, Kill, Verdict{Result: Ko, KoFirst: baduk.White}, "B1", false},
	{"three stones in a straight five are seki", `
		O O O O O O O O O
		O X X X X X X X O
		O X . O . O . X O`, baduk.White, Kill, Verdict{Result: Seki}, "E1", false},
	{"bent four is dead", `
		O O O . . .
		X X O . . .
		. X O O O O
		O X X X X O
		O O . X O O`, baduk.White, Kill, Verdict{Result: Dead}, "A3 C1", true},
	{"the L group is dead", lGroup, baduk.Black, Live, Verdict{Result: Dead}, "", true},
	{"seven on the second line die to a hane", `
		. . O O O O O O O O O O O
		. . O O X X X X X X X O O
		. . . . . . . . . . . . .`, baduk.White, Kill, Verdict{Result: Dead}, "E1 L1", false},
	{"a race of two liberties each", `
		O O O . . .
		O X O X X X
		O X X O O X
		O . . O . X`, baduk.Black, Kill, Verdict{Result: Dead}, "E1", false},
	{"a link to a safe friend", `
		. . . . . . X .
		O O O O O . X .
		X X X X O X X .
		. X X X . X . .`, baduk.Black, Live, Verdict{Result: Alive}, "E1", false},
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("these proofs are too slow for -short")
	}
}

func TestShapes(t *testing.T) {
	skipIfShort(t)
	for _, c := range shapes {
		t.Run(c.name, func(t *testing.T) {
			s := solve(t, Problem{Board: corner(c.diagram), ToMove: c.toMove})
			first := len(s.Moves) == 0 && c.first == "" || len(s.Moves) > 0 && slices.Contains(at(c.first), s.Moves[0])
			if s.Verdict != c.want || s.Assumptions.Goal != c.goal || !first || s.Settled != c.settled {
				t.Errorf("want %v by %q, got\n%s", c.want, c.first, s.Describe())
			}
		})
	}
}

// turned returns a board mirrored and transposed into another corner, with the colours swapped.
func turned(b baduk.Board) (out baduk.Board, move func(baduk.Point) baduk.Point) {
	move = func(p baduk.Point) baduk.Point { x, y := p.XY(); return baduk.Pt(18-y, x) }
	out, _ = baduk.NewBoard(19, 19)
	for p := range b.Points() {
		if b.At(p) != baduk.Empty {
			out.Set(move(p), b.At(p).Other())
		}
	}
	return out, move
}

func TestAnyCornerAndColour(t *testing.T) {
	skipIfShort(t)
	for _, c := range shapes {
		original := corner(c.diagram)
		board, move := turned(original)
		s := solve(t, Problem{Board: board, ToMove: c.toMove.Other()})
		if s.Result != c.want.Result || c.first != "" && !slices.Contains(s.Moves, move(at(c.first)[0])) {
			t.Errorf("%s:\n%s", c.name, s.Describe())
		}
		if HeldOut(&board) != HeldOut(&original) {
			t.Errorf("%s changes sides of the split", c.name)
		}
	}
}

// Every line must be legal by the rules of package baduk, and Try must agree with it.
func TestVariationsOfRandomProblems(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(1, 2))
	results := map[Result]int{}
	for range 40 {
		p := Enclosed(rng, 6+rng.IntN(4))
		s := solve(t, p)
		results[s.Result]++
		var sent Assumptions
		data, _ := json.Marshal(s.Assumptions)
		if json.Unmarshal(data, &sent) != nil || !reflect.DeepEqual(sent, s.Assumptions) {
			t.Fatalf("assumptions change in JSON: %s", data)
		}
		for _, v := range s.Variations {
			g, _ := baduk.NewGame(baduk.Setup{Board: p.Board, First: p.ToMove})
			for _, move := range append([]baduk.Point{v.Move}, v.Line...) {
				if err := g.Play(baduk.Move{Color: g.ToMove(), Point: move}); err != nil {
					t.Fatalf("%v: %v in\n%s", p.Board, err, s.Describe())
				}
			}
			reply, err := Try(t.Context(), p, sent, []baduk.Point{v.Move}, Options{Threads: 1})
			if err != nil || reply.Verdict != v.Verdict && !s.Waits || len(s.Moves) > 0 && reply.Right != v.Right {
				t.Fatalf("%v: after %v, %+v, %v against\n%s", p.Board, v.Move, reply, err, s.Describe())
			}
		}
	}
	if len(results) < 2 || results[Unknown] > 0 {
		t.Errorf("results: %v", results)
	}
}

func TestTry(t *testing.T) {
	p := Problem{Board: corner(straightThree)}
	as := solve(t, p).Assumptions
	for moves, want := range map[string]Reply{
		"B1":  {Verdict{Result: Alive}, true, []baduk.Point{}},
		"Q16": {Verdict{Result: Dead}, false, at("B1")},
	} {
		if got, err := Try(t.Context(), p, as, at(moves), Options{}); err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: %+v, %v", moves, got, err)
		}
	}
	for moves, want := range map[string]error{
		"A2":    baduk.ErrOccupied,
		"B1 A1": baduk.ErrSuicide,
		"Z25":   baduk.ErrOffBoard,
	} {
		if _, err := Try(t.Context(), p, as, at(moves), Options{}); !errors.Is(err, want) {
			t.Errorf("%s: %v", moves, err)
		}
	}
	for _, bad := range []Assumptions{
		{},
		{Target: at("A2")},
		{Target: at("A1"), Region: at("A1")},
		{Target: at("A2"), Region: at("A2 Z25")},
	} {
		if _, err := Try(t.Context(), p, bad, nil, Options{}); err == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
}

func TestOutOfBudgetIsUnknown(t *testing.T) {
	p := Enclosed(rand.New(rand.NewPCG(1, 0)), 30)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for ctx, nodes := range map[context.Context]uint64{ended: 0, t.Context(): 1} {
		s, err := Solve(ctx, Problem{Board: corner(lGroup)}, Options{Nodes: nodes})
		if err != nil {
			t.Fatal(err)
		}
		guessed := s.Guess != nil && slices.Contains(s.Assumptions.Region, s.Guess.Move)
		if s.Result != Unknown || len(s.Moves) > 0 || !guessed {
			t.Errorf("%+v, %v", s, err)
		}
	}
	if s, _ := Solve(t.Context(), p, Options{Nodes: 1000, Threads: 1}); s.Nodes > 2000 {
		t.Errorf("%d nodes", s.Nodes)
	}
}

func TestThreadsAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for searched := 0; searched < 3; {
		p := Enclosed(rng, 13)
		one, _ := Solve(t.Context(), p, Options{Threads: 1, Nodes: 20_000, Brief: true})
		if one.Result == Unknown || one.MaybeSeki || one.Nodes < 8000 {
			continue
		}
		searched++
		if many, _ := Solve(t.Context(), p, Options{Threads: 4, MemoryMB: 13, Brief: true}); many.Result != one.Result {
			t.Errorf("%v: %v on one thread, %v on four", p.Board, one.Verdict, many.Verdict)
		}
	}
}

// A chain of any size fits, since the target needs only one cell.
func TestHugeTarget(t *testing.T) {
	wall := strings.Repeat("O ", 18) + "\n"
	body := strings.Repeat("X ", 17) + "O\n"
	s := solve(t, Problem{Board: corner(wall + strings.Repeat(body, 5) + ". . . " + body[6:]), ToMove: baduk.White})
	if s.Result != Dead || !slices.Equal(s.Moves, at("B1")) {
		t.Error(s.Describe())
	}
}

func TestBadProblems(t *testing.T) {
	board := corner(straightThree)
	for want, p := range map[string]Problem{
		"not a stone":           {Board: board, Target: at("A1")},
		"both colours":          {Board: board, Target: at("A2 A3")},
		"not on the board":      {Board: board, Region: at("Z25")},
		"does not fit the goal": {Board: board, Target: at("A2"), Goal: Kill},
		"the board is empty":    {Board: corner("")},
		"has no liberty":        {Board: corner("O .\nX O")},
		"no group":              {Board: corner(". . . X\n.\n.\n.")},
	} {
		if _, err := Solve(t.Context(), p, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
