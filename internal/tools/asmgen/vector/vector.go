// Package vector writes the AVX2 twins of the routines of internal/compute/vector.
package vector

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// A row is 64 floats.
const (
	rowShift     = 8
	rowBytes     = 1 << rowShift
	rowRegisters = 8
)

// Routines writes them all.
func Routines(w x86.Writer) {
	sum(w, "sumAVX2", false)
	sum(w, "activateAVX2", true)
	adam(w)
	scatter(w)
	addScaled(w)
	dot(w)
	combine(w)
	combinePositive(w)
	addOuterPositive(w)
	multiplyHalves(w)
	multiplyHalvesBackward(w)
}

// loadRow loads the row that a parameter points to.
func loadRow(w x86.Writer, name string) []reg.VecVirtual {
	return w.LoadVectors(x86.At(w.Argument(name), 0), rowBytes)
}

// broadcastArgument fills a vector with a parameter that is a float.
func broadcastArgument(w x86.Writer, name string) reg.VecVirtual {
	return w.Broadcast(w.Load(w.Param(name), w.XMM()))
}

// eachPickedRow runs body with the address of each row that the parameter picks names.
func eachPickedRow(w x86.Writer, body func(row reg.Register)) {
	rows := w.Argument("rows")
	pick, left := w.SliceArgument("picks")
	w.Repeat(left, func() {
		row := w.GP64()
		w.MOVWQZX(x86.At(pick, 0), row)
		w.SHLQ(operand.Imm(rowShift), row)
		w.ADDQ(rows, row)
		body(row)
		w.ADDQ(operand.Imm(2), pick)
	})
}

func sum(w x86.Writer, name string, relu bool) {
	w.Begin(name, attr.NOSPLIT, "func(out, start, rows *[64]float32, picks []uint16)")
	sums := loadRow(w, "start")
	eachPickedRow(w, func(row reg.Register) {
		for i, x := range sums {
			w.VADDPS(w.VectorAt(row, i), x, x)
		}
	})

	out := w.Argument("out")
	if relu {
		zero := w.Zero()
		for _, x := range sums {
			w.VMAXPS(zero, x, x)
		}
	}
	for i, x := range sums {
		w.VMOVUPS(x, w.VectorAt(out, i))
	}
	w.End()
}

func adam(w x86.Writer) {
	w.Begin("adamAVX2", attr.NOSPLIT, "func(weights, gradient, mean, square *[64]float32, constants *[9]float32)")
	weights, gradient := w.Argument("weights"), w.Argument("gradient")
	mean, square := w.Argument("mean"), w.Argument("square")

	// These are in the order of Update.Apply.
	constants := w.Argument("constants")
	constant := func(i int) reg.VecVirtual { return w.Broadcast(x86.At(constants, 4*i)) }
	gradientFloor := constant(0)
	oneMinusBeta1, oneMinusBeta2 := constant(1), constant(2)
	epsilon := constant(3)
	rate := constant(4)
	decayFactor := constant(5)
	low, high := constant(6), constant(7)
	zero := constant(8)

	// updateAverage does average += share*(x - average), and leaves the result in x too.
	updateAverage := func(average operand.Mem, x, share reg.VecVirtual) {
		w.VSUBPS(average, x, x)
		w.VMULPS(share, x, x)
		w.VADDPS(average, x, x)
		w.VMOVUPS(x, average)
	}
	for i := range rowRegisters {
		m, v := w.Vector(), w.Vector()
		w.VADDPS(w.VectorAt(gradient, i), gradientFloor, m)
		w.VMOVUPS(zero, w.VectorAt(gradient, i))
		w.VMULPS(m, m, v)
		updateAverage(w.VectorAt(mean, i), m, oneMinusBeta1)
		updateAverage(w.VectorAt(square, i), v, oneMinusBeta2)

		w.VSQRTPS(v, v)
		w.VADDPS(epsilon, v, v)
		w.VMULPS(rate, m, m)
		w.VDIVPS(v, m, m)

		weight := w.Vector()
		w.VMULPS(w.VectorAt(weights, i), decayFactor, weight)
		w.VSUBPS(m, weight, weight)
		w.VMAXPS(low, weight, weight)
		w.VMINPS(high, weight, weight)
		w.VMOVUPS(weight, w.VectorAt(weights, i))
	}
	w.End()
}

func scatter(w x86.Writer) {
	w.Begin("scatterAVX2", attr.NOSPLIT, "func(rows *[64]float32, picks []uint16, step *[64]float32)")
	step := loadRow(w, "step")
	eachPickedRow(w, func(row reg.Register) {
		for i := range step {
			x := w.Vector()
			w.VADDPS(w.VectorAt(row, i), step[i], x)
			w.VMOVUPS(x, w.VectorAt(row, i))
		}
	})
	w.End()
}

func addScaled(w x86.Writer) {
	w.Begin("addScaledAVX2", attr.NOSPLIT, "func(to, from *[64]float32, scale float32)")
	to := w.Argument("to")
	scale := broadcastArgument(w, "scale")
	for i, x := range loadRow(w, "from") {
		w.VMULPS(scale, x, x)
		w.VADDPS(w.VectorAt(to, i), x, x)
		w.VMOVUPS(x, w.VectorAt(to, i))
	}
	w.End()
}

func dot(w x86.Writer) {
	w.Begin("dotAVX2", attr.NOSPLIT, "func(x, y *[64]float32) float32")
	y := w.Argument("y")
	products := loadRow(w, "x")
	for i, x := range products {
		w.VMULPS(w.VectorAt(y, i), x, x)
	}

	for half := rowRegisters / 2; half > 0; half /= 2 {
		for i := range half {
			w.VADDPS(products[i+half], products[i], products[i])
		}
	}
	total := w.XMM()
	w.VEXTRACTF128(operand.Imm(1), products[0], total)
	w.VADDPS(products[0].AsX(), total, total)
	w.VHADDPS(total, total, total)
	w.VHADDPS(total, total, total)
	w.Store(total, w.ReturnIndex(0))
	w.End()
}
