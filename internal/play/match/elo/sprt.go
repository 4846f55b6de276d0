package elo

import (
	"errors"
	"math"
)

// SPRT is a sequential probability ratio test of H0, that the difference is Elo0, against H1,
// that it is Elo1. Alpha is the chance of accepting H1 when H0 holds, and Beta the reverse.
type SPRT struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
}

// Verdict is what a test has accepted.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	H0        Verdict = "H0"
	H1        Verdict = "H1"
)

// Check refuses a test that makes no sense.
func (s SPRT) Check() error {
	switch {
	case !(-1000 <= s.Elo0 && s.Elo0 < s.Elo1 && s.Elo1 <= 1000):
		return errors.New("elo0 must be below elo1, and both within 1000 of zero")
	case !(s.Alpha > 0 && s.Alpha < 0.5 && s.Beta > 0 && s.Beta < 0.5):
		return errors.New("alpha and beta must be above 0 and below 0.5")
	}
	return nil
}

// Bounds returns Wald's: the log-likelihood ratios at which H0 and H1 are accepted.
func (s SPRT) Bounds() (lower, upper float64) {
	return math.Log(s.Beta / (1 - s.Alpha)), math.Log((1 - s.Beta) / s.Alpha)
}

// Test returns the log-likelihood ratio of the finished pairs, and what it shows.
func (s SPRT) Test(t Tally) (llr float64, v Verdict) {
	pairs := t.pairs()
	llr = pairs.logLikelihoodDrop(ToScore(s.Elo0)) - pairs.logLikelihoodDrop(ToScore(s.Elo1))
	lower, upper := s.Bounds()
	switch {
	case llr <= lower:
		return llr, H0
	case llr >= upper:
		return llr, H1
	}
	return llr, Undecided
}
