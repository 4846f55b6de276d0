package elo

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
)

var trials = flag.Int("trials", 1000, "simulated matches for each case")

func tallyOf(pairs [5]int) (t Tally) {
	for score, n := range pairs {
		for range n {
			t.addPair(score/2, score-score/2)
		}
	}
	return t
}

func (t *Tally) addPair(first, second int) {
	t.Add(first)
	t.Add(second)
	t.Pair(first, second)
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// With only two scores the likelihood is the binomial one, and with many pairs the normal one.
func TestKnownValues(t *testing.T) {
	test := SPRT{0, 50, 0.05, 0.05}
	p := ToScore(50)
	if llr, _ := test.Test(tallyOf([5]int{30, 0, 0, 0, 45})); !near(llr, 45*math.Log(2*p)+30*math.Log(2-2*p), 1e-6) {
		t.Errorf("binomial LLR %v", llr)
	}
	if lower, upper := test.Bounds(); !near(lower, -2.944, 1e-3) || !near(upper, 2.944, 1e-3) {
		t.Errorf("bounds %v, %v", lower, upper)
	}

	// The mean is 0.51, and the variance of a pair 0.0749.
	large := tallyOf([5]int{900, 2000, 4000, 2000, 1100})
	e, deviation := large.Estimate(), math.Sqrt(0.0749/10000)
	low, high := FromScore(0.51-1.96*deviation), FromScore(0.51+1.96*deviation)
	if !near(e.Elo, 6.95, 0.01) || !near(e.Low, low, 0.02) || !near(e.High, high, 0.02) {
		t.Errorf("got %+v", e)
	}
	flipped := large.Flipped().Estimate()
	if !near(flipped.Low, -e.High, 1e-6) || !near(flipped.LOS, 1-e.LOS, 1e-6) || !near(e.LOS, 0.99987, 1e-5) {
		t.Errorf("%+v is not the reverse of %+v", flipped, e)
	}

	sweep := tallyOf([5]int{4: 10}).Estimate()
	lowScore := math.Exp(-chiSquare95 * (1 + 4.841459/20) / 20)
	rightInterval := near(ToScore(sweep.Low), lowScore, 1e-6) && math.IsInf(sweep.High, 1)
	if !rightInterval || !near(sweep.Elo, FromScore(20.5/21), 1e-6) {
		t.Errorf("a sweep gives %+v", sweep)
	}
	if even := tallyOf([5]int{2: 10}).Estimate(); even.Elo != 0 || even.Low > -10 || !near(even.Low, -even.High, 1e-6) {
		t.Errorf("ten split pairs give %+v", even)
	}
}

// world is how games turn out. Each opening favours one colour by bias, which
// ties the two games of a pair together, and draw widens the band of draws.
type world struct{ bias, draw float64 }

// simulate returns a function that adds a pair, between sides whose expected score is that of elo.
func (w world) simulate(elo float64, random *rand.Rand) func(*Tally) {
	score := func(edge float64) float64 { return (ToScore(edge-w.draw) + ToScore(edge+w.draw)) / 2 }
	tooSmall := func(edge float64) bool { return score(edge+w.bias)+score(edge-w.bias) < 2*ToScore(elo) }
	edge := bisect(-3000, 3000, tooSmall)
	play := func(edge float64) func() int {
		win, notLose := ToScore(edge-w.draw), ToScore(edge+w.draw)
		return func() int {
			if x := random.Float64(); x < win {
				return 2
			} else if x < notLose {
				return 1
			}
			return 0
		}
	}
	first, second := play(edge+w.bias), play(edge-w.bias)
	return func(t *Tally) { t.addPair(first(), second()) }
}

var worlds = []world{{0, 0}, {250, 0}, {100, 200}}

// slack is three standard errors of a simulated rate of 5%.
func slack() float64 { return 3 * math.Sqrt(0.05*0.95/float64(*trials)) }

func TestTheIntervalCoversTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, w := range worlds {
		for _, c := range []struct {
			elo   float64
			pairs int
		}{{0, 500}, {30, 100}, {200, 50}, {100, 10}, {500, 20}} {
			add, covered := w.simulate(c.elo, random), 0
			for range *trials {
				var tally Tally
				for range c.pairs {
					add(&tally)
				}
				if e := tally.Estimate(); e.Low <= c.elo && c.elo <= e.High {
					covered++
				}
			}
			// A short match has few possible results, so its rate cannot be exact.
			rate, least, most := float64(covered)/float64(*trials), 0.945, 0.965
			if c.pairs < 50 {
				least, most = 0.945, 1
			}
			t.Logf("%+v, %+v: covered %.4f", w, c, rate)
			if rate < least-slack() || rate > most+slack() {
				t.Fail()
			}
		}
	}
}

func TestTheTestErrsAsOftenAsStated(t *testing.T) {
	if testing.Short() {
		t.Skip("the simulation is too slow for -short")
	}
	random := rand.New(rand.NewPCG(3, 4))
	test := SPRT{0, 40, 0.05, 0.05}
	for _, w := range worlds {
		for i, elo := range []float64{test.Elo0, test.Elo1} {
			add, wrong, games := w.simulate(elo, random), 0, 0
			for range *trials {
				var tally Tally
				verdict := Undecided
				for verdict == Undecided {
					add(&tally)
					_, verdict = test.Test(tally)
				}
				games += tally.Count()
				if verdict != []Verdict{H0, H1}[i] {
					wrong++
				}
			}
			// The last pair overshoots a bound, which lowers the rate a little.
			rate := float64(wrong) / float64(*trials)
			t.Logf("%+v, %+v at %v Elo: wrong %.4f, in %d games", test, w, elo, rate, games / *trials)
			if rate > 0.05+slack() || rate < 0.04-slack() {
				t.Fail()
			}
		}
	}
}
