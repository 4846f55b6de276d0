package scoring

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// Neither group of more than forty stones can fill a liberty. The solver has no room for them.
const largeSeki = `
		. X . X O O O O O O O X X X X X X X O . O .
		X X X X O O O O O O O X X X X X X X O O O O
		X X X X O O O O O O O X X X X X X X O O O O
		X X X X O O O O O O O X X X X X X X O O O O
		X X X X O O O O O O O X X X X X X X O O O O
		X X X X O O O O O O O . X X X X X X O O O O
		X X X X O O O O O O O X X X X X X X O O O O
		X X X X O O O O O O O X X X X X X X O O O O
		X X X X O O O O O O O X X X X X X X O O O O
		X X X X O O O O O O O . X X X X X X O O O O`

// Reading must correct an ownership that is wrong, whichever way. Each case names a stone of
// every chain that is misjudged, and the rest are given to their side.
func TestReadingOverrulesTheNetwork(t *testing.T) {
	// With an eye, Black wins the race.
	largeRace := strings.Replace(largeSeki, "X X X X X X X O . O .", "X X X . X X X O . O .", 1)
	for _, c := range []struct {
		name, board string
		ownership   map[string]float64
		dead        string // a stone of each chain
	}{
		{"a straight four", "........./xxxxxxxx./xoooooox./xo....ox.", map[string]float64{"B1": -0.5}, ""},
		{"a square four", "....../xxxx../ooox../..ox../..ox..", map[string]float64{"C1": 0.3}, "C1"},
		{"a sure bent four", bentFour, map[string]float64{"A2": 1, "A5": -1}, "A2"},
		{"two eyes, surely lost", "......../xxxxxx../ooooox../.o.oox..", map[string]float64{"A2": -1}, ""},
		{"one eye, surely kept", "......../xxxxxx../ooooox../..ooox..", map[string]float64{"A2": 1}, "A2"},
		{"a seki in an eye", "........../xxxxxxxxx./xooooooox./xo.xxx.ox.", map[string]float64{"B1": -0.2}, ""},
		{"the same with liberties outside", "........../xxxxxxxxx./ooooooo.x./o.xxx.o.x.",
			map[string]float64{"C1": -1}, ""},
		{"a large seki", largeSeki, map[string]float64{"E1": -0.9}, ""},
		{"a large race", largeRace, map[string]float64{"E1": 0.8, "N1": -0.8}, "E1"},
		{"no captor", "o./oo", map[string]float64{"A1": -1}, ""},
		{"ample room", "......xo.o/......xooo/......xo.o", map[string]float64{"G1": -1}, ""},
		{"a stone in atari on the border", "......xo.o/.....xoooo/.....xoo.o", map[string]float64{"G3": -0.9}, ""},
	} {
		board := diagram(t, "japanese", c.board).Board()
		var blackOwnership [grid.Cells]float64
		for p := range board.Points() {
			blackOwnership[p] = sign(board.At(p))
		}
		for name, ownership := range c.ownership {
			for _, p := range chainsAt(t, &board, name) {
				blackOwnership[p] *= ownership
			}
		}
		dead := correctByReading(t.Context(), &board, &blackOwnership)
		if want := chainsAt(t, &board, c.dead); names(dead) != names(want) {
			t.Errorf("%s: got %q, want %q", c.name, names(dead), names(want))
		}
	}
}

func chainsAt(t *testing.T, b *baduk.Board, text string) []point {
	var points []point
	for _, name := range strings.Fields(text) {
		p, err := baduk.ParsePoint(name)
		if err != nil || b.At(p) == baduk.Empty {
			t.Fatalf("no stone is on %s: %v", name, err)
		}
		points = append(points, p)
	}
	return wholeChains(b, points)
}

// On a board of any shape, two eyes live and one does not, however many stones are at stake.
func TestEyesOnEveryBoard(t *testing.T) {
	for _, size := range [][2]int{{3, 4}, {25, 4}, {3, 25}, {9, 9}, {19, 19}, {25, 25}} {
		width, height := size[0], size[1]
		for _, eyes := range []string{".o.", ".oo"} {
			black := slices.Repeat([]string{strings.Repeat("x", width)}, height/2)
			white := slices.Repeat([]string{strings.Repeat("o", width)}, height-height/2)
			rows := slices.Concat(black, white)
			rows[0], rows[height-1] = ".x."+rows[0][3:], eyes+rows[height-1][3:]
			g := diagram(t, "chinese", strings.Join(rows, "/"))
			dead, err := DeadStones(t.Context(), g, evaluator)
			want := 0
			if eyes == ".oo" {
				want = width*(height-height/2) - 1
			}
			if err != nil || len(dead) != want {
				t.Errorf("%dx%d with %s: %d stones are dead, not %d: %v", width, height, eyes, len(dead), want, err)
			}
		}
	}
}
