package grid

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
)

func TestNeighboursAgreeWithSteps(t *testing.T) {
	for _, size := range [][2]int{{2, 2}, {5, 3}, {baduk.MaxSize, baduk.MaxSize}} {
		b, _ := baduk.NewBoard(size[0], size[1])
		check := func(p baduk.Point, padded [4]baduk.Point, steps []Step) {
			if slices.Max(padded[:]) >= Cells {
				t.Errorf("%v has a neighbour outside the array", p)
			}
			got := slices.DeleteFunc(padded[:], func(q baduk.Point) bool { return !b.Contains(q) })
			want := slices.Sorted(slices.Values(Adjacent(&b, p, steps)))
			if !slices.Equal(got, want) {
				t.Errorf("on %v, %v has %v, not %v", size, p, got, want)
			}
		}
		for p := range b.Points() {
			check(p, Neighbours(p), Orthogonal)
			check(p, Diagonals(p), Diagonal)
		}
	}
}

func TestLiberties(t *testing.T) {
	b, _ := baduk.ParseBoard("x.x./xxxo/....")
	got := slices.Sorted(slices.Values(Liberties(&b, baduk.Pt(0, 1))))
	if fmt.Sprint(got) != "[A1 B1 C1 B3 D3]" {
		t.Errorf("got %v", got)
	}
}

func TestSymmetriesKeepTheirNumbers(t *testing.T) {
	const width, height = 3, 2
	want := []string{"abcdef", "cbafed", "defabc", "fedcba", "adbecf", "cfbead", "daebfc", "fcebda"}
	for _, s := range Symmetries {
		image := make([]byte, width*height)
		for cell := range image {
			image[s.Index(cell, width, height)] = want[0][cell]
		}
		if string(image) != want[s] {
			t.Errorf("symmetry %d gives %s, not %s", s, image, want[s])
		}
	}
}

// An edge goes where the step towards it does.
func TestEdgesFollowSteps(t *testing.T) {
	towards := map[Edges]Step{Top: {0, -1}, Bottom: {0, 1}, Left: {-1, 0}, Right: {1, 0}}
	for _, s := range Symmetries {
		for edge, step := range towards {
			if got := s.Edges(edge); towards[got] != s.Step(step) {
				t.Errorf("symmetry %d takes edge %d to %d", s, edge, got)
			}
		}
	}
}
