package position

import "math"

// Count returns the lead of the side to move, given its ownership of each point, from -1
// to 1. It reports whether the game can be counted so: every |ownership| must reach the
// threshold, and the two sides' areas must meet only at their living stones. Ownership does
// not show a group tax.
func (in *Input) Count(owners []float32, threshold float32) (lead float64, ok bool) {
	if in.Globals[groupTax] != 0 {
		return 0, false
	}
	mine := func(m int) bool { return owners[m] > 0 }
	living := func(m int) bool {
		return mine(m) && in.Planes[m]&ownStone != 0 || !mine(m) && in.Planes[m]&opposingStone != 0
	}
	open := func(a, b int) bool { return mine(a) != mine(b) && !(living(a) && living(b)) }
	for m := range in.Width * in.Height {
		openLeft := m%in.Width > 0 && open(m, m-1)
		openAbove := m >= in.Width && open(m, m-in.Width)
		if max(owners[m], -owners[m]) < threshold || openLeft || openAbove {
			return 0, false
		}
		lead += math.Copysign(1, float64(owners[m]))
	}
	return lead + in.bonus(), true
}

// LeadBounds returns the least and the most that the side to move can lead by, given its
// ownership of each point.
func (in *Input) LeadBounds(owners []float32) (least, most float64) {
	if in.Globals[groupTax] != 0 {
		return math.Inf(-1), math.Inf(1)
	}
	// By territory the count also depends on who plays the last stone.
	expected := in.bonus()
	uncertainty := 1.0
	for _, owner := range owners[:in.Width*in.Height] {
		expected += float64(owner)
		uncertainty += 1 - math.Abs(float64(owner))
	}
	return expected - uncertainty, expected + uncertainty
}

// bonus returns all that is added to the area of the side to move. Rounding takes off the
// error of a float32.
func (in *Input) bonus() float64 {
	return math.Round(1000*komiUnit*float64(in.Globals[komi])) / 1000
}
