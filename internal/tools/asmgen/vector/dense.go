package vector

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

const (
	halfRegisters = rowRegisters / 2
	// lessThan is a predicate of VCMPPS.
	lessThan = 1
)

func combine(w x86.Writer) {
	w.Begin("combineAVX2", attr.NOSPLIT, "func(to, rows *[64]float32, scales []float32)")
	sums := loadRow(w, "to")
	row := w.Argument("rows")
	scales, left := w.SliceArgument("scales")
	w.Repeat(left, func() {
		scale := w.Broadcast(x86.At(scales, 0))
		for i, sum := range sums {
			term := w.Vector()
			w.VMULPS(w.VectorAt(row, i), scale, term)
			w.VADDPS(term, sum, sum)
		}
		w.Advance(row, rowBytes)
		w.Advance(scales, 4)
	})

	to := w.Argument("to")
	for i, sum := range sums {
		w.VMOVUPS(sum, w.VectorAt(to, i))
	}
	w.End()
}

// clippedFactors loads a vector from each half of a row, and clips both.
func clippedFactors(w x86.Writer, row reg.Register, i int, limit reg.VecVirtual) (factors [2]reg.VecVirtual) {
	for half := range factors {
		factors[half] = w.Vector()
		w.VMINPS(w.VectorAt(row, half*halfRegisters+i), limit, factors[half])
	}
	return factors
}

func multiplyHalves(w x86.Writer) {
	w.Begin("multiplyHalvesAVX2", attr.NOSPLIT, "func(products *[32]float32, x *[64]float32, limit float32)")
	products, x := w.Argument("products"), w.Argument("x")
	limit := broadcastArgument(w, "limit")
	for i := range halfRegisters {
		factors := clippedFactors(w, x, i, limit)
		w.VMULPS(factors[0], factors[1], factors[0])
		w.VMOVUPS(factors[0], w.VectorAt(products, i))
	}
	w.End()
}

func multiplyHalvesBackward(w x86.Writer) {
	w.Begin("multiplyHalvesBackwardAVX2", attr.NOSPLIT, "func(x *[64]float32, gradient *[32]float32, limit float32)")
	x, gradient := w.Argument("x"), w.Argument("gradient")
	limit, zero := broadcastArgument(w, "limit"), w.Zero()
	for i := range halfRegisters {
		factors := clippedFactors(w, x, i, limit)
		for half, factor := range factors {
			positive, slope := w.Vector(), w.Vector()
			w.VCMPPS(operand.Imm(lessThan), factor, zero, positive)
			w.VCMPPS(operand.Imm(lessThan), limit, factor, slope)
			w.VANDPS(positive, slope, slope)
			w.VANDPS(factors[1-half], slope, slope)
			w.VMULPS(w.VectorAt(gradient, i), slope, slope)
			w.VMOVUPS(slope, w.VectorAt(x, half*halfRegisters+i))
		}
	}
	w.End()
}
