package checker_test

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
)

// Black captures A1, into a snapback.
func TestACaptureIsNeitherLifeNorAWonRace(t *testing.T) {
	for goal, want := range map[checker.Goal]string{
		checker.Live:    "do not fit the goal",
		checker.Connect: "do not fit the goal",
		checker.Race:    "the goal is not reached",
	} {
		claim := checker.Claim{
			Statement: checker.Statement{Goal: goal, Other: []baduk.Point{at("A1")}},
			Points:    []baduk.Point{at("A2"), at("B2"), at("C2"), at("C1"), at("A1"), at("B1")},
			Lemmas: []checker.Lemma{
				{Zone: "XXXX.x", ToMove: baduk.White},
				{Zone: "XXXXo.", ToMove: baduk.Black, Move: at("B1"), Next: []int{0}},
			},
		}
		_, err := checker.Verify(&checker.Certificate{
			Board:  "...../oooo./xxxo./o.xo.",
			ToMove: baduk.Black,
			Target: claim.Points[:4],
			Claims: []checker.Claim{claim},
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", goal, want, err)
		}
	}
}
