package position

import "math"

// Count returns the lead of the side to move, given how surely it has each point, from
// -1 to 1. It reports whether the game can be counted so: every point must be as sure
// as that, and the two sides' areas must meet only at their living stones.
func (in *Input) Count(owners []float32, sure float32) (lead float64, plain bool) {
	mine := func(m int) bool { return owners[m] > 0 }
	living := func(m int) bool {
		return mine(m) && in.Planes[m]&ownStone != 0 || !mine(m) && in.Planes[m]&opposingStone != 0
	}
	open := func(a, b int) bool { return mine(a) != mine(b) && !(living(a) && living(b)) }
	for m := range in.Width * in.Height {
		if max(owners[m], -owners[m]) < sure || m%in.Width > 0 && open(m, m-1) || m >= in.Width && open(m, m-in.Width) {
			return 0, false
		}
		lead += math.Copysign(1, float64(owners[m]))
	}
	return lead + in.bonus(), true
}

// LeadBounds returns the least and the most that the side to move can lead by, given how
// surely it has each point.
func (in *Input) LeadBounds(owners []float32) (least, most float64) {
	// By territory the count also depends on who plays the last stone.
	expected, doubt := in.bonus(), 1.0
	for _, owner := range owners[:in.Width*in.Height] {
		expected += float64(owner)
		doubt += 1 - math.Abs(float64(owner))
	}
	return expected - doubt, expected + doubt
}

// bonus returns all that is added to the area of the side to move. Rounding takes off the
// error of a float32.
func (in *Input) bonus() float64 {
	return math.Round(1000*komiUnit*float64(in.Globals[komi])) / 1000
}
