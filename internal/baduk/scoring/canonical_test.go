package scoring

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/sgf"
)

// verdict is all that must not depend on how a game is turned or coloured.
type verdict struct {
	dead, seki   string
	black, white float64 // without komi
}

// judgeTurned judges and counts an image of a game, and returns the result on the game's own board.
func judgeTurned(t *testing.T, g *baduk.Game, image int) verdict {
	t.Helper()
	setup, stones := g.Setup(), g.Board()
	f := &orientation{swapped: image >= grid.SymmetryCount}
	f.transform(&setup.Board, nil, grid.Symmetries[image%grid.SymmetryCount])
	setup.Board = f.stones
	if f.swapped {
		setup.Komi = -setup.Komi
	}
	turned, err := baduk.NewGame(setup)
	if err != nil {
		t.Fatal(err)
	}
	// A set-up position ends with the same passes whatever its colours.
	played := tookTurns(g)
	for _, m := range g.Moves() {
		if played || m.Point != baduk.Pass {
			m.Color = f.color(m.Color)
		}
		if m.Point != baduk.Pass {
			m.Point = point(slices.Index(f.source[:], m.Point))
		}
		if err := turned.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	dead, err := DeadStones(t.Context(), turned, evaluator)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Count(turned, Next(turned, turned.ToMove()), dead)
	if err != nil {
		t.Fatalf("%v: %v", stones, err)
	}
	back := func(points []point) string {
		for i, p := range points {
			points[i] = f.source[p]
		}
		return names(points)
	}
	points := [3]float64{baduk.Black: r.Black, baduk.White: r.White - setup.Komi}
	return verdict{back(dead), back(r.Seki), points[f.color(baduk.Black)], points[f.color(baduk.White)]}
}

// judgeEveryWay checks that some images of a game, or else all, agree with it.
func judgeEveryWay(t *testing.T, g *baduk.Game, images ...int) verdict {
	t.Helper()
	if images == nil {
		images = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	}
	want := judgeTurned(t, g, 0)
	for _, image := range images {
		if got := judgeTurned(t, g, image); got != want {
			t.Fatalf("%v after %v: image %d gives %+v, not %+v", g.Board(), g.Moves(), image, got, want)
		}
	}
	return want
}

// Random positions are full of unsettled stones, about which any bias would show. A third are
// their own mirror image, and a third that with the colours swapped.
func TestNoTurnOrSwapChangesTheCount(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 36 {
		width, height := 2+random.IntN(5), 2+random.IntN(5)
		board, _ := baduk.NewBoard(width, height)
		setup := baduk.Setup{Board: board, First: baduk.Black, Komi: float64(random.IntN(400)-200) / 2}
		setup.Rules.Scoring = baduk.Scoring(i % 2)
		g, _ := baduk.NewGame(setup)
		for tries := 0; tries < 3*width*height/2 || len(g.Moves()) < 2; tries++ {
			_ = g.Play(baduk.Move{Color: g.ToMove(), Point: baduk.Pt(random.IntN(width), random.IntN(height))})
		}
		if i%3 > 0 {
			setup.Board = mirrored(g.Board(), i%3 == 2)
			var err error
			g, err = baduk.NewGame(setup)
			if err != nil {
				continue // a chain has no liberty
			}
		}
		if i%3 > 0 || i%4 == 0 {
			g = passTwice(g)
		}
		judgeEveryWay(t, g, 1+i%7, grid.SymmetryCount+i%grid.SymmetryCount)
	}
}

// mirrored returns a board whose right half is the image of its left.
func mirrored(b baduk.Board, swap bool) baduk.Board {
	width, _ := b.Size()
	colors := orientation{swapped: swap}
	for p := range b.Points() {
		switch x, y := p.XY(); {
		case 2*x+1 > width:
			_ = b.Set(p, colors.color(b.At(baduk.Pt(width-1-x, y))))
		case 2*x+1 == width && swap:
			_ = b.Set(p, baduk.Empty)
		}
	}
	return b
}

func TestADoubleKoSeki(t *testing.T) {
	const doubleKo = `
		. X X O O .
		X X O . O O
		X X X O O O
		X X . X O O
		X X X O O O`
	v := judgeEveryWay(t, passTwice(diagram(t, "japanese", doubleKo)))
	if v.dead != "" || len(strings.Fields(v.seki)) != 26 || v.black != 0 || v.white != 0 {
		t.Errorf("got %+v", v)
	}
}

// These are from the scoring tests of online-go/goban and lightvector/goscorer.
func TestOthersPositions(t *testing.T) {
	if v := judgeEveryWay(t, shared(t, "race-turned.sgf", 13, 13)); v.white-v.black != 18 {
		t.Errorf("the race: %+v", v)
	}
	if v := judgeTurned(t, shared(t, "sekis.sgf", 19, 19), 0); v.dead != "T8 P11 B12 G19 H19" {
		t.Errorf("the sekis: %+v", v)
	}
	v := judgeEveryWay(t, shared(t, "double-ko-seki.sgf", 9, 6))
	if v.dead != "" || len(strings.Fields(v.seki)) != 24 || v.black != 13 || v.white != 0 {
		t.Errorf("the double ko: %+v", v)
	}
}

// shared returns a set-up position after two passes.
func shared(t *testing.T, name string, width, height int) *baduk.Game {
	data, err := os.ReadFile(testenv.Shared(t, "data/faults/"+name))
	if err != nil {
		t.Fatal(err)
	}
	roots, err := sgf.Parse(string(data))
	if err != nil {
		t.Fatal(err)
	}
	rules, _ := roots[0].Get("RU")
	rows := make([][]byte, height)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte("."), width)
	}
	for id, stone := range map[string]byte{"AB": 'x', "AW": 'o'} {
		for _, v := range roots[0].Values(id) {
			rows[v[1]-'a'][v[0]-'a'] = stone
		}
	}
	return passTwice(diagram(t, rules, string(bytes.Join(rows, []byte("/")))))
}
