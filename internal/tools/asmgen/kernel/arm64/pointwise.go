package arm64

import (
	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/neon"
)

// stepWidth is the widest vector that divides every row.
const stepWidth = kernel.ChannelStep / lanes

// eachPairOfRows runs body on each row of the parameters dst and src.
func (r *routine) eachPairOfRows(body func(dst, src *register)) {
	dst, src := r.matrix("dst", "dstStride"), r.matrix("src", "srcStride")
	r.eachRow([]cursor{dst, src}, func() { body(dst.at, src.at) })
}

// norm returns what applies the parameters scale, bias and floor from a channel on.
func (r *routine) norm(channel *register, width int) func(x vector) vector {
	load := func(name string) vector { return r.Load(r.from(name, channel), 0, width) }
	scale := load("scale")
	bias := load("bias")
	floor := load("floor")
	return func(x vector) vector {
		return r.Apply(neon.FMAX, kernel.MulAdd(r, bias, scale, x), floor)
	}
}

// normalize goes down the columns, so that the norm stays in registers.
func normalize() *routine {
	const width = stepWidth / 2
	r := newRoutine("normalize", kernel.Normalize)
	r.eachVector(width, func(channel *register) {
		norm := r.norm(channel, width)
		dst, src := r.column("dst", "dstStride", channel), r.column("src", "srcStride", channel)
		r.eachRow([]cursor{dst, src}, func() {
			r.Store(norm(r.Load(src.at, 0, width)), dst.at, 0)
		})
	})
	return r
}

// addTo adds a vector to the one at an address, and returns the sum.
func (r *routine) addTo(address *register, x vector) vector {
	sum := r.Sum(x, r.Load(address, 0, len(x)))
	r.Store(sum, address, 0)
	return sum
}

// elementwise writes a routine that sets dst = dst op src.
func elementwise(name string, op neon.Opcode) *routine {
	r := newRoutine(name, kernel.Elementwise)
	r.eachPairOfRows(func(dst, src *register) {
		r.eachVector(stepWidth, func(channel *register) {
			out := r.element(dst, channel)
			x := r.Load(r.element(src, channel), 0, stepWidth)
			r.Store(r.Apply(op, x, r.Load(out, 0, stepWidth)), out, 0)
		})
	})
	return r
}

func add() *routine  { return elementwise("add", neon.FADD) }
func gate() *routine { return elementwise("gate", neon.FMUL) }

func pool() *routine {
	r := newRoutine("pool", kernel.Pool)
	r.eachVector(stepWidth, func(channel *register) {
		src := r.column("src", "stride", channel)
		sum, maximum := r.Zero(stepWidth), r.Load(src.at, 0, stepWidth)
		r.eachRow([]cursor{src}, func() {
			x := r.Load(src.at, 0, stepWidth)
			r.Update(neon.FADD, sum, x)
			r.Update(neon.FMAX, maximum, x)
		})
		r.Store(sum, r.from("sums", channel), 0)
		r.Store(maximum, r.from("maxima", channel), 0)
	})
	return r
}

// constants returns what broadcasts an element of that parameter.
func (r *routine) constants(width int) func(i int) vector {
	return func(i int) vector { return r.BroadcastArgument("constants", i).Widened(width) }
}

// exp returns exp(x) as a power of two: a series for the fraction, and the whole part added to
// the exponent's bits. X must be between the least and the greatest exponent.
func (r *routine) exp(x vector, c kernel.ExpConstants[vector]) vector {
	power := r.Product(x, c.Log2E)
	whole := r.Apply(neon.FCVTNS, power)
	fraction := r.Difference(power, r.Apply(neon.SCVTF, whole))
	e := c.Series[0]
	for _, term := range c.Series[1:] {
		e = kernel.MulAdd(r, term, e, fraction)
	}
	return r.Assemble("VADD V%v.S4, V%v.S4, V%v.S4", e, r.Assemble("VSHL $23, V%v.S4, V%v.S4", whole))
}

func activate() *routine {
	const width = stepWidth / 2
	r := newRoutine("activate", kernel.Activate)
	constant := r.constants(width)
	c := kernel.LoadExpConstants(constant)
	maxExponent := constant(kernel.MaxExponent)
	a := constant(kernel.ActivationA)
	b := constant(kernel.ActivationB)
	m := r.matrix("m", "stride")
	r.eachRow([]cursor{m}, func() {
		r.eachVector(width, func(channel *register) {
			address := r.element(m.at, channel)
			x := r.Load(address, 0, width)
			e := r.exp(r.Apply(neon.FMIN, r.Apply(neon.FMAX, x, c.MinExponent), maxExponent), c)
			n := r.Product(e, kernel.MulAdd(r, b, a, e))
			r.Store(r.Product(x, r.Apply(neon.FDIV, n, r.Sum(n, b))), address, 0)
		})
	})
	return r
}

// exponentiate goes down each half of a panel twice: for the maxima, and for the exponentials and their sums.
func exponentiate() *routine {
	const (
		width     = 2 // registers in half a row
		halfBytes = width * neon.RegisterBytes
	)
	r := newRoutine("exponentiate", kernel.Exponentiate)
	c := kernel.LoadExpConstants(r.constants(width))
	for _, offset := range []int{0, halfBytes} {
		eachPanelRow := func(body func(row *register, x vector)) {
			row := r.Argument("panel")
			r.repeat(r.Argument("rows"), func() {
				body(row, r.Load(row, offset, width))
				r.Advance(row, 2*halfBytes)
			})
		}

		maximum := r.Load(r.Argument("panel"), offset, width)
		eachPanelRow(func(_ *register, x vector) { r.Update(neon.FMAX, maximum, x) })

		sum := r.Zero(width)
		eachPanelRow(func(row *register, x vector) {
			e := r.exp(r.Apply(neon.FMAX, r.Difference(x, maximum), c.MinExponent), c)
			r.Store(e, row, offset)
			r.Update(neon.FADD, sum, e)
		})
		r.Store(sum, r.Argument("sums"), offset)
	}
	return r
}
