package papers

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/engine/influence"
)

func wantVerdict(t *testing.T, r *Report, beginning string, want Verdict) {
	t.Helper()
	i := slices.IndexFunc(r.Claims, func(c Claim) bool { return strings.HasPrefix(c.Text, beginning) })
	if i < 0 || r.Claims[i].Verdict != want {
		t.Errorf("want %q for %q in %+v", want, beginning, r.Claims)
	}
}

func TestAVerdictNeedsTheWholeInterval(t *testing.T) {
	for _, c := range []struct {
		Estimate
		want Verdict
	}{
		{proportion(400, 1000), Holds},
		{proportion(490, 1000), Undecided},
		{proportion(600, 1000), Fails},
		{proportion(200, 1000), Fails},
		{proportion(0, 0), Undecided},
		{mean([]float64{0.4, 0.4}), Undecided}, // two samples that agree are no certainty
	} {
		if got := within(c.Estimate, 0.3, 0.5); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.Estimate, got, c.want)
		}
	}
	if allOf(Holds, Undecided) != Undecided || allOf(Undecided, Fails) != Fails || allOf(Holds, Holds) != Holds {
		t.Error("verdicts do not combine")
	}
}

func TestLastCrossing(t *testing.T) {
	for want, rates := range map[float64][]float64{
		53.5:       {0.4, 0.8, 0.4},
		0:          {0.4, 0.4, 0.6},
		unfiltered: {0.4, 0.4, 0.3},
	} {
		if got := lastCrossing([]int{71, 61, 51}, rates, 0.5); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v crosses at %g, want %g", rates, got, want)
		}
	}
}

// fallingCurves returns games whose win rate falls through a baseline of a half at each filter's own threshold.
func fallingCurves(settings winRateSettings, samples int, crossings map[influence.Method]int) (results []branches) {
	random := rand.New(rand.NewPCG(4, 4))
	for range samples {
		for _, a := range settings.round() {
			b := branches{arm: a}
			for _, threshold := range a.thresholds {
				rate := 0.5
				if a.Filter != influence.None {
					rate += 0.01 * float64(threshold-crossings[a.Filter])
				}
				b.Games = append(b.Games, branch{threshold, random.Float64() < rate, 1})
			}
			results = append(results, b)
		}
	}
	return results
}

func TestVerdictsOnKnownCurves(t *testing.T) {
	settings := winRateSettings{Playouts: 100, Thresholds: []int{71, 61, 51, 41, 31, 21, 11, 1}}
	crossings := map[influence.Method]int{
		influence.Highest:  80,
		influence.Lowest:   80,
		influence.Middle:   50,
		influence.Steepest: 46,
		influence.Switch:   26,
	}
	r := reportWinRate(settings, fallingCurves(settings, 300, crossings))
	wantFigure(t, r, "Crossing point, 4 (steepest)", 40, 52)
	wantFigure(t, r, "Crossing point, 4 then 3, less that of 4", -28, -12)
	wantVerdict(t, r, "Switching", Holds)
	wantVerdict(t, r, "Methods 1 and 2 fall early", Holds)
	wantVerdict(t, r, "Method 3 drops", Fails)
	wantVerdict(t, r, "Method 4 follows", Fails)

	crossings[influence.Switch] = crossings[influence.Steepest]
	wantVerdict(t, reportWinRate(settings, fallingCurves(settings, 300, crossings)), "Switching", Undecided)
}

func TestKomiDecidesTheGame(t *testing.T) {
	for komi, blackWins := range map[float64]bool{-81.5: true, 81.5: false} {
		g := newGoGame(9, komi, rand.New(rand.NewPCG(5, 5)))
		if wins := g.wins(g.candidates[0], 1); (wins == 1) != blackWins {
			t.Errorf("at komi %g a playout gave %g", komi, wins)
		}
		for g.inProgress(t.Context()) {
			g.move(t.Context(), influence.None, 1)
		}
		if g.blackWon() != blackWins {
			t.Errorf("the game at komi %g went the other way", komi)
		}
	}
}
