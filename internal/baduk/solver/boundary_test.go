package solver

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// laddered reports whether ataris capture a black chain on the whole board. It knows
// only the rules of package baduk, and gives up on any line in which Black can capture.
func laddered(board baduk.Board, stone baduk.Point, turn baduk.Color) bool {
	free := grid.Liberties(&board, stone)
	if turn == baduk.White && len(free) == 1 {
		return true
	}
	capturable := func(p baduk.Point) bool { return board.At(p) == baduk.White && len(grid.Liberties(&board, p)) == 1 }
	beside := grid.Border(&board, board.Chain(stone), grid.Orthogonal)
	if turn == baduk.Black && (len(free) > 1 || slices.ContainsFunc(beside, capturable)) {
		return false
	}
	return len(free) <= 2 && slices.ContainsFunc(free, func(p baduk.Point) bool {
		g, _ := baduk.NewGame(baduk.Setup{Board: board, First: turn})
		if g.Play(baduk.Move{Color: turn, Point: p}) != nil {
			return turn == baduk.Black
		}
		return laddered(g.Board(), stone, turn.Other())
	})
}

const ladder = `
	. . . . . . .
	. . . . O . .
	. . O X . . .
	. . . O . . .
	. . . . . . .
	. . . . . . .`

func TestNoLadderedChainIsAlive(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(8, 9))
	for found := 0; found < *games; {
		board, _ := baduk.NewBoard(19, 19)
		g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black})
		x, y := 1+rng.IntN(8), 1+rng.IntN(8)
		for range 4 + rng.IntN(10) {
			g.Play(baduk.Move{Color: g.ToMove(), Point: baduk.Pt(x+rng.IntN(4), y+rng.IntN(4))})
		}
		p := Problem{Board: g.Board(), ToMove: g.ToMove(), Target: []baduk.Point{baduk.Pt(x+1, y+1)}}
		if p.Board.At(p.Target[0]) != baduk.Black || !laddered(p.Board, p.Target[0], p.ToMove) {
			continue
		}
		found++
		s, err := Solve(t.Context(), p, Options{Threads: 1, Nodes: 5000, Brief: true})
		if err != nil || s.Result == Alive || s.Result == Seki {
			t.Errorf("%v: %v\n%s", p.Board, err, s.Describe())
		}
	}
}

func TestARegionGrowsWhereAProofMeetsIt(t *testing.T) {
	p := Problem{Board: corner(ladder), ToMove: baduk.White, Target: at("D4")}
	interpretations, _ := p.interpretations(nil)
	first := interpretations[0].Region
	exit := first.Layout.Exits[0]
	grown, fits := first.Grown(first.Cell(exit).Bit())
	otherExit := first.Layout.Exits[len(first.Layout.Exits)-1]
	if !fits || slices.Contains(grown.Layout.Exits, exit) || !slices.Contains(grown.Layout.Exits, otherExit) {
		t.Errorf("the exits %v became %v", first.Layout.Exits, grown.Layout.Exits)
	}
}

// In the centre, stones far away decide this ladder, so no region can.
func TestALongLadderIsOnlyGuessed(t *testing.T) {
	skipIfShort(t)
	centre := strings.ReplaceAll(ladder, "\t", strings.Repeat(". ", 6)) + strings.Repeat("\n.", 6)
	for _, breaker := range []bool{false, true} {
		p := Problem{Board: corner(centre), ToMove: baduk.White, Target: at("K10")}
		if breaker {
			p.Board.Set(at("D16")[0], baduk.Black)
			p.Board.Set(at("Q4")[0], baduk.Black)
		}
		s, _ := Solve(t.Context(), p, Options{Threads: 1, Nodes: 30_000})
		if s.Result != Unknown || s.Guess == nil {
			t.Errorf("with a breaker %v:\n%s", breaker, s.Describe())
		}
	}
}

const leaky = `
	O O O O O . . .
	O X X X X . . .
	O O O O O O . .
	O O O O O O . .
	O O O O O O . .`

func TestAnEscapeIsSaidToBeOne(t *testing.T) {
	skipIfShort(t)
	p := Problem{Board: corner(leaky), ToMove: baduk.White, Target: at("B4")}
	s := solve(t, p)
	if s.Result != Dead || !slices.Contains(s.Moves, at("F4")[0]) {
		t.Fatal(s.Describe())
	}
	reply, err := Try(t.Context(), p, s.Assumptions, at("Q16"), Options{Threads: 1, Nodes: 200_000})
	if err != nil || reply.Verdict != escapes || reply.Right || len(reply.Line) == 0 {
		t.Errorf("%+v, %v", reply, err)
	}
	// The boundary of a region that the user drew is taken as it is.
	p.ToMove, p.Region = baduk.Black, at("B4 C4 D4 E4 F4")
	if s := solve(t, p); s.Result != Alive {
		t.Error(s.Describe())
	}
}

func TestAWallBetweenTwoEnemiesIsNotSafe(t *testing.T) {
	p := Problem{Target: at("A3"), Board: corner(`
		O O O . . . . . .
		O O O X X X X X .
		X X X O O O X . .
		. . X O . . . . .
		. . X O . . . . .`)}
	interpretations, _ := p.interpretations(nil)
	wary := interpretations[0].WorstCase[localboard.Attacker]
	if boundary := wary.CellsAt(at("F1 G1 F2 G2")); boundary == 0 || boundary&wary.Anchor[localboard.Attacker] != 0 {
		t.Error("the wall is safe once it runs along the side")
	}
	s, err := Solve(t.Context(), p, Options{Threads: 1, Nodes: 1000})
	if err != nil || !slices.Contains(s.Assumptions.Region, at("D2")[0]) || s.Result == Dead {
		t.Errorf("%v\n%s", err, s.Describe())
	}
}

// White's three stones may link to the one at F2, but that is itself shut in by Black.
func TestAStoneThatIsShutInIsNotSafe(t *testing.T) {
	p := Problem{Target: at("B3"), Board: corner(`
		O O O . . . . . . . .
		. X O X X X X X X X X
		X X O X X X X X X X X
		. X X O . . . O O O X
		. . X O . O . O X X X
		. . X O . . . . . . .`)}
	interpretations, _ := p.interpretations(nil)
	first := interpretations[0]
	if first.Cell(at("F2")[0]) == localboard.Pass && !first.KillUnprovable {
		t.Errorf("a kill may rest on F2, which is outside %v", first.Layout.Region)
	}
}

// A hane on the first line may be captured from behind, so a kill must not rest on one at the end of a region.
func TestOnlyTheWallProtectsTheAttackerOnTheFirstLine(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 9))
	for range *games {
		p := Enclosed(rng, 8+rng.IntN(6))
		p.Region = nil
		for q := range p.Board.Points() {
			if x, y := q.XY(); (x == 0 || y == 0) && !slices.Contains(p.Target, q) {
				p.Board.Set(q, baduk.Empty)
			}
		}
		interpretations, err := p.interpretations(nil)
		if err != nil {
			t.Fatal(err)
		}
		lb := interpretations[0].WorstCase[localboard.Attacker]
		isWall := func(q baduk.Point) bool { return p.Board.At(q) == lb.Colors[localboard.Attacker] }
		for _, q := range lb.Points(lb.Anchor[localboard.Attacker]) {
			x, y := q.XY()
			around := grid.Adjacent(&p.Board, q, grid.Orthogonal)
			if y == 0 && lb.Cell(baduk.Pt(x, 1)) != localboard.Pass && !slices.ContainsFunc(around, isWall) {
				t.Errorf("%v: a stone at %v is taken to be safe", p.Board, q)
			}
		}
	}
}
