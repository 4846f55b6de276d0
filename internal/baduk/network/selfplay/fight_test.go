package selfplay

import (
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/grid"
)

func diagram(t *testing.T, text string) baduk.Board {
	t.Helper()
	b, err := baduk.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestALadderRunsToItsCaptureUnlessItIsBroken(t *testing.T) {
	b := diagram(t, `
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		X O . . . . . .
		. X X . . . . .`)
	prey := baduk.Pt(1, 1)
	g := replay(baduk.Setup{Board: b, First: baduk.Black}, nil)
	runLadder(g, prey)
	if g.Prisoners(baduk.Black) < 10 {
		t.Errorf("the ladder ended as %s", g.Board())
	}
	paint(&b, baduk.White, baduk.Pt(5, 5))
	g = replay(baduk.Setup{Board: b, First: baduk.Black}, nil)
	moves := runLadder(g, prey)
	end := g.Board()
	if len(moves) < 8 || len(grid.Liberties(&end, prey)) < 3 {
		t.Errorf("the broken ladder ended as %s", g.Board())
	}
}

func TestARaceHasTheLibertiesAskedFor(t *testing.T) {
	b, _ := baduk.NewBoard(11, 5)
	r := race{
		height: 3,
		shared: 2,
		left:   racer{width: 3, outside: 1, eye: 1},
		right:  racer{width: 1, outside: 2},
	}
	r.draw(&b, 6, baduk.White)
	want := diagram(t, `
		. . . . . . . . . . .
		. X X X X X O O O O .
		. X X O O O X X O O .
		. X X O O O . X . O .
		. X . O . O . X . O .`)
	if b != want {
		t.Errorf("got %s", b)
	}
}

func TestEnclosedGroupsAreLargeAndShortOfLiberties(t *testing.T) {
	table := tableFor("enclosed", 19, []*corpus.Game{rows(19, 40)})
	found := 0
	const episodes = 40
	for range episodes {
		table.begin()
		b := table.game.Board()
		for p := range b.Points() {
			if b.At(p) != baduk.Empty && len(b.Chain(p)) >= 20 && len(grid.Liberties(&b, p)) <= 10 {
				found++
				break
			}
		}
	}
	if found < episodes/2 {
		t.Errorf("%d of %d positions have such a group", found, episodes)
	}
}
