package papers

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/kishi/kishi/internal/baduk/engine/influence"
)

// The thresholds at which the curves are compared. The paper's text names none.
const (
	openingThreshold = 71
	middleThreshold  = 41
)

const (
	// baselineTolerance is how near to the paper's baseline ours must be, to count as the same.
	baselineTolerance = 0.05
	// curveTolerance is how near two curves must be, to count as alike.
	curveTolerance = 0.10
	resamples      = 1000
)

// paperBaseline is Black's 57% with no filter, from the paper's 1,000 games.
var paperBaseline = proportion(570, 1000)

func matchesPaperBaseline(rate Estimate) Verdict {
	return within(difference(rate, paperBaseline), -baselineTolerance, baselineTolerance)
}

// judgeCurves tests what section 4.3 says of the curves.
func judgeCurves(r *Report, baseline Estimate, rate func(m influence.Method, threshold int) Estimate) {
	lead := func(m, other influence.Method) Estimate {
		return difference(rate(m, middleThreshold), rate(other, middleThreshold))
	}
	hasFallen := func(m influence.Method, threshold int) Verdict {
		return below(difference(rate(m, threshold), baseline), 0)
	}
	var best, unlikeRandom []Verdict
	for _, m := range influence.Methods {
		unlikeRandom = append(unlikeRandom, nonzero(lead(m, influence.Random)))
		if m != influence.Crowded {
			best = append(best, above(lead(influence.Crowded, m), 0))
		}
	}
	r.claim(allOf(best...), "Method 5 is the most effective, at threshold %d", middleThreshold)
	r.claim(allOf(unlikeRandom...), "Every method differs from the random half, at threshold %d", middleThreshold)
	for _, threshold := range []int{matchedThreshold, middleThreshold} {
		fallen := allOf(hasFallen(influence.Highest, threshold), hasFallen(influence.Lowest, threshold))
		r.claim(fallen, "Methods 1 and 2 fall early: both are below the baseline at threshold %d", threshold)
	}
	r.claim(hasFallen(influence.Middle, openingThreshold),
		"Method 3 drops in the opening: it is below the baseline at threshold %d", openingThreshold)
	r.claim(within(lead(influence.Steepest, influence.Crowded), -curveTolerance, curveTolerance),
		"Method 4 follows method 5, within %g points at threshold %d", 100*curveTolerance, middleThreshold)
}

// crossing is the estimate of where a curve crosses the baseline, with its bootstrap replicates.
type crossing struct {
	value      float64
	replicates []float64
	games      int
}

func (c crossing) estimate() Estimate {
	sorted := slices.Sorted(slices.Values(c.replicates))
	low := stat.Quantile(0.025, stat.Empirical, sorted, nil)
	high := stat.Quantile(0.975, stat.Empirical, sorted, nil)
	return Estimate{c.value, low, high, c.games}
}

// minus returns the difference of two crossings, whose replicates have the same baselines.
func (c crossing) minus(other crossing) crossing {
	d := crossing{value: c.value - other.value, games: min(c.games, other.games)}
	for i, replicate := range c.replicates {
		d.replicates = append(d.replicates, replicate-other.replicates[i])
	}
	return d
}

// reportCrossings gives the paper's boundary values, and tests that the switch of method moves one.
func reportCrossings(r *Report, settings winRateSettings, results []branches) {
	byFilter := map[influence.Method][]branches{}
	for _, b := range results {
		// The two main points are no part of a curve.
		if b.Playouts == settings.Playouts {
			byFilter[b.Filter] = append(byFilter[b.Filter], b)
		}
	}
	const moves = "Switching from method 4 to 3 moves the crossing point"
	for _, m := range append([]influence.Method{influence.None}, influence.Filters...) {
		if len(byFilter[m]) < minSamples {
			r.claim(Undecided, moves)
			return
		}
	}

	// Whole units are resampled, since the points of a curve share their games' openings.
	random := rand.New(rand.NewPCG(1, 1))
	baselines := make([]float64, resamples)
	for i := range baselines {
		baselines[i] = winRates(resample(byFilter[influence.None], random))[0]
	}
	baseline := winRates(byFilter[influence.None])[0]
	crossings := map[influence.Method]crossing{}
	for _, m := range influence.Filters {
		units := byFilter[m]
		c := crossing{value: lastCrossing(settings.Thresholds, winRates(units), baseline), games: len(units)}
		for _, level := range baselines {
			rates := winRates(resample(units, random))
			c.replicates = append(c.replicates, lastCrossing(settings.Thresholds, rates, level))
		}
		crossings[m] = c
		r.add("Crossing point, "+m.Title(), "", c.estimate())
	}
	moved := crossings[influence.Switch].minus(crossings[influence.Steepest]).estimate()
	r.add("Crossing point, 4 then 3, less that of 4", "not 0", moved)
	r.claim(nonzero(moved), moves)
	r.note("A crossing point is the threshold past which a curve stays below the baseline, or 0 if it ends above. " +
		"Its interval is by the bootstrap.")
}

func resample(units []branches, random *rand.Rand) []branches {
	return column(units, func(branches) branches { return units[random.IntN(len(units))] })
}

// winRates returns Black's win rate at each threshold of one arm's units.
func winRates(units []branches) []float64 {
	rates := make([]float64, len(units[0].Games))
	for i := range rates {
		wins := 0
		for _, b := range units {
			if b.Games[i].Won {
				wins++
			}
		}
		rates[i] = float64(wins) / float64(len(units))
	}
	return rates
}

// lastCrossing returns the threshold past which a curve stays below the baseline, by linear
// interpolation, or 0 if it does not end below.
func lastCrossing(thresholds []int, rates []float64, baseline float64) float64 {
	for i, rate := range slices.Backward(rates) {
		switch {
		case rate < baseline:
			continue
		case i == len(rates)-1:
			return 0
		}
		share := (rate - baseline) / (rate - rates[i+1])
		return float64(thresholds[i]) + share*float64(thresholds[i+1]-thresholds[i])
	}
	return unfiltered
}
