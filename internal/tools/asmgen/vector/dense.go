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

// positiveMask returns a register with a bit for each positive number of a row.
func positiveMask(w x86.Writer, row reg.Register) reg.Register {
	zero, mask := w.Zero(), w.GP64()
	w.XORQ(mask, mask)
	for i := range rowRegisters {
		positive, bits := w.Vector(), w.GP64()
		w.VCMPPS(operand.Imm(lessThan), w.VectorAt(row, i), zero, positive)
		w.VMOVMSKPS(positive, bits.As32())
		w.SHLQ(operand.Imm(uint64(8*i)), bits)
		w.ORQ(bits, mask)
	}
	return mask
}

// eachPositive runs body with each positive number of the parameter x, broadcast, and the address of
// its row of the parameter rows.
func eachPositive(w x86.Writer, body func(scale reg.VecVirtual, row reg.Register)) {
	x, rows := w.Argument("x"), w.Argument("rows")
	mask := positiveMask(w, x)
	top, end := w.NewLabel(), w.NewLabel()
	w.TESTQ(mask, mask)
	w.JZ(operand.LabelRef(end))
	w.Label(top)
	row, below := w.GP64(), w.GP64()
	w.TZCNTQ(mask, row)
	scale := w.Broadcast(x86.Element(x, row))
	w.SHLQ(operand.Imm(rowShift), row)
	w.ADDQ(rows, row)
	body(scale, row)
	w.LEAQ(x86.At(mask, -1), below)
	w.ANDQ(below, mask)
	w.JNZ(operand.LabelRef(top))
	w.Label(end)
}

func combinePositive(w x86.Writer) {
	w.Begin("combinePositiveAVX2", attr.NOSPLIT, "func(to, rows, x *[64]float32)")
	sums := loadRow(w, "to")
	eachPositive(w, func(scale reg.VecVirtual, row reg.Register) {
		for i, sum := range sums {
			term := w.Vector()
			w.VMULPS(w.VectorAt(row, i), scale, term)
			w.VADDPS(term, sum, sum)
		}
	})

	to := w.Argument("to")
	for i, sum := range sums {
		w.VMOVUPS(sum, w.VectorAt(to, i))
	}
	w.End()
}

func addOuterPositive(w x86.Writer) {
	w.Begin("addOuterPositiveAVX2", attr.NOSPLIT, "func(rows, x, step *[64]float32)")
	step := loadRow(w, "step")
	eachPositive(w, func(scale reg.VecVirtual, row reg.Register) {
		for i := range step {
			term := w.Vector()
			w.VMULPS(step[i], scale, term)
			w.VADDPS(w.VectorAt(row, i), term, term)
			w.VMOVUPS(term, w.VectorAt(row, i))
		}
	})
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
