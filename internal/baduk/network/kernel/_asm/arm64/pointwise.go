package main

import "kernel/asm/portable"

// stepWidth is the widest vector that divides every row.
const stepWidth = portable.Step / lanes

// eachPairOfRows runs body on each row of the parameters dst and src.
func (r *routine) eachPairOfRows(body func(dst, src *register)) {
	dst, src := r.matrix("dst", "dstStride"), r.matrix("src", "srcStride")
	r.eachRow([]cursor{dst, src}, func() { body(dst.at, src.at) })
}

// norm returns what applies the parameters scale, bias and floor from a channel on.
func (r *routine) norm(channel *register, width int) func(x vector) vector {
	load := func(name string) vector { return r.load(r.from(name, channel), 0, width) }
	scale, bias, floor := load("scale"), load("bias"), load("floor")
	return func(x vector) vector {
		return r.apply(fmax, portable.Plus(r, bias, scale, x), floor)
	}
}

// normalize goes down the columns, so that the norm stays in registers.
func normalize() *routine {
	const width = stepWidth / 2
	r := newRoutine("normalize", portable.Normalize)
	r.eachVector(width, func(channel *register) {
		norm := r.norm(channel, width)
		dst, src := r.column("dst", "dstStride", channel), r.column("src", "srcStride", channel)
		r.eachRow([]cursor{dst, src}, func() {
			r.store(norm(r.load(src.at, 0, width)), dst.at, 0)
		})
	})
	return r
}

// addTo adds a vector to the one at an address, and returns the sum.
func (r *routine) addTo(address *register, x vector) vector {
	sum := r.Sum(x, r.load(address, 0, len(x)))
	r.store(sum, address, 0)
	return sum
}

func add() *routine {
	r := newRoutine("add", portable.Add)
	r.eachPairOfRows(func(dst, src *register) {
		r.eachVector(stepWidth, func(channel *register) {
			r.addTo(r.element(dst, channel), r.load(r.element(src, channel), 0, stepWidth))
		})
	})
	return r
}

func pool() *routine {
	r := newRoutine("pool", portable.Pool)
	r.eachVector(stepWidth, func(channel *register) {
		src := r.column("src", "stride", channel)
		sum, most := r.zero(stepWidth), r.load(src.at, 0, stepWidth)
		r.eachRow([]cursor{src}, func() {
			x := r.load(src.at, 0, stepWidth)
			r.update(fadd, sum, x)
			r.update(fmax, most, x)
		})
		r.store(sum, r.from("sum", channel), 0)
		r.store(most, r.from("most", channel), 0)
	})
	return r
}

// bend finds exp(x) as a power of two: a series for the fraction, and the whole part
// added to the exponent's bits.
func bend() *routine {
	const width = stepWidth / 2
	r := newRoutine("bend", portable.Bend)
	var constants [12]vector
	for i := range constants {
		constants[i] = r.given("constants", i).widened(width)
	}
	least, most, log2e, a, b, series := constants[0], constants[1], constants[2], constants[3], constants[4], constants[5:]
	m := r.matrix("m", "stride")
	r.eachRow([]cursor{m}, func() {
		r.eachVector(width, func(channel *register) {
			address := r.element(m.at, channel)
			x := r.load(address, 0, width)
			power := r.Product(r.apply(fmin, r.apply(fmax, x, least), most), log2e)
			whole := r.apply(fcvtns, power)
			fraction := r.Difference(power, r.apply(scvtf, whole))
			e := series[0]
			for _, term := range series[1:] {
				e = portable.Plus(r, term, e, fraction)
			}
			e = r.assemble("VADD V%v.S4, V%v.S4, V%v.S4", e, r.assemble("VSHL $23, V%v.S4, V%v.S4", whole))

			n := r.Product(e, portable.Plus(r, b, a, e))
			r.store(r.Product(x, r.apply(fdiv, n, r.Sum(n, b))), address, 0)
		})
	})
	return r
}
