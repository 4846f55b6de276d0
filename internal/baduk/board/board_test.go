package board

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

func diagram(t *testing.T, text string) *Board {
	t.Helper()
	stones, err := baduk.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return New(&stones)
}

func checkAgainstRules(t *testing.T, b *Board, stones baduk.Board) {
	t.Helper()
	if b.Key() != New(&stones).Key() {
		t.Fatalf("%v: the key differs", stones)
	}
	for _, p := range b.Points() {
		if b.At(p) != stones.At(p) || len(b.Chain(p)) != len(stones.Chain(p)) {
			t.Fatalf("%v: %v differs", stones, p)
		}
		want := min(len(grid.Liberties(&stones, p)), MaxLiberties)
		if b.At(p) != baduk.Empty && b.Liberties(p, MaxLiberties) != want {
			t.Fatalf("%v: %v should have %d liberties", stones, p, want)
		}
	}
}

func TestAgreesWithTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		empty, _ := baduk.NewBoard(2+random.IntN(5), 2+random.IntN(5))
		g, _ := baduk.NewGame(baduk.Setup{Board: empty, First: baduk.Black})
		b := New(&empty)
		for range 300 {
			p := b.Points()[random.IntN(len(b.Points()))]
			if b.At(p) != baduk.Empty {
				continue
			}
			mover := g.ToMove()
			err := g.Play(baduk.Move{Color: mover, Point: p})
			if b.Try(p, mover) != (err == nil) {
				t.Fatalf("%v: %v %v: the rules say %v", g.Board(), mover, p, err)
			}
			checkAgainstRules(t, b, g.Board())
		}
		for g.Undo() {
			b.Undo()
			checkAgainstRules(t, b, g.Board())
		}
	}
}

func TestLadders(t *testing.T) {
	const ladder = `
		. . . . . . .
		. . . . . ? .
		. . . . . . .
		. . . . . . .
		. O . . . . .
		O X . . . . .
		. O O . . . .`
	prey := baduk.Pt(1, 1)
	for breaker, want := range map[string]bool{".": true, "X": false, "O": true} {
		b := diagram(t, strings.Replace(ladder, "?", breaker, 1))
		var reader LadderReader
		if reader.Captured(b, prey) != want {
			t.Errorf("with %s on F6: want %v", breaker, want)
		}

		b.Play(baduk.Pt(2, 1), baduk.Black)
		if reader.Works(b, baduk.Pt(3, 1), prey) != want || reader.Works(b, baduk.Pt(2, 2), prey) {
			t.Errorf("with %s on F6 the wrong atari works", breaker)
		}
	}
}

// capturable marks the black stones that White can capture if Black always passes.
func capturable(b *Board, seen map[uint64]bool, captured *[grid.Cells]bool) {
	if seen[b.Key()] {
		return
	}
	seen[b.Key()] = true
	for _, p := range b.Points() {
		b.Ko = baduk.Pass
		if b.At(p) == baduk.Empty && b.Try(p, baduk.White) {
			for _, stone := range b.Captured() {
				captured[stone] = true
			}
			capturable(b, seen, captured)
			b.Undo()
		}
	}
}

func TestLifeAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var b Board
	var life Life
	alive := 0
	for range 200 {
		b.Reset(4, 3)
		for range 14 {
			if p := b.Points()[random.IntN(12)]; b.At(p) == baduk.Empty {
				b.Try(p, baduk.Black+baduk.Color(random.IntN(6)/5))
			}
		}

		var captured [grid.Cells]bool
		capturable(&b, map[uint64]bool{}, &captured)
		life.Find(&b, baduk.Black, false)
		for _, p := range b.Points() {
			want := b.At(p) == baduk.Black && !captured[p]
			if life.Alive(p) != want {
				t.Fatalf("after %v, %v is alive: want %v", b.History(), p, want)
			}
			if want {
				alive++
			}
		}
	}
	if alive == 0 {
		t.Error("no stone was alive")
	}
}
