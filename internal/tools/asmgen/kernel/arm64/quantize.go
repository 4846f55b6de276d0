package arm64

import "github.com/kishi/kishi/internal/tools/asmgen/kernel"

// rounder, added to a small float, leaves the nearest integer in the low bits of the sum.
// That makes one FMLA of scaling and rounding.
const rounder = 3 << 22

// quantize is for a format with no zero point and no norm. It goes through the rows twice,
// first for their scales and then to round them, so that the long wait for one row's scale
// holds up nothing.
func quantize() *routine {
	r := newRoutine("quantize", kernel.Quantize)
	inverseLimit := r.broadcastArgument("limits", kernel.InverseLimit)
	minScale := r.broadcastArgument("limits", kernel.MinScale)
	r.eachPairOfRows(func(dst, src *register) {
		largest := r.zero(2)
		r.eachVector(stepWidth, func(channel *register) {
			magnitudes := r.apply(fabs, r.load(r.element(src, channel), 0, stepWidth))
			r.update(fmax, largest, r.foldMax(magnitudes, len(largest)))
		})
		scale := r.Product(r.apply(fmaxv, r.foldMax(largest, 1)), inverseLimit)
		r.emit("FMOVS F%v, (R%v)", r.apply(fmax, scale, minScale)[0], dst)
	})

	one, rounders := r.Constant(1), r.Constant(rounder).widened(stepWidth)
	r.eachPairOfRows(func(dst, src *register) {
		factor := r.apply(fdiv, one, r.loadOne(dst))
		out := r.result(general, "ADD $%d, R%v, R%v", kernel.WordBytes, dst)
		r.eachVector(stepWidth, func(channel *register) {
			rounded := kernel.MulAdd(r, rounders, factor, r.load(r.element(src, channel), 0, stepWidth))
			r.store(r.lowHalves("B16", r.lowHalves("H8", rounded)), out, 0)
			r.advance(out, kernel.ChannelStep)
		})
	})
	return r
}

// foldMax halves a vector down to a width, keeping the maxima.
func (r *routine) foldMax(x vector, width int) vector {
	for len(x) > width {
		x = r.apply(fmax, x[:len(x)/2], x[len(x)/2:])
	}
	return x
}

// lowHalves packs the low half of each lane into an arrangement of narrower lanes.
func (r *routine) lowHalves(arrangement string, x vector) (packed vector) {
	format := "VUZP1 V%v." + arrangement + ", V%v." + arrangement + ", V%v." + arrangement
	for i := 0; i < len(x); i += 2 {
		packed = append(packed, r.result(simd, format, x[i+1], x[i]))
	}
	return packed
}
