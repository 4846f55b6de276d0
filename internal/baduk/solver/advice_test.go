package solver

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/stakes"
)

func TestTheNetworkSeesWhatIsAtStake(t *testing.T) {
	board := corner(`
		. . . . . . . . .
		. O O O O O O . .
		O X X X X X O . .
		O X . . . X O . .`)
	opinion := stakes.Ask(board)
	chains := opinion.Chains()
	if len(chains) == 0 || !slices.Contains(chains[0], at("C2")[0]) {
		t.Errorf("at stake are %v", chains)
	}
	if opinion.Prior(baduk.Black, at("D1")[0]) <= opinion.Prior(baduk.Black, at("C1")[0]) {
		t.Error("the vital point is not preferred")
	}
}

// White's wall is the whole of a region's boundary, but is itself shut in with one liberty.
func TestAWallThatWillBeLostIsDoubted(t *testing.T) {
	p := Problem{ToMove: baduk.White, Target: at("A2"), Region: at("A1 B1 C1"), Board: corner(`
		X X X X X X X X
		X X X X X X X X
		O O O O O X X X
		X X X X O . X X
		. . . X O X X X`)}
	if s := solve(t, p); s.Result != Dead || s.Caveat != UnsafeStones {
		t.Error(s.Describe())
	}
	if s := solve(t, Problem{Board: corner(straightThree), ToMove: baduk.White}); s.Caveat != "" {
		t.Error(s.Describe())
	}
}
