package solver

import (
	"testing"

	"github.com/kishi/kishi/baduk"
)

// Black has an eye and White has none, with two kos between them.
const doubleKoRace = `
	O O O O O O O . .
	X X X X X X O O O
	. X X O X X X X O
	X X O . O O O X O
	X X O O O X O X O
	X X X X X . X X O`

// White may take the ko and connect, for a seki. Whoever fills a shared liberty must find the first threat.
const tenThousandYearKo = `
	O O O . .
	X X O O .
	. X X O .
	O . X O .
	O X X O .
	X . X O .`

func TestDoubleKoIsLife(t *testing.T) {
	s := solve(t, Problem{Board: corner(doubleKoRace), ToMove: baduk.White, Target: at("A5")})
	if s.Verdict != (Verdict{Result: Alive, DoubleKo: true}) || len(s.Moves) == 0 {
		t.Error(s.Describe())
	}
}

func TestTenThousandYearKo(t *testing.T) {
	s := solve(t, Problem{Board: corner(tenThousandYearKo), ToMove: baduk.White, Target: at("A5")})
	if s.Result != Ko || !s.TenThousandYearKo {
		t.Error(s.Describe())
	}
	for _, c := range shapes {
		if c.want.Result != Ko && c.want.Result != Seki {
			continue
		}
		if s := solve(t, Problem{Board: corner(c.diagram), ToMove: c.toMove}); s.TenThousandYearKo || s.DoubleKo {
			t.Errorf("%s:\n%s", c.name, s.Describe())
		}
	}
}
