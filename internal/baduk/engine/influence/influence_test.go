package influence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
)

func point(name string) baduk.Point {
	p, _ := baduk.ParsePoint(name)
	return p
}

func example(t *testing.T) (f *Field, empties []baduk.Point) {
	b, err := baduk.ParseBoard("........./........./........./......o../....x..../........./..xo...../........./.........")
	if err != nil {
		t.Fatal(err)
	}
	f = new(Field)
	f.Update(&b)
	return f, slices.DeleteFunc(slices.Collect(b.Points()), func(p baduk.Point) bool { return b.At(p) != baduk.Empty })
}

// The values are from an independent script.
func TestCheckValues(t *testing.T) {
	f, _ := example(t)
	for name, want := range map[string][3]float64{
		"A1": {0.073998472, 0.247214196, 0.056325495},
		"D4": {0.168275930, 1.332580979, 0.230593225},
		"F5": {0.066152581, 1.098152468, 0.438788002},
		"J6": {-0.200615609, 0.334519278, 0.125011704},
	} {
		p := point(name)
		for i, got := range []float64{f.Potential(p), f.Unsigned(p), f.Gradient(p)} {
			if math.Abs(got-want[i]) > 1e-9 {
				t.Errorf("%s: value %d is %.9f, want %.9f", name, i, got, want[i])
			}
		}
	}
}

func TestIncrementalAgreesWithTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var f Field
	for _, size := range [][2]int{{2, 2}, {25, 25}, {16, 8}} {
		b, _ := baduk.NewBoard(size[0], size[1])
		for range 1500 {
			p, c := baduk.Pt(random.IntN(size[0]), random.IntN(size[1])), baduk.Color(random.IntN(3))
			_ = b.Set(p, c)
			f.Update(&b)
		}
		var fresh Field
		fresh.Update(&b)
		if fresh != f {
			t.Fatalf("stones that went left a trace on\n%v", b)
		}
		m := MapOf(&b)
		for p := range b.Points() {
			potential, influence := 0.0, 0
			for stone := range b.Points() {
				sign := [...]int{baduk.Black: 1, baduk.White: -1}[b.At(stone)]
				px, py := p.XY()
				x, y := stone.XY()
				potential += float64(sign) * math.Pow(2, -math.Hypot(float64(x-px), float64(y-py)))
				influence += sign * map[int]int{1: 2, 2: 1}[abs(x-px)+abs(y-py)]
			}
			if math.Abs(f.Potential(p)-potential) > 1e-9 || m.At(p) != influence {
				t.Fatalf("%v has %g and %d, want %g and %d", p, f.Potential(p), m.At(p), potential, influence)
			}
		}
	}
}

func TestRegions(t *testing.T) {
	f, moves := example(t)
	region := func(m Method, number int) []baduk.Point {
		return f.Region(m, number, slices.Clone(moves), rand.New(rand.NewPCG(3, 4)))
	}
	lowest := func(p baduk.Point) float64 { return -f.Potential(p) }
	for m, value := range map[Method]func(baduk.Point) float64{
		Highest:  f.Potential,
		Lowest:   lowest,
		Steepest: f.Gradient,
		Crowded:  f.Unsigned,
	} {
		kept := region(m, 5)
		for _, p := range moves {
			isLower := func(q baduk.Point) bool { return value(q) < value(p) }
			if len(kept) != 39 || !slices.Contains(kept, p) && slices.ContainsFunc(kept, isLower) {
				t.Fatalf("method %v keeps %v without %v", m, kept, p)
			}
		}
	}
	ranked := slices.Clone(moves)
	f.Rank(Highest, 5, ranked, rand.New(rand.NewPCG(3, 4)))
	got := slices.Sorted(slices.Values(region(Middle, 5)))
	if want := slices.Sorted(slices.Values(ranked[19:58])); !slices.Equal(got, want) {
		t.Errorf("the middle is %v, want %v", got, want)
	}
	steepestBefore := slices.Equal(region(Switch, 13), region(Steepest, 13))
	if !steepestBefore || !slices.Equal(region(Switch, 14), region(Middle, 14)) {
		t.Error("the switch is not at move 14")
	}
	if len(region(None, 5)) != 77 || len(region(Random, 5)) != 39 {
		t.Error("no filter must keep 77 moves, and the control 39")
	}
}

func TestTiesFallEvenly(t *testing.T) {
	b, _ := baduk.ParseBoard(".../.x./...")
	var f Field
	f.Update(&b)
	random := rand.New(rand.NewPCG(5, 6))
	for _, m := range Filters {
		first := map[baduk.Point]int{}
		for range 1000 {
			first[f.Region(m, 2, []baduk.Point{point("A2"), point("B1"), point("B3"), point("C2")}, random)[0]]++
		}
		for _, n := range first {
			if n < 190 || n > 310 {
				t.Errorf("method %v puts first %v", m, first)
			}
		}
	}
}
