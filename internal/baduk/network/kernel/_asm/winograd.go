package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tiling is as in the folder above, where a test holds the two to the same results.
type tiling struct{ enter, leave [][]int }

var tilings = []tiling{
	{
		[][]int{{2, -1, -2, 1, 0}, {0, -2, -1, 1, 0}, {0, 2, -3, 1, 0}, {0, -1, 0, 1, 0}, {0, 2, -1, -2, 1}},
		[][]int{{1, 1, 1, 1, 0}, {0, 1, -1, 2, 0}, {0, 1, 1, 4, 1}},
	},
	{
		[][]int{{4, 0, -5, 0, 1, 0}, {0, -4, -4, 1, 1, 0}, {0, 4, -4, -1, 1, 0}, {0, -2, -1, 2, 1, 0}, {0, 2, -1, -2, 1, 0}, {0, 4, 0, -5, 0, 1}},
		[][]int{{1, 1, 1, 1, 1, 0}, {0, 1, -1, 2, -2, 0}, {0, 1, 1, 4, 4, 0}, {0, 1, -1, 8, -8, 1}},
	},
}

// transform multiplies a square of vectors by a matrix from both sides.
type transform struct {
	isa
	matrix  [][]int
	factors map[int]reg.VecVirtual
	half    reg.Register // room for the first pass's results
}

func (v isa) newTransform(matrix [][]int) transform {
	t := transform{v, matrix, map[int]reg.VecVirtual{}, build.GP64()}
	for _, factor := range slices.Concat(matrix...) {
		if size := max(factor, -factor); size > 1 && t.factors[size] == nil {
			bits, x := build.GP32(), build.XMM()
			t.factors[size] = v.vector()
			build.MOVL(operand.U32(math.Float32bits(float32(size))), bits)
			build.VMOVD(bits, x)
			build.VBROADCASTSS(x, t.factors[size])
		}
	}
	// The stack is not aligned, and a store across two cache lines is slow.
	build.LEAQ(build.AllocLocal((len(matrix)*len(matrix[0])+1)*v.bytes).Offset(v.bytes-1), t.half)
	build.ANDQ(operand.I32(-v.bytes), t.half)
	return t
}

// combine returns the sum of a line's vectors, each times its factor.
func (t transform) combine(line []reg.VecVirtual, factors []int) reg.VecVirtual {
	sum, first := t.vector(), slices.Index(factors, 1)
	build.VMOVAPS(line[first], sum)
	for k, factor := range factors {
		switch {
		case k == first || factor == 0:
		case factor == 1:
			build.VADDPS(line[k], sum, sum)
		case factor == -1:
			build.VSUBPS(line[k], sum, sum)
		case factor > 0:
			build.VFMADD231PS(t.factors[factor], line[k], sum)
		default:
			build.VFNMADD231PS(t.factors[-factor], line[k], sum)
		}
	}
	return sum
}

// run takes a square's vectors from next, and gives the result's to put, transposed.
func (t transform) run(next func() reg.VecVirtual, put func(reg.VecVirtual)) {
	span := len(t.matrix[0])
	pass := func(lines, step int, get func(half reg.Register, k int) reg.VecVirtual, put func(half reg.Register, i int, x reg.VecVirtual)) {
		half, left := copyOf(t.half), build.GP64()
		build.MOVQ(operand.U32(lines), left)
		repeat(left, func() {
			line := make([]reg.VecVirtual, span)
			for k := range line {
				line[k] = get(half, k)
			}
			for i, factors := range t.matrix {
				put(half, i, t.combine(line, factors))
			}
			advance(half, step*t.bytes)
		})
	}
	pass(span, 1,
		func(reg.Register, int) reg.VecVirtual { return next() },
		func(half reg.Register, i int, x reg.VecVirtual) { build.VMOVUPS(x, at(half, i*span*t.bytes)) })
	pass(len(t.matrix), span,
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
	v.declare(fmt.Sprint("enter", len(tile.leave)), "func(v, src *float32, places *int32, stride, channels int)")
	t, stride := v.newTransform(tile.enter), argument("stride")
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
	v.declare(fmt.Sprint(name, len(tile.leave)), "func(dst, stream, m, scale, bias, floor *float32, places *int32, stride, channels int)")
	t, stride := v.newTransform(tile.leave), argument("stride")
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
