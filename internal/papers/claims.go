package papers

import (
	"fmt"
	"math"
	"slices"
)

// Claim is something that a paper says, put so that a run can test it.
type Claim struct {
	Text    string  `json:"claim"`
	Verdict Verdict `json:"verdict"`
}

// Verdict is what a run's 95% intervals show of a claim, each taken by itself.
type Verdict string

// The verdicts.
const (
	Holds     Verdict = "holds"
	Fails     Verdict = "does not hold"
	Undecided Verdict = "undecided"
)

// minSamples is the fewest samples whose interval is trusted with a verdict.
const minSamples = 20

func (r *Report) claim(verdict Verdict, format string, args ...any) {
	r.Claims = append(r.Claims, Claim{fmt.Sprintf(format, args...), verdict})
}

// within tests that a quantity lies between two values.
func within(e Estimate, low, high float64) Verdict {
	switch {
	case e.Samples < minSamples:
		return Undecided
	case low < e.Low && e.High < high:
		return Holds
	case e.High < low || high < e.Low:
		return Fails
	}
	return Undecided
}

func above(e Estimate, value float64) Verdict { return within(e, value, math.Inf(1)) }
func below(e Estimate, value float64) Verdict { return within(e, math.Inf(-1), value) }

// nonzero tests that there is a difference, which no sample can disprove.
func nonzero(e Estimate) Verdict {
	if above(e, 0) == Undecided {
		return Undecided
	}
	return Holds
}

// allOf tests that several claims hold together.
func allOf(verdicts ...Verdict) Verdict {
	switch {
	case slices.Contains(verdicts, Fails):
		return Fails
	case slices.Contains(verdicts, Undecided):
		return Undecided
	}
	return Holds
}
