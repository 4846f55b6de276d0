package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tiling is as in the folder above, where a test holds the two to the same results. It
// interpolates at ±a, ±b and infinity, and with a side of four at 0 first.
type tiling struct {
	side int
	a, b float64
}

var tilings = []tiling{{3, 0.4, 1.25}, {4, 2. / 3, 1.5}}

// transform applies a line's transform to a square of vectors from both sides.
type transform struct {
	isa
	tiling
	outputs int // of a line
	line    func(in []reg.VecVirtual, put func(i int, x reg.VecVirtual))
	half    reg.Register // room for the first pass's results
}

func (v isa) newTransform(tile tiling, outputs int) transform {
	t := transform{isa: v, tiling: tile, outputs: outputs, half: build.GP64()}
	// The stack is not aligned, and a store across two cache lines is slow.
	build.LEAQ(build.AllocLocal((outputs*(tile.side+2)+1)*v.bytes).Offset(v.bytes-1), t.half)
	build.ANDQ(operand.I32(-v.bytes), t.half)
	return t
}

func (v isa) constant(value float64) reg.VecVirtual {
	bits, low, x := build.GP32(), build.XMM(), v.vector()
	build.MOVL(operand.U32(math.Float32bits(float32(value))), bits)
	build.VMOVD(bits, low)
	build.VBROADCASTSS(low, x)
	return x
}

// plus returns x + factor*y.
func (v isa) plus(x, factor, y reg.VecVirtual) reg.VecVirtual {
	sum := v.vector()
	build.VMOVAPS(x, sum)
	build.VFMADD231PS(factor, y, sum)
	return sum
}

// minus returns x - factor*y.
func (v isa) minus(x, factor, y reg.VecVirtual) reg.VecVirtual {
	sum := v.vector()
	build.VMOVAPS(x, sum)
	build.VFNMADD231PS(factor, y, sum)
	return sum
}

// apply returns the result of an instruction that takes two vectors.
func (v isa) apply(instruction func(...operand.Op), x, y reg.VecVirtual) reg.VecVirtual {
	result := v.vector()
	instruction(y, x, result)
	return result
}

// inputTransform multiplies by B^T. The rows of two opposite points share their even and odd parts.
func (v isa) inputTransform(tile tiling) transform {
	t := v.newTransform(tile, tile.side+2)
	a2, b2 := tile.a*tile.a, tile.b*tile.b
	points := [2]reg.VecVirtual{v.constant(tile.a), v.constant(tile.b)}
	squares := [2]reg.VecVirtual{v.constant(a2), v.constant(b2)}
	sum, product := v.constant(a2+b2), v.constant(a2*b2)
	end := func(d []reg.VecVirtual) reg.VecVirtual {
		return v.plus(v.minus(d[4], sum, d[2]), product, d[0])
	}
	t.line = func(d []reg.VecVirtual, put func(int, reg.VecVirtual)) {
		first := tile.side - 3
		if first > 0 {
			put(0, end(d))
		}
		d = d[first:]
		for i, point := range points {
			even, odd := v.minus(d[3], squares[1-i], d[1]), v.minus(d[2], squares[1-i], d[0])
			put(first+2*i, v.plus(even, point, odd))
			put(first+2*i+1, v.minus(even, point, odd))
		}
		put(first+4, end(d))
	}
	return t
}

// outputTransform multiplies by A^T, whose rows are the powers of the points.
func (v isa) outputTransform(tile tiling) transform {
	t := v.newTransform(tile, tile.side)
	powers := make([][2]reg.VecVirtual, tile.side)
	for i := 1; i < tile.side; i++ {
		powers[i] = [2]reg.VecVirtual{v.constant(math.Pow(tile.a, float64(i))), v.constant(math.Pow(tile.b, float64(i)))}
	}
	t.line = func(all []reg.VecVirtual, put func(int, reg.VecVirtual)) {
		m := all[tile.side-3:]
		var parts [2][2]reg.VecVirtual // the even and the odd, of each pair of points
		for i := range 2 {
			parts[0][i] = v.apply(build.VADDPS, m[2*i], m[2*i+1])
			parts[1][i] = v.apply(build.VSUBPS, m[2*i], m[2*i+1])
		}
		y := v.apply(build.VADDPS, parts[0][0], parts[0][1])
		if tile.side > 3 {
			build.VADDPS(all[0], y, y)
		}
		put(0, y)
		for i := 1; i < tile.side; i++ {
			if i == tile.side-1 {
				y = v.plus(m[4], powers[i][0], parts[i%2][0])
			} else {
				y = v.apply(build.VMULPS, powers[i][0], parts[i%2][0])
			}
			build.VFMADD231PS(powers[i][1], parts[i%2][1], y)
			put(i, y)
		}
	}
	return t
}

// run takes a square's vectors from next, and gives the result's to put, transposed.
func (t transform) run(next func() reg.VecVirtual, put func(reg.VecVirtual)) {
	span := t.side + 2
	pass := func(lines, step int, get func(half reg.Register, k int) reg.VecVirtual, put func(half reg.Register, i int, x reg.VecVirtual)) {
		half, left := copyOf(t.half), build.GP64()
		build.MOVQ(operand.U32(lines), left)
		repeat(left, func() {
			line := make([]reg.VecVirtual, span)
			for k := range line {
				line[k] = get(half, k)
			}
			t.line(line, func(i int, x reg.VecVirtual) { put(half, i, x) })
			advance(half, step*t.bytes)
		})
	}
	pass(span, 1,
		func(reg.Register, int) reg.VecVirtual { return next() },
		func(half reg.Register, i int, x reg.VecVirtual) { build.VMOVUPS(x, at(half, i*span*t.bytes)) })
	pass(t.outputs, span,
		func(half reg.Register, k int) reg.VecVirtual { return t.load(at(half, k*t.bytes)) },
		func(_ reg.Register, _ int, x reg.VecVirtual) { put(x) })
}

// from returns the address of a channel in the first row of a parameter.
func from(name string, channel reg.Register) reg.Register {
	r := argument(name)
	build.LEAQ(element(r, channel), r)
	return r
}

func nextPlace(places reg.Register) reg.Register {
	place := build.GP64()
	build.MOVLQSX(at(places, 0), place)
	advance(places, 4)
	return place
}

func (v isa) enter(tile tiling) {
	v.declare(fmt.Sprint("enter", tile.side), "func(v, src *float32, places *int32, stride, channels int)")
	t, stride := v.inputTransform(tile), argument("stride")
	v.eachVector(func(channel reg.Register) {
		slot, src, places := from("v", channel), from("src", channel), argument("places")
		t.run(func() reg.VecVirtual { return v.load(element(src, nextPlace(places))) }, func(x reg.VecVirtual) {
			build.VMOVUPS(x, at(slot, 0))
			build.ADDQ(stride, slot)
		})
	})
	finish()
}

// leave also does the residual sum, if it gathers, and the norm and the ReLU that follow.
func (v isa) leave(tile tiling, gathers bool) {
	name := map[bool]string{false: "leave", true: "gather"}[gathers]
	v.declare(fmt.Sprint(name, tile.side), "func(dst, stream, m, scale, bias, floor *float32, places *int32, stride, channels int)")
	t, stride := v.outputTransform(tile), argument("stride")
	v.eachVector(func(channel reg.Register) {
		slot, dst, stream, places := from("m", channel), from("dst", channel), from("stream", channel), argument("places")
		norm := v.norm(channel)
		t.run(func() reg.VecVirtual {
			defer build.ADDQ(stride, slot)
			return v.load(at(slot, 0))
		}, func(x reg.VecVirtual) {
			place := nextPlace(places)
			if gathers {
				build.VADDPS(element(stream, place), x, x)
				build.VMOVUPS(x, element(stream, place))
			}
			norm(x)
			build.VMOVUPS(x, element(dst, place))
		})
	})
	finish()
}
