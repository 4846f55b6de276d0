package amd64

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// transform applies a one-dimensional Winograd transform to a tile of vectors, along both axes.
type transform struct {
	writer
	span, outputs int // of a line
	line          kernel.Line[reg.VecVirtual]
	halfway       reg.Register // the address of the first pass's results
}

func (w writer) newTransform(span, outputs int) transform {
	t := transform{writer: w, span: span, outputs: outputs, halfway: w.GP64()}
	// The stack is not aligned, and a store across two cache lines is slow.
	buffer := w.AllocLocal((outputs*span + 1) * w.VectorBytes)
	w.LEAQ(buffer.Offset(w.VectorBytes-1), t.halfway)
	w.ANDQ(operand.I32(-w.VectorBytes), t.halfway)
	return t
}

// run takes a tile's vectors from next, and gives the result's to put, transposed.
func (t transform) run(next func() reg.VecVirtual, put func(reg.VecVirtual)) {
	line := make([]reg.VecVirtual, t.span)
	t.eachLine(t.span, 1, func(column reg.Register) {
		for k := range line {
			line[k] = next()
		}
		t.line(line, func(i int, x reg.VecVirtual) { t.VMOVUPS(x, t.VectorAt(column, i*t.span)) })
	})
	t.eachLine(t.outputs, t.span, func(row reg.Register) {
		line = t.LoadVectors(x86.At(row, 0), t.span*t.VectorBytes)
		t.line(line, func(_ int, x reg.VecVirtual) { put(x) })
	})
}

// eachLine runs body with the addresses of some lines of halfway, which are step vectors apart.
func (t transform) eachLine(lines, step int, body func(start reg.Register)) {
	start := t.CopyOf(t.halfway)
	left := t.GP64()
	t.MOVQ(operand.U32(lines), left)
	t.Repeat(left, func() {
		body(start)
		t.Advance(start, step*t.VectorBytes)
	})
}

// from returns the address of a channel in the first row of a parameter.
func (w writer) from(name string, channel reg.Register) reg.Register {
	r := w.Argument(name)
	w.LEAQ(x86.Element(r, channel), r)
	return r
}

func (w writer) nextOffset(offsets reg.Register) reg.Register {
	offset := w.GP64()
	w.MOVLQSX(x86.At(offsets, 0), offset)
	w.Advance(offsets, 4)
	return offset
}

func (w writer) inputTransform(tile kernel.Tiling) {
	w.begin(fmt.Sprint("inputTransform", tile.Side), kernel.InputTransform)
	t := w.newTransform(tile.Span(), tile.Span())
	t.line = kernel.InputLine(w, tile)
	stride := w.Argument("stride")
	w.eachVector(func(channel reg.Register) {
		element := w.from("v", channel)
		src := w.from("src", channel)
		offsets := w.Argument("offsets")

		next := func() reg.VecVirtual { return w.LoadVector(x86.Element(src, w.nextOffset(offsets))) }
		t.run(next, func(x reg.VecVirtual) {
			w.VMOVUPS(x, x86.At(element, 0))
			w.ADDQ(stride, element)
		})
	})
	w.End()
}

// outputTransform also does the residual sum, if it is asked to, and the norm and the ReLU that follow.
func (w writer) outputTransform(tile kernel.Tiling, withResidual bool) {
	w.begin(kernel.OutputTransformName(tile, withResidual), kernel.OutputTransform)
	t := w.newTransform(tile.Span(), tile.Side)
	t.line = kernel.OutputLine(w, tile)
	stride := w.Argument("stride")
	w.eachVector(func(channel reg.Register) {
		element := w.from("m", channel)
		dst := w.from("dst", channel)
		residual := w.from("residual", channel)
		offsets := w.Argument("offsets")
		norm := w.norm(channel)

		next := func() reg.VecVirtual {
			x := w.LoadVector(x86.At(element, 0))
			w.ADDQ(stride, element)
			return x
		}
		t.run(next, func(x reg.VecVirtual) {
			offset := w.nextOffset(offsets)
			if withResidual {
				w.VADDPS(x86.Element(residual, offset), x, x)
				w.VMOVUPS(x, x86.Element(residual, offset))
			}
			norm(x)
			w.VMOVUPS(x, x86.Element(dst, offset))
		})
	})
	w.End()
}
