package review

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

// Black's corner lives or dies by B7, and with this komi so does the game.
const cornerAtStake = "...xo.o/xxxxoo./ooooooo/xxxxxxx/......./.x.x.x./......."

func TestGoWithPassesAndMovesOutOfTurn(t *testing.T) {
	g := gogame.Game{}
	setup := game.Setup{"position": cornerAtStake + " x", "komi": "15.5"}
	s, err := game.Replay(g, setup, []game.Move{
		{Side: game.Black, Text: "pass"},
		{Side: game.Black, Text: "B7"},
		{Side: game.White, Text: "pass"},
		{Side: game.Black, Text: "pass"},
	})
	if err != nil {
		t.Fatal(err)
	}
	r, err := Run(t.Context(), newEngine(g), turnsOf(s), game.Limits{Nodes: 40}, Progress{})
	if err != nil || len(r.Moves) != 4 {
		t.Fatalf("%+v, %v", r, err)
	}
	if v := r.Moves[0]; v.Grade != Blunder || v.Best != "B7" || !slices.Equal(r.Mistakes, []int{0}) {
		t.Errorf("the mistakes are %v, and the first pass is %+v", r.Mistakes, v)
	}
	if v := r.Moves[1]; v.Side != game.Black || v.Grade != Best {
		t.Errorf("the move out of turn is %+v", v)
	}
	if v := r.Moves[3]; v.After.Winrate < 0.8 {
		t.Errorf("the last pass is %+v", v)
	}
}

// The later ones come when the game is lost, and there is no chance left to lose.
func TestWastedMovesOn19x19AreBlunders(t *testing.T) {
	g := gogame.Game{}
	s := gametest.Start(t, g, game.Setup{"rules": "japanese"}, "D4 Q16 T1 D16 pass Q4 A19 C6 T19 F3")
	r, err := Run(t.Context(), newEngine(g), turnsOf(s), game.Limits{Nodes: 4}, Progress{})
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range r.Moves {
		wasted := v.Side == game.Black && v.Number > 1
		if wasted && (v.Grade != Blunder || *v.Points <= 10) || !wasted && v.Grade.Faulty() {
			t.Errorf("move %d, %s, is graded %s and loses %s", v.Number, v.Move, v.Grade, v.Cost())
		}
	}
}

func TestARetryPraisesAPassOnlyAtTheEnd(t *testing.T) {
	g := gogame.Game{}
	for _, c := range []struct {
		name  string
		setup game.Setup
		moves string
		right bool
	}{
		{"in the opening", game.Setup{"size": "19"}, "Q16 D4", false},
		{"in a lost game", game.Setup{"size": "9"}, "A1 E5 J9 C6", false},
		{"in a won game", game.Setup{"size": "9"}, "E5 A1 C6 J9", false},
		{"after a pass in the opening", game.Setup{"size": "9"}, "E5 pass", false},
		{"at the end", game.Setup{"position": cornerAtStake + " x", "komi": "15.5"}, "B7 pass", true},
		{"at the end of a lost game", game.Setup{"position": cornerAtStake + " x", "komi": "0.5"}, "B7", true},
	} {
		for _, rules := range []string{"chinese", "japanese"} {
			s := gametest.Start(t, g, c.setup.With("rules", rules), c.moves)
			v, err := Judge(t.Context(), newEngine(g), s, game.Pass, game.Limits{Nodes: 16})
			if err != nil || v.Grade.Faulty() == c.right {
				t.Errorf("%s, by %s rules, a pass is graded %s and loses %s: %v", c.name, rules, v.Grade, v.Cost(), err)
			}
		}
	}
}
