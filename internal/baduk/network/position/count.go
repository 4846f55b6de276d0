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
	// This input has all that is added to the area. Rounding takes off the error of a float32.
	return lead + math.Round(1000*komiUnit*float64(in.Globals[komi]))/1000, true
}
