// Package elo turns the results of games into a difference in strength, and into
// the verdict of a sequential test.
//
// Start at [Tally]. The two games of a pair share an opening and so are not
// independent: the unit is the pair, with its five possible scores. The interval
// and the test in sprt.go both rest on one function, the likelihood of a mean
// score with the five chances otherwise free. That is the generalized SPRT of
// Michel Van den Bergh, as used by Stockfish's Fishtest. Elo is logistic.
package elo

import "math"

// Tally counts games from one side's point of view. Scores are in half points.
type Tally struct {
	// Games counts losses, draws and wins.
	Games [3]int
	// Pairs is the pentanomial count: the finished pairs that scored 0 to 4.
	Pairs [5]int
	// unpaired counts the games that are in no finished pair.
	unpaired [3]int
}

// Add counts a game.
func (t *Tally) Add(score int) {
	t.Games[score]++
	t.unpaired[score]++
}

// Pair says that two games already counted are a pair.
func (t *Tally) Pair(first, second int) {
	t.unpaired[first]--
	t.unpaired[second]--
	t.Pairs[first+second]++
}

// Join adds the games of another tally.
func (t *Tally) Join(other Tally) {
	for i := range t.Games {
		t.Games[i] += other.Games[i]
		t.unpaired[i] += other.unpaired[i]
	}
	for i := range t.Pairs {
		t.Pairs[i] += other.Pairs[i]
	}
}

// Flipped returns the opponent's tally.
func (t Tally) Flipped() Tally {
	flip := func(c [3]int) [3]int { return [3]int{c[2], c[1], c[0]} }
	p := t.Pairs
	return Tally{Games: flip(t.Games), Pairs: [5]int{p[4], p[3], p[2], p[1], p[0]}, unpaired: flip(t.unpaired)}
}

// Count returns the number of games.
func (t Tally) Count() int { return t.Games[0] + t.Games[1] + t.Games[2] }

// Score returns the share of the points, or one half before any game.
func (t Tally) Score() float64 {
	if t.Count() == 0 {
		return 0.5
	}
	return float64(t.Games[1]+2*t.Games[2]) / float64(2*t.Count())
}

// FromScore returns the difference at which a side expects that share of the points.
func FromScore(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

// ToScore is the inverse of [FromScore].
func ToScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// Estimate is a difference in Elo with its 95% interval.
type Estimate struct {
	// Elo is always finite: for a clean sweep it is as if one more game were drawn.
	Elo float64
	// Low or High is infinite if no game tells against that.
	Low, High float64
	// LOS is the likelihood of superiority, the confidence that Elo is above zero.
	LOS float64
}

// chiSquare95 is the 95th percentile of chi-squared with one degree of freedom.
const chiSquare95 = 3.841458820694124

// Estimate returns the differences that a likelihood-ratio test does not reject.
// Unlike a mean with two standard errors, this holds up in short and one-sided matches.
func (t Tally) Estimate() Estimate {
	if t.Count() == 0 {
		return Estimate{Low: math.Inf(-1), High: math.Inf(1), LOS: 0.5}
	}

	// An unpaired game weighs half a pair, which overstates its variance.
	s := t.pairs()
	for score, n := range t.unpaired {
		s[2*score] += float64(n) / 2
	}

	// The variance comes from the same few pairs, so the threshold is widened as
	// Student's t would widen it, to first order.
	score := t.Score()
	widening := 1 + (chiSquare95+1)/float64(t.Count())
	bound := func(extreme float64) float64 {
		if score == extreme {
			return FromScore(extreme)
		}
		accepted := func(mean float64) bool { return 2*s.logLikelihoodDrop(mean) < chiSquare95*widening }
		return FromScore(bisect(score, extreme, accepted))
	}

	sweep := 0.5 / float64(t.Count()+1)
	// The signed root of twice the drop is a z-score, and Φ(z) = (1 + erf(z/√2)) / 2.
	zOverRoot2 := math.Copysign(math.Sqrt(s.logLikelihoodDrop(0.5)/widening), score-0.5)
	return Estimate{
		Elo:  FromScore(min(max(score, sweep), 1-sweep)),
		Low:  bound(0),
		High: bound(1),
		LOS:  (1 + math.Erf(zOverRoot2)) / 2,
	}
}

// sample is the number of pairs whose share of the points was 0, 1/4, ... 1.
type sample [5]float64

func (t Tally) pairs() (s sample) {
	for i, n := range t.Pairs {
		s[i] = float64(n)
	}
	return s
}

// logLikelihoodDrop returns how far the log-likelihood falls below its maximum when the
// mean score must be the given one: the maximum over θ of Σ n(x) log(1 + θ(x-mean)).
// The best such distribution gives each score x its observed share divided by 1+θ(x-mean).
// At either end of θ's range the rest of the probability goes to a score that was never seen.
func (s sample) logLikelihoodDrop(mean float64) float64 {
	theta := bisect(-1/(1-mean), 1/mean, func(theta float64) bool {
		slope := 0.0
		for i, n := range s {
			d := float64(i)/4 - mean
			slope += n * d / (1 + theta*d)
		}
		return slope > 0
	})
	sum := 0.0
	for i, n := range s {
		sum += n * math.Log1p(theta*(float64(i)/4-mean))
	}
	return max(sum, 0)
}

// bisect finds where holds stops being true on the way from one value to
// another, and never tries either end.
func bisect(from, to float64, holds func(float64) bool) float64 {
	for range 36 {
		middle := (from + to) / 2
		if holds(middle) {
			from = middle
		} else {
			to = middle
		}
	}
	return (from + to) / 2
}
