package arm64

import (
	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/neon"
)

// rounder, added to a small float, leaves the nearest integer in the low bits of the sum.
// That makes one FMLA of scaling and rounding.
const rounder = 3 << 22

// quantize is for a format with no zero point and no norm. It goes through the rows twice,
// first for their scales and then to round them, so that the long wait for one row's scale
// holds up nothing.
func quantize() *routine {
	r := newRoutine("quantize", kernel.Quantize)
	inverseLimit := r.BroadcastArgument("limits", kernel.InverseLimit)
	minScale := r.BroadcastArgument("limits", kernel.MinScale)
	r.eachPairOfRows(func(dst, src *register) {
		largest := r.Zero(2)
		r.eachVector(stepWidth, func(channel *register) {
			magnitudes := r.Apply(neon.FABS, r.Load(r.element(src, channel), 0, stepWidth))
			r.Update(neon.FMAX, largest, r.foldMax(magnitudes, len(largest)))
		})
		scale := r.Product(r.Apply(neon.FMAXV, r.foldMax(largest, 1)), inverseLimit)
		r.Emit("FMOVS F%v, (R%v)", r.Apply(neon.FMAX, scale, minScale)[0], dst)
	})

	one, rounders := r.Constant(1), r.Constant(rounder).Widened(stepWidth)
	r.eachPairOfRows(func(dst, src *register) {
		factor := r.Apply(neon.FDIV, one, r.LoadOne(dst))
		out := r.Result(neon.General, "ADD $%d, R%v, R%v", kernel.WordBytes, dst)
		r.eachVector(stepWidth, func(channel *register) {
			rounded := kernel.MulAdd(r, rounders, factor, r.Load(r.element(src, channel), 0, stepWidth))
			r.Store(r.LowHalves("B16", r.LowHalves("H8", rounded)), out, 0)
			r.Advance(out, kernel.ChannelStep)
		})
	})
	return r
}

// foldMax halves a vector down to a width, keeping the maxima.
func (r *routine) foldMax(x vector, width int) vector {
	for len(x) > width {
		x = r.Apply(neon.FMAX, x[:len(x)/2], x[len(x)/2:])
	}
	return x
}
