package plot

import (
	"math"
	"strconv"
)

// scale maps values from low to high onto coordinates.
type scale struct {
	low, high, step float64
	from, to        float64
}

// newScale fits the finite values, out to the nearest ticks if rounded.
func newScale(values []float64, from, to float64, rounded bool) scale {
	s := scale{low: math.Inf(1), high: math.Inf(-1), from: from, to: to}
	whole := true
	for _, v := range values {
		if math.Abs(v) < 1e300 {
			s.low = min(s.low, v)
			s.high = max(s.high, v)
			whole = whole && v == math.Floor(v)
		}
	}
	if s.low > s.high {
		s.low, s.high = 0, 1
	}
	// Widen a range that is all but a single value.
	if size := math.Abs(s.low); s.high-s.low <= max(size*1e-9, 1e-12) {
		padding := max(size/10, 1)
		s.low -= padding
		s.high += padding
	}

	// The least step of 1, 2 or 5 times a power of ten that gives at most eight intervals.
	least := (s.high - s.low) / 8
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{10, 5, 2, 1} {
		if factor*power >= least {
			s.step = factor * power
		}
	}
	if whole {
		s.step = max(s.step, 1)
	}
	if rounded {
		s.low = math.Floor(s.low/s.step+1e-9) * s.step
		s.high = math.Ceil(s.high/s.step-1e-9) * s.step
	}
	return s
}

// at returns the coordinate of a value, clamped to the scale.
func (s scale) at(v float64) float64 {
	clamped := min(max(v, s.low), s.high)
	return s.from + (s.to-s.from)*(clamped-s.low)/(s.high-s.low)
}

func (s scale) ticks() (ticks []float64) {
	for i := int64(math.Ceil(s.low/s.step - 1e-9)); float64(i) <= s.high/s.step+1e-9; i++ {
		ticks = append(ticks, float64(i)*s.step)
	}
	return ticks
}

// label writes a tick, multiplied by a factor, with the decimals that the step needs.
func (s scale) label(tick, factor float64) string {
	decimals := max(0, -math.Floor(math.Log10(s.step*factor)+1e-9))
	return strconv.FormatFloat(tick*factor, 'f', int(decimals), 64)
}
