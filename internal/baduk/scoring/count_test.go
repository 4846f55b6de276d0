package scoring

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
)

var evaluator = network.BuiltIn().NewEvaluator()

func diagram(t *testing.T, rules, text string) *baduk.Game {
	t.Helper()
	board, boardErr := baduk.ParseBoard(text)
	set, rulesErr := baduk.ParseRules(rules)
	g, err := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Rules: set})
	if err := errors.Join(boardErr, rulesErr, err); err != nil {
		t.Fatal(err)
	}
	return g
}

func passTwice(g *baduk.Game) *baduk.Game {
	g = g.Clone()
	for range 2 {
		_ = g.Play(baduk.Move{Color: g.ToMove()})
	}
	return g
}

func names(points []point) string {
	return strings.Trim(fmt.Sprint(slices.Sorted(slices.Values(points))), "[]")
}

const (
	// Once E5 and E4 are filled, White could cut at C5.
	cuttingPoint = `
		. . . X . O . .
		. . X O O O . .
		. . X X . O . .
		. . . X X O . .
		. . . X O O . .`
	bentFour = `
		X X . O X . . .
		X O O O X . . .
		. O X X X . . .
		O O X . . . . .
		X X X . . . . .`
	eyeAgainstEye = `
		. . . . X O . O .
		X X X X X O O O O
		O O O O O X X X O
		O . O O . X . X O`
	bigEyes = `
		. . . . . X O . . . . .
		X X X X X X O O O O O O
		O O O O O O X X X X X X
		O X X X . O X . O O O X
		O O O O O . X X X X X X`
)

func TestScores(t *testing.T) {
	for _, c := range []struct {
		name, rules, board, dead, seki string
		lead, afterPasses              float64
	}{
		{"a defence to come", "japanese", cuttingPoint, "", "", 12 - 10, 12 - 10},
		{"neutral points by area", "chinese", cuttingPoint, "", "", 21 - 19, 20 - 18},
		{"an odd neutral point by area", "chinese", `
			. X . O .
			. X O O .
			. X X O .
			. X O O .
			. X X O .`, "", "", 13 - 12, 0},
		{"the last ko", "japanese", `
			. . X O . .
			. . X O . .
			. . X O O .
			. X X X O .
			. X X O O .
			. X O . O .`, "", "", 9 - 8, 9 - 8},
		{"a last gap", "japanese", `
			. . . . . . .
			. . X X O . .
			. . X O O . .
			. X X O . . .
			. . X O O . .
			. . X X O . .
			. . X X O . .`, "", "", 14 - 15, 14 - 15},
		{"bent four", "japanese", bentFour, "A2 B2 B3 B4 C4 D4 D5", "", 28 + 7, 28 + 7},
		{"eye against eye", "japanese", eyeAgainstEye, "", "A1 C1 D1 F1 H1 A2 B2 C2 D2 E2 F2 G2 H2", 4 - 2, 4 - 2},
		{"eye against eye by area", "chinese", eyeAgainstEye, "",
			"A1 C1 D1 F1 H1 A2 B2 C2 D2 E2 F2 G2 H2", 16 - 19, 16 - 19},
		{"a seki in the corner", "japanese", `
			. . . . X O . .
			X X X X X O . .
			O O O O X O . .
			. O O O X O . .
			O O O O X O . .
			X X . O X O . .
			. X X O X O . .`, "", "B1 C1 D1 A2 B2 D2 A3 B3 C3 D3 B4 C4 D4 A5 B5 C5 D5", 4 - 14, 4 - 14},
	} {
		g := diagram(t, c.rules, c.board)
		for i, g := range []*baduk.Game{g, passTwice(g)} {
			dead, err := DeadStones(t.Context(), g, evaluator)
			if err != nil {
				t.Fatal(err)
			}
			r, err := Count(g, baduk.Black, dead)
			want := [...]float64{c.lead, c.afterPasses}[i]
			if err != nil || names(dead) != c.dead || names(r.Seki) != c.seki || r.Lead() != want {
				t.Errorf("%s, after %d passes: dead %q, seki %q, %v to %v after %v, %v; want a lead of %v",
					c.name, 2*i, names(dead), names(r.Seki), r.Black, r.White, r.Moves, err, want)
			}
		}
	}
}

// Black is a move ahead in a race, and must take the stones off once its own liberties are filled.
func TestARaceThatIsWonCostsItsMoves(t *testing.T) {
	g := diagram(t, "japanese", `
		. X . X X X X X X X O O O O O O O . .
		X X X X O O O O O O X X X X X X O O O
		X X X X . . . . . O X . . . . . O O .`)
	for _, m := range []baduk.Move{
		{Color: baduk.Black, Point: baduk.Pt(4, 0)},
		{Color: baduk.White, Point: baduk.Pt(15, 0)},
	} {
		if err := g.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	const eyes, captured = 2, 7
	r, err := Count(g, baduk.Black, []point{baduk.Pt(4, 1)})
	if err != nil || r.Black != eyes+2*captured || r.White != 3 {
		t.Errorf("got %v to %v after %v, %v", r.Black, r.White, r.Moves, err)
	}
}

func TestTaxes(t *testing.T) {
	g := diagram(t, "stone-scoring", strings.Repeat("...xo../", 6)+"...xo..")
	for _, g := range []*baduk.Game{g, passTwice(g)} {
		if r, err := Count(g, baduk.Black, nil); err != nil || r.Black != 28-2 || r.White != 21-2 {
			t.Errorf("got %v to %v, %v", r.Black, r.White, err)
		}
	}
}

// The stones inside the eyes may be called dead or not: either way they are no points.
func TestASekiWithBigEyesHasNoTerritory(t *testing.T) {
	g := diagram(t, "japanese", bigEyes)
	judged, err := DeadStones(t.Context(), g, evaluator)
	for _, dead := range [][]point{judged, nil, {baduk.Pt(1, 1), baduk.Pt(8, 1)}} {
		r, countErr := Count(g, baduk.Black, dead)
		inSeki := slices.Contains(r.Seki, baduk.Pt(0, 0)) && slices.Contains(r.Seki, baduk.Pt(11, 0))
		if err := errors.Join(err, countErr); err != nil || !inSeki || r.Black != 5 || r.White != 5 {
			t.Errorf("with %v dead: seki %v, %v to %v, %v", dead, r.Seki, r.Black, r.White, err)
		}
	}
}

func TestAJudgeCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := DeadStones(ctx, diagram(t, "japanese", bentFour), evaluator); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Whatever the board and whichever stones are called dead, the moves left to play are
// legal, they take no living stone, and no more points are counted than there are.
func TestAnyPositionIsCounted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 150 {
		board, _ := baduk.NewBoard(2+random.IntN(7), 2+random.IntN(7))
		points := slices.Collect(board.Points())
		rules := baduk.Rules{Scoring: baduk.Scoring(i % 2)}
		g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Rules: rules})
		for range random.IntN(2 * len(points)) {
			_ = g.Play(baduk.Move{Color: g.ToMove(), Point: points[random.IntN(len(points))]})
		}
		board = g.Board()
		var dead []point
		for _, p := range points {
			if board.At(p) != baduk.Empty && random.IntN(12) == 0 {
				dead = append(dead, board.Chain(p)...)
			}
		}
		r, err := Count(g, g.ToMove(), dead)
		if err != nil || i%2 == int(baduk.Area) && r.Black+r.White > float64(len(points)) {
			t.Fatalf("%v less %v: %v to %v, %v", board, dead, r.Black, r.White, err)
		}
		played, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black})
		for _, m := range r.Moves {
			err = errors.Join(err, played.Play(m))
		}
		end := played.Board()
		taken := func(p point) bool {
			return board.At(p) != baduk.Empty && end.At(p) != board.At(p) && !slices.Contains(dead, p)
		}
		if err != nil || slices.ContainsFunc(points, taken) {
			t.Fatalf("%v less %v: %v gives %v, %v", board, dead, r.Moves, end, err)
		}
	}
}
