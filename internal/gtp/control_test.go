package gtp

import (
	"reflect"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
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
	if a := parseInfo(strings.Fields("info move C3 winrate 1 pv info move D4 winrate NaN"), false, 1); len(a.Candidates) != 1 || a.Candidates[0].Winrate != 1e-4 {
		t.Errorf("got %+v", a)
	}
}

func TestAnAnswerMayFollowABanner(t *testing.T) {
	var a answer
	for i, line := range []string{"======", "Loading", "", "= one ", "two", " "} {
		if a.take(line) != (i == 5) {
			t.Fatalf("at %q", line)
		}
	}
	if text, err := a.result("name", nil); text != "one\ntwo" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}

func FuzzParseInfo(f *testing.F) {
	f.Add("move C3 visits 5 winrate 2500 order 1 pv C3 info move pass")
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range parseInfo(strings.Fields("info "+text), len(text)%2 == 0, 8).Candidates {
			if !(c.Winrate >= 0 && c.Winrate <= 1) {
				t.Errorf("%q gave %+v", text, c)
			}
		}
	})
}
