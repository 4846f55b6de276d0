package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// norm returns what applies the parameters scale, bias and floor from a channel on.
func (w writer) norm(channel reg.Register) func(x reg.VecVirtual) {
	load := func(name string) reg.VecVirtual { return w.LoadVector(x86.Element(w.Argument(name), channel)) }
	scale := load("scale")
	bias := load("bias")
	floor := load("floor")
	return func(x reg.VecVirtual) {
		w.VFMADD213PS(bias, scale, x)
		w.VMAXPS(floor, x, x)
	}
}

// elementwise loads each vector of the parameter src, lets change work on it, and stores it in dst.
func (w writer) elementwise(change func(x reg.VecVirtual, dst operand.Mem, channel reg.Register)) {
	w.eachRow(func(dst, src reg.Register) {
		w.eachVector(func(channel reg.Register) {
			x := w.LoadVector(x86.Element(src, channel))
			out := x86.Element(dst, channel)
			change(x, out, channel)
			w.VMOVUPS(x, out)
		})
	})
}

func (w writer) normalize() {
	w.begin("normalize", kernel.Normalize)
	w.elementwise(func(x reg.VecVirtual, _ operand.Mem, channel reg.Register) { w.norm(channel)(x) })
	w.End()
}

func (w writer) add() {
	w.begin("add", kernel.Elementwise)
	w.elementwise(func(x reg.VecVirtual, dst operand.Mem, _ reg.Register) { w.VADDPS(dst, x, x) })
	w.End()
}

func (w writer) pool() {
	w.begin("pool", kernel.Pool)
	w.eachVector(func(channel reg.Register) {
		src := w.Argument("src")
		in := x86.Element(src, channel)
		sum := w.Zero()
		maximum := w.LoadVector(in)
		w.Repeat(w.Argument("rows"), func() {
			w.VADDPS(in, sum, sum)
			w.VMAXPS(in, maximum, maximum)
			w.ADDQ(w.Argument("stride"), src)
		})
		w.VMOVUPS(sum, x86.Element(w.Argument("sums"), channel))
		w.VMOVUPS(maximum, x86.Element(w.Argument("maxima"), channel))
	})
	w.End()
}

func (w writer) gate() {
	w.begin("gate", kernel.Elementwise)
	w.elementwise(func(x reg.VecVirtual, dst operand.Mem, _ reg.Register) { w.VMULPS(dst, x, x) })
	w.End()
}

func (w writer) constant(i int) reg.VecVirtual { return w.broadcastArgument("constants", i) }

// exp returns exp(x) as a power of two: a series for the fraction, and the whole part added to
// the exponent's bits. It spoils x, which must be between the least and the greatest exponent.
func (w writer) exp(x reg.VecVirtual, c kernel.ExpConstants[reg.VecVirtual]) reg.VecVirtual {
	whole := w.Vector()
	e := w.Vector()
	w.VMULPS(c.Log2E, x, x)
	w.VCVTPS2DQ(x, whole)
	w.VCVTDQ2PS(whole, e)
	w.VSUBPS(e, x, x)
	w.VMOVAPS(c.Series[0], e)
	for _, term := range c.Series[1:] {
		w.VFMADD213PS(term, x, e)
	}
	w.VPSLLD(operand.U8(23), whole, whole)
	w.VPADDD(whole, e, e)
	return e
}

func (w writer) activate() {
	w.begin("activate", kernel.Activate)
	c := kernel.LoadExpConstants(w.constant)
	maxExponent := w.constant(kernel.MaxExponent)
	a := w.constant(kernel.ActivationA)
	b := w.constant(kernel.ActivationB)
	m := w.Argument("m")
	w.Repeat(w.Argument("rows"), func() {
		w.eachVector(func(channel reg.Register) {
			value := x86.Element(m, channel)
			x := w.Vector()
			w.VMAXPS(value, c.MinExponent, x)
			w.VMINPS(maxExponent, x, x)
			e := w.exp(x, c)

			// value *= n/(n+B), where n = e*(A*e+B)
			w.VMOVAPS(a, x)
			w.VFMADD213PS(b, e, x)
			w.VMULPS(e, x, x)
			w.VADDPS(b, x, e)
			w.VDIVPS(e, x, x)
			w.VMULPS(value, x, x)
			w.VMOVUPS(x, value)
		})
		w.ADDQ(w.Argument("stride"), m)
	})
	w.End()
}

// exponentiate goes down a panel twice: for the maxima, and for the exponentials and their sums.
func (w writer) exponentiate() {
	w.begin("exponentiate", kernel.Exponentiate)
	eachPanelVector := func(body func(column int, value operand.Mem)) {
		row := w.Argument("panel")
		w.Repeat(w.Argument("rows"), func() {
			body(0, w.VectorAt(row, 0))
			body(1, w.VectorAt(row, 1))
			w.Advance(row, 2*w.VectorBytes)
		})
	}

	maxima := w.LoadVectors(x86.At(w.Argument("panel"), 0), 2*w.VectorBytes)
	eachPanelVector(func(column int, value operand.Mem) { w.VMAXPS(value, maxima[column], maxima[column]) })

	c := kernel.LoadExpConstants(w.constant)
	sums := []reg.VecVirtual{w.Zero(), w.Zero()}
	eachPanelVector(func(column int, value operand.Mem) {
		x := w.LoadVector(value)
		w.VSUBPS(maxima[column], x, x)
		w.VMAXPS(c.MinExponent, x, x)
		e := w.exp(x, c)
		w.VMOVUPS(e, value)
		w.VADDPS(e, sums[column], sums[column])
	})
	for column, sum := range sums {
		w.VMOVUPS(sum, w.VectorAt(w.Argument("sums"), column))
	}
	w.End()
}
