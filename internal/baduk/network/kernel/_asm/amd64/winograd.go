package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kernel/asm/portable"
)

// transform applies a line's transform to a square of vectors from both sides.
type transform struct {
	isa
	portable.Tiling
	outputs int // of a line
	line    portable.Line[reg.VecVirtual]
	half    reg.Register // room for the first pass's results
}

func (v isa) newTransform(tile portable.Tiling, outputs int) transform {
	t := transform{isa: v, Tiling: tile, outputs: outputs, half: build.GP64()}
	// The stack is not aligned, and a store across two cache lines is slow.
	build.LEAQ(build.AllocLocal((outputs*tile.Span()+1)*v.bytes).Offset(v.bytes-1), t.half)
	build.ANDQ(operand.I32(-v.bytes), t.half)
	return t
}

// run takes a square's vectors from next, and gives the result's to put, transposed.
func (t transform) run(next func() reg.VecVirtual, put func(reg.VecVirtual)) {
	span := t.Span()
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

func (v isa) enter(tile portable.Tiling) {
	v.declare(fmt.Sprint("enter", tile.Side), portable.Enter)
	t := v.newTransform(tile, tile.Span())
	t.line = portable.InputTransform(v, tile)
	stride := argument("stride")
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
func (v isa) leave(tile portable.Tiling, gathers bool) {
	name := map[bool]string{false: "leave", true: "gather"}[gathers]
	v.declare(fmt.Sprint(name, tile.Side), portable.Leave)
	t := v.newTransform(tile, tile.Side)
	t.line = portable.OutputTransform(v, tile)
	stride := argument("stride")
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
