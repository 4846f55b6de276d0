package eye

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// testdata/shapes.tsv was computed by another program.
func TestSearchAgreesWithTheReference(t *testing.T) {
	text, err := os.ReadFile("testdata/shapes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	for _, row := range rows {
		want := strings.Split(row, "\t")
		s := space(t, want[3], want[1]).Canonical()
		liberties, _ := strconv.Atoi(want[5])
		verdicts, err := Solve(s)
		v := verdicts[liberties]
		points := func(c Cells) string { return cmp.Or(strings.Join(s.CellNames(c), " "), "-") }
		got := []string{
			want[0], s.Place.String(), strconv.Itoa(s.Size()), s.Shape.String(), s.Tuple().String(), want[5],
			v.Status(), v.AttackerFirst.String(), v.DefenderFirst.String(),
			points(v.Attack), points(v.Defence), cmp.Or(s.Name(), "-"),
		}
		if err != nil || !slices.Equal(got, want) || s.Verdicts() != verdicts {
			t.Errorf("%v\n got %q\nwant %q\nin the table %v", err, got, want, s.Verdicts()[liberties])
		}
	}
	if len(rows) != 164+7*3 {
		t.Errorf("%d rows", len(rows))
	}
}

func TestTableIsWhatTheSearchGives(t *testing.T) {
	size := 8
	if testing.Short() {
		size = 6
	}
	built, err := BuildTable(AllSpaces(size), 2, func() {})
	rest, ok := strings.CutPrefix(tableText, built)
	if err != nil || !ok || strings.Count(strings.Split(rest, "\t")[1], ".") != size+1 {
		t.Fatalf("the table is out of date up to size %d (%v)", size, err)
	}
}

func TestLargeSpacesOfTheTable(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{9, 10} {
		for _, shape := range Fixed(size) {
			s := Space{shape, Places[random.IntN(len(Places))]}
			oneIn := 8
			if s.Verdicts() == alwaysAlive {
				oneIn = 300
			}
			if random.IntN(oneIn) == 0 {
				if got, err := Solve(s); err != nil || got != s.Verdicts() {
					t.Errorf("%v %v: solved as %v (%v), listed as %v", s.Place, s.Shape, got, err, s.Verdicts())
				}
			}
		}
	}
}

// Solve skips what cannot be worse for the defender than a case that lives.
func TestSkippedCasesLive(t *testing.T) {
	for _, s := range AllSpaces(6) {
		for liberties, v := range s.Verdicts() {
			for koMaster := range Role(2) {
				for first := range Role(2) {
					n, _ := newSearch(s, koMaster).solve(start(s, liberties, first))
					if v == alive && n.outcome != Alive {
						t.Errorf("%v %v with %d liberties, %v first and %v's ko: %v",
							s.Place, s.Shape, liberties, first, koMaster, n.outcome)
					}
				}
			}
		}
	}
}

func points(t testing.TB, vertices string) (list []baduk.Point) {
	for vertex := range strings.FieldsSeq(vertices) {
		p, err := baduk.ParsePoint(vertex)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, p)
	}
	return list
}

func TestLookup(t *testing.T) {
	for _, c := range []struct {
		points    string
		liberties int
		want      string
	}{
		{"E5 D5 F5", 0, "unsettled E5"},
		{"A1 A2 B1 C1", 1, "ko B1"},
		{"J7 J6 J5 H7", 0, "ko J6"},
		{"J1 H1 J2 J3", 2, "alive"},
		{"B1 B2 C1 D1", 0, "alive"},
		{"A7 B7 C7 A6 B6 C6", 0, "unsettled B6"},
		{"A7 B7 C7 A6 B6 C6", 1, "ko B7"},
		{"A7 B7 C7 A6 B6 C6", 5, "alive"},
		{"E5 D5 F5", 3, "unknown"},
		{"A1 A2 A3 A4 A5 A6 A7", 0, "unknown"},
		{"A1 B1 C1 D1 E1 F1 A2 B2 C2 D2 E2", 0, "unknown"},
		{"", 0, "unknown"},
	} {
		list := points(t, c.points)
		v, ok := Lookup(list, 9, 7, c.liberties)
		got := v.Status()
		for i := range v.Attack.All() {
			got += " " + list[i].String()
		}
		if got != c.want || ok == (got == "unknown") {
			t.Errorf("%s with %d liberties: %s (%v), want %s", c.points, c.liberties, got, ok, c.want)
		}
	}
}

func TestLookupInEveryOrientation(t *testing.T) {
	const side = 12
	for _, s := range AllSpaces(7) {
		want := s.Verdicts()[0]
		for by := range grid.SymmetryCount {
			var list []baduk.Point
			var attack, defence Cells
			for cell := range s.Points.All() {
				x, y := s.XY(cell)
				x, y = x+[]int{1, 1, 0}[s.Place], s.Height-1-y+[]int{1, 0, 0}[s.Place]
				if by&1 != 0 {
					x = side - 1 - x
				}
				if by&2 != 0 {
					y = side - 1 - y
				}
				if by&4 != 0 {
					x, y = y, x
				}
				attack, defence = attack|want.Attack>>cell&1<<len(list), defence|want.Defence>>cell&1<<len(list)
				list = append(list, baduk.Pt(x, y))
			}
			got, _ := Lookup(list, side, side, 0)
			if got != (Verdict{want.AttackerFirst, want.DefenderFirst, attack, defence}) {
				t.Fatalf("%v %v as %v: %v", s.Place, s.Shape, list, got)
			}
		}
	}
}

func TestLookupAllocatesNothing(t *testing.T) {
	list := points(t, "A1 A2 B1 C1")
	if n := testing.AllocsPerRun(10, func() { Lookup(list, 9, 9, 0) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkLookup(b *testing.B) {
	list := points(b, "D4 D5 E4 E5 F5")
	for b.Loop() {
		Lookup(list, 9, 9, 0)
	}
}
