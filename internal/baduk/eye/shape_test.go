package eye

import (
	"maps"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/grid"
)

func space(t testing.TB, shape, place string) Space {
	t.Helper()
	s, err := ParseSpace(shape, place)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The counts of polyominoes are OEIS A000105, A001168 and A001419.
func TestCounts(t *testing.T) {
	for i, want := range [][4]int{
		{1, 1, 1, 0}, {1, 2, 1, 0}, {2, 6, 1, 0}, {5, 19, 3, 0}, {12, 63, 4, 0}, {35, 216, 8, 0},
		{108, 760, 12, 1}, {369, 2725, 23, 6}, {1285, 9910, 29, 37}, {4655, 36446, 46, 195},
	} {
		size := i + 1
		classes := map[Tuple]bool{}
		holes := 0
		if size > 8 && testing.Short() {
			break
		}
		free := Spaces(size, Centre)
		for _, s := range free {
			classes[s.Tuple()] = true
			if s.Islands() != 0 {
				holes++
			}
		}
		if got := [4]int{len(free), len(Fixed(size)), len(classes), holes}; got != want {
			t.Errorf("size %d: free, fixed, classes and holes are %v, want %v", size, got, want)
		}
	}
}

func TestSpacesCoverEveryPlacementOnce(t *testing.T) {
	for size := 1; size <= 7; size++ {
		seen := map[placement]bool{}
		for _, p := range Places {
			for _, s := range Spaces(size, p) {
				turns := map[placement]bool{}
				for _, by := range grid.Symmetries {
					turned := place(s.transform(by), by.Edges(p.edges()))
					turns[turned] = true
					if seen[turned] {
						t.Fatalf("%v %v is listed twice", p, s.Shape)
					}
				}
				maps.Copy(seen, turns)
			}
		}
		// A shape can touch no edge, one of four, or two at one of four corners.
		if want := 9 * len(Fixed(size)); len(seen) != want {
			t.Errorf("size %d: %d placements, want %d", size, len(seen), want)
		}
	}
}

func TestIslands(t *testing.T) {
	for _, c := range [][3]string{
		{".../.#.", "centre", ""}, {".../.#.", "side", "b1"}, {"../#.", "side", ""}, {"../#.", "corner", "a1"},
		{".../##./##.", "corner", "a1 a2 b1 b2"}, {".../.#./..#", "centre", "b2"}, {"#../..#", "corner", ""},
	} {
		s := space(t, c[0], c[1])
		if got := strings.Join(s.CellNames(s.Islands()), " "); got != c[2] {
			t.Errorf("%v: islands %q", c, got)
		}
	}
}

func TestBadShapes(t *testing.T) {
	for text, want := range map[string]string{
		"": "1 to 10", "...........": "1 to 10", ".#/#.": "connected", "../.": "equal length", ".x.": "not a shape",
		"#./#.": "only stones", "." + strings.Repeat("#", 99) + ".": "connected",
	} {
		if _, err := ParseShape(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func FuzzParseShape(f *testing.F) {
	f.Add("..#/.../#.#")
	f.Add("......" + strings.Repeat("/.#####", 4))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseShape(text)
		if err == nil && (s.String() != text || s.transform(grid.Transpose).Tuple() != s.Tuple()) {
			t.Errorf("%q became %v", text, s)
		}
	})
}
