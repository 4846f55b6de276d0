package playout

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

func diagram(t testing.TB, text string) (*Board, *baduk.Game) {
	t.Helper()
	stones, err := baduk.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	g, err := baduk.NewGame(baduk.Setup{Board: stones, First: baduk.Black})
	if err != nil {
		t.Fatal(err)
	}
	b := new(Board)
	b.Load(g, baduk.Black)
	return b, g
}

func emptyBoard(t testing.TB, width, height int) (*Board, *baduk.Game) {
	return diagram(t, strings.Repeat(strings.Repeat(".", width)+"/", height))
}

func (b *Board) vertex(t *testing.T, text string) Point {
	p, err := baduk.ParsePoint(text)
	if err != nil {
		t.Fatal(err)
	}
	return b.From(p)
}

func checkAgainstRules(t *testing.T, b *Board, g *baduk.Game) {
	stones, side := g.Board(), g.ToMove()
	var loaded Board
	loaded.Load(g, side)
	for p := range stones.Points() {
		q := b.From(p)
		listedEmpty := slices.Contains(b.Empties(), q)
		sameAround := b.cells[q].around == loaded.cells[q].around
		if b.At(q) != stones.At(p) || !sameAround || listedEmpty != (b.At(q) == baduk.Empty) {
			t.Fatalf("%v: %v differs", stones, p)
		}
		if b.At(q) != baduk.Empty {
			free := grid.Liberties(&stones, p)
			wrongAtari := b.InAtari(q) != (len(free) == 1) || b.InAtari(q) && b.To(b.OnlyLiberty(q)) != free[0]
			if b.ChainSize(q) != len(stones.Chain(p)) || wrongAtari {
				t.Fatalf("%v: the chain at %v is wrong", stones, p)
			}
			continue
		}
		legal := g.Check(baduk.Move{Color: side, Point: p}) == nil
		if b.Legal(q) != legal || loaded.Legal(q) != legal {
			t.Fatalf("%v: %v %v is legal: %v", stones, side, p, legal)
		}
	}
}

func TestPlayoutsAgreeWithTheRules(t *testing.T) {
	random := Random(1)
	sizes := slices.Repeat([][2]int{{2, 2}, {3, 4}, {5, 5}, {9, 9}, {25, 2}, {2, 25}, {7, 7}}, 4)
	if !testing.Short() {
		sizes = append(sizes, [2]int{25, 25})
	}
	for _, size := range sizes {
		start, g := emptyBoard(t, size[0], size[1])
		b, _ := diagram(t, "x.o/ox./...") // so that the copy has something to overwrite
		b.CopyFrom(start)
		for moves := 0; !g.Over() && moves < b.MoveLimit(); moves++ {
			p := b.LightMove(&random)
			if err := g.Play(baduk.Move{Color: b.ToMove(), Point: b.To(p)}); err != nil {
				t.Fatalf("%v: %v", g.Board(), err)
			}
			b.Play(p)
			if b.Area() < 50 || moves%40 == 0 {
				checkAgainstRules(t, b, g)
			}
		}
		if count, _ := g.Count(nil); g.Over() && b.Score(new(Ownership)) != int(count.Lead()) {
			t.Fatalf("%v: scored %d, want %v", g.Board(), b.Score(new(Ownership)), count.Lead())
		}
	}
}

// A comb has the most liberties that the packed sums must hold.
func TestLargestChain(t *testing.T) {
	b, g := diagram(t, strings.Repeat("x", 25)+strings.Repeat("/"+strings.Repeat("x.", 12)+"x", 24))
	checkAgainstRules(t, b, g)
}

func TestEyes(t *testing.T) {
	b, _ := diagram(t, `
		. X . X . X . .
		X X X X X X X .
		X . X . X O O O
		O X O X X . X .
		. . . X . X . .`)
	eyes := map[string]bool{"A5": true, "C5": true, "D3": true, "B3": false, "E1": true, "F2": false, "G5": false}
	for vertex, want := range eyes {
		if b.IsEye(b.vertex(t, vertex)) != want {
			t.Errorf("%s: want %v", vertex, want)
		}
	}
}

func TestPlayoutsAllocateNothing(t *testing.T) {
	start, _ := emptyBoard(t, 9, 9)
	b := new(Board)
	owners := new(Ownership)
	random := Random(1)
	if n := testing.AllocsPerRun(50, func() {
		b.CopyFrom(start)
		b.Light(&random)
		b.Score(owners)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
