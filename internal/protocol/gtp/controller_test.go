package gtp

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/protocol/transport"
)

func TestParseInfo(t *testing.T) {
	const kata = "info move C3 visits 5 winrate 0.25 order 1 pv C3 pass pvVisits 5 1 " +
		"info move D4 visits 20 utility -0.1 winrate 1 prior 0.5 lcb -0.2 isSymmetryOf F6 order 0 pv D4 E5 rootInfo visits 26 winrate 0.9"
	want := []game.Candidate{
		{Move: "D4", Visits: 20, Winrate: 1, Prior: 0.5, PV: []string{"D4", "E5"}},
		{Move: "C3", Visits: 5, Winrate: 0.25, PV: []string{"C3", "pass"}},
	}
	if a := parseInfo(strings.Fields(kata), true, 8); !reflect.DeepEqual(a.Candidates, want) || a.Nodes != 25 {
		t.Errorf("got %+v", a)
	}
	a := parseInfo(strings.Fields("info move C3 winrate 1 pv info move D4 winrate NaN"), false, 1)
	if len(a.Candidates) != 1 || a.Candidates[0].Winrate != 1e-4 {
		t.Errorf("got %+v", a)
	}
}

func TestAnAnswerMayFollowABanner(t *testing.T) {
	var a response
	for i, line := range []string{"======", "Loading", "", "= one ", "two", " "} {
		if a.take(line) != (i == 5) {
			t.Fatalf("at %q", line)
		}
	}
	if text, err := a.result("name", nil); text != "one\ntwo" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}

// Whatever an engine says, the controller gives an error or legal moves with sane values.
func FuzzController(f *testing.F) {
	const setUp = "=\n\n=\n\n=\n\n"
	f.Add("banner\n= a\n\n? no\n\n= final_status_list\n\n" + setUp + "= c3\n\n= RESIGN\n\n= a1\nb2\n\n")
	f.Add("= a\n\n= 1\n\n= lz-genmove_analyze undo\n\n" + setUp + "=\ninfo move C3 visits 5 winrate 2500 order 1 pv C3 b2 info move pass\nplay C3\n\n=\n\n= b2\n\n")
	f.Add("= a\n\n= 1\n\n= kata-genmove_analyze\nkata-analyze\n\n" + setUp + "=\nplay pass\n\n" + setUp +
		"=\ninfo move D4 visits 20 winrate 0.9 scoreLead -3 prior 0.5 lcb -0.2 order 0 pv D4 E5 rootInfo visits 26\n\n")
	f.Fuzz(func(t *testing.T, said string) {
		p := transport.Replay(said)
		defer p.Close()
		s, _ := gogame.Game{}.Start(game.Setup{"size": "5"})
		c, err := NewController(t.Context(), p, gogame.Game{}, nil, time.Minute)
		if err != nil {
			return
		}
		a, err := c.Move(t.Context(), s, game.Limits{})
		if err == nil {
			gametest.CheckAnalysis(t, s, a)
			a, err = c.Search(t.Context(), s, game.Limits{}, func(a game.Analysis) { gametest.CheckAnalysis(t, s, a) })
		}
		if err == nil {
			gametest.CheckAnalysis(t, s, a)
			_, _ = c.DeadStones(t.Context(), s) // the caller checks them against the board
		}
	})
}
