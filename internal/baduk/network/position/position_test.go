package position

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
)

func load(t *testing.T, rows, rules string) (*Position, *baduk.Game) {
	setup := baduk.Setup{First: baduk.Black, Komi: 6.5}
	setup.Board, _ = baduk.ParseBoard(rows)
	setup.Rules, _ = baduk.ParseRules(rules)
	g, err := baduk.NewGame(setup)
	if err != nil {
		t.Fatal(err)
	}
	p := new(Position)
	p.Load(g, baduk.Black)
	return p, g
}

// marked lists the points that have a plane.
func marked(p *Position, plane uint32) string {
	var in Input
	var names []string
	p.Describe(&in, View{})
	for m := range p.Pass() {
		if in.Planes[m]&plane != 0 {
			names = append(names, p.Point(m).String())
		}
	}
	return strings.Join(names, " ")
}

func TestLadders(t *testing.T) {
	const ladder = `
		. . . . . . .
		. . x . . . .
		. x o . . . .
		. x . . . . .
		. . . . . . .
		. . . . . B .
		. . . . . . .`
	for breaker, want := range map[string][2]string{".": {"C5", "D5"}, "o": {"", ""}, "x": {"C5", "D5"}} {
		p, _ := load(t, strings.Replace(ladder, "B", breaker, 1), "chinese")
		if got := [2]string{marked(p, laddered), marked(p, ladderMove)}; got != want {
			t.Errorf("with %s on F2 the ladder and its move are %q", breaker, got)
		}
	}
}

func TestUnconditionalLife(t *testing.T) {
	// With two eyes Black has the left side, dead stone and all. With one it has not.
	for rows, want := range map[string]string{
		"o.x../xxx../.x.../xx...": "",
		"o.x../xxx../xx.../xx...": "A4",
	} {
		p, _ := load(t, rows, "chinese")
		if got := marked(p, opposingArea); got != want {
			t.Errorf("in %s White has %q", rows, got)
		}
	}
}

func TestCountByOwnership(t *testing.T) {
	// Black, who is to move, has the two columns on the left, with a dead stone.
	for _, rules := range baduk.RuleNames() {
		for rows, want := range map[string]bool{
			".xo../oxo../.xo..": true,
			".xo../oxo../.x...": false,
			".xo../ooo../.xo..": false,
		} {
			p, g := load(t, rows, rules)
			var in Input
			p.Describe(&in, View{})
			owners := slices.Repeat([]float32{0.9, 0.6, -1, -0.8, -0.7}, 3)
			lead, plain := in.Count(owners, 0.5)
			if _, doubtful := in.Count(owners, 0.65); plain != want || doubtful {
				t.Errorf("%s can be counted: %v, and with doubt: %v", rows, plain, doubtful)
			}
			if count, err := g.Count([]baduk.Point{baduk.Pt(0, 1)}); plain && err == nil && lead != count.Lead() {
				t.Errorf("%s under %s rules: the lead is %v, and the rules' %v", rows, rules, lead, count.Lead())
			}
		}
	}
}

func TestAgreesWithTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, rules := range append(baduk.RuleNames(), "chinese-simple-ko") {
		for _, rows := range []string{"../..", ".../...", "..../..../...."} {
			p, g := load(t, rows, rules)
			var first, in Input
			p.Describe(&first, View{})
			const moves = 300
			for range moves {
				p.Describe(&in, View{})
				var legal []Move
				for m := range p.Pass() + 1 {
					if err := g.Check(baduk.Move{Color: g.ToMove(), Point: p.Point(m)}); in.Legal[m] != (err == nil) {
						t.Fatalf("%s, after %v: %v is legal %v, but %v", rules, g.Moves(), p.Point(m), in.Legal[m], err)
					} else if err == nil {
						legal = append(legal, m)
					}
				}
				count, _ := g.Count(nil)
				lead := p.CountAllAlive()
				if rules != "japanese" && lead != float64(Sign(p.ToMove()))*count.Lead() {
					t.Fatalf("%s: the count is %v for %v, and the rules' %v", g.Board(), lead, p.ToMove(), count.Lead())
				}
				m := legal[random.IntN(len(legal))]
				p.Play(m)
				_ = g.Play(baduk.Move{Color: g.ToMove(), Point: p.Point(m)}) // checked above
			}
			if n := testing.AllocsPerRun(1, func() { p.Describe(&in, View{}) }); n > 0 {
				t.Errorf("a description allocates %v times", n)
			}
			for range moves {
				p.Undo()
			}
			p.Describe(&in, View{})
			if in != first {
				t.Errorf("%s: undoing every move does not restore the input", rules)
			}
		}
	}
}

func TestTransformUsesKataGosNumbers(t *testing.T) {
	// The second point of the top row, on a square and on a wider board.
	for width, want := range map[int][8]int{4: {1, 13, 2, 14, 4, 7, 8, 11}, 5: {1, 16, 3, 18, 1, 16, 3, 18}} {
		for symmetry := range want {
			in := Input{Width: width, Height: 4, Symmetry: symmetry}
			if got := in.Transform(1); got != want[symmetry] {
				t.Errorf("symmetry %d of %dx4 gives %d, not %d", symmetry, width, got, want[symmetry])
			}
		}
	}
}

func TestOnlyKataGosNetworksAreShownTaxAndButton(t *testing.T) {
	describe := func(rules string, view View) (in Input) {
		p, _ := load(t, ".x.o./xx.oo", rules)
		p.Describe(&in, view)
		return in
	}
	for rules, usual := range map[string]string{
		"stone-scoring": "chinese-simple-ko", "ancient-territory": "japanese", "aga-button": "aga",
	} {
		if describe(rules, View{PlayoutDoublingAdvantage: 1}) != describe(usual, View{}) {
			t.Errorf("the built-in network can tell %s from %s", rules, usual)
		}
		if describe(rules, View{AllInputs: true}).Key == describe(usual, View{AllInputs: true}).Key {
			t.Errorf("KataGo's cannot tell %s from %s", rules, usual)
		}
	}
	const eye = 0
	if describe("stone-scoring", View{AllInputs: true}).Planes[eye]&ownArea != 0 {
		t.Error("under a tax, the eye of a group that touches a neutral point is counted")
	}
}

func TestEarlierPrisonersCountByTerritory(t *testing.T) {
	for rules, want := range map[string]float64{"japanese": 3, "chinese": 0} {
		p, g := load(t, "../..", rules)
		var without, with Input
		p.Describe(&without, View{})

		setup := g.Setup()
		setup.Prisoners = [3]int{baduk.Black: 5, baduk.White: 2}
		g, _ = baduk.NewGame(setup) // it was sound
		p.Load(g, baduk.Black)
		p.Describe(&with, View{})
		if got := with.bonus() - without.bonus(); got != want {
			t.Errorf("under %s rules they are worth %v to Black", rules, got)
		}
	}
}
