package arm64

import (
	"fmt"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/neon"
)

// A tile is transformed a pair of registers at a time. A wider line would not fit.
const (
	tileWidth = 2
	tileBytes = tileWidth * neon.RegisterBytes
)

// transform applies a one-dimensional Winograd transform to a tile of vectors, along both axes.
type transform struct {
	*routine
	span, outputs int // of a line
	line          kernel.Line[vector]
	halfway       *register // the address of the first pass's results
}

func (r *routine) newTransform(span, outputs int, line kernel.Line[vector]) transform {
	halfway := r.Local(span*outputs*tileBytes, tileBytes)
	return transform{routine: r, span: span, outputs: outputs, line: line, halfway: halfway}
}

// run takes a tile's vectors from next, and gives the result's to put, transposed.
func (t transform) run(next func() vector, put func(vector)) {
	line := make([]vector, t.span)
	column := t.CopyOf(t.halfway)
	t.repeat(t.Integer(t.span), func() {
		for k := range line {
			line[k] = next()
		}
		t.line(line, func(i int, x vector) { t.Store(x, column, i*t.span*tileBytes) })
		t.Advance(column, tileBytes)
	})
	row := t.CopyOf(t.halfway)
	t.repeat(t.Integer(t.outputs), func() {
		for k := range line {
			line[k] = t.Load(row, k*tileBytes, tileWidth)
		}
		t.line(line, func(_ int, x vector) { put(x) })
		t.Advance(row, t.span*tileBytes)
	})
}

func (r *routine) nextOffset(offsets *register) *register {
	return r.Result(neon.General, "MOVW.P 4(R%v), R%v", offsets)
}

func inputTransform(tile kernel.Tiling) *routine {
	r := newRoutine(fmt.Sprint("inputTransform", tile.Side), kernel.InputTransform)
	t := r.newTransform(tile.Span(), tile.Span(), kernel.InputLine(r, tile))
	r.eachVector(tileWidth, func(channel *register) {
		element := r.column("v", "stride", channel)
		src := r.from("src", channel)
		offsets := r.Argument("offsets")

		next := func() vector { return r.Load(r.element(src, r.nextOffset(offsets)), 0, tileWidth) }
		t.run(next, func(x vector) {
			r.Store(x, element.at, 0)
			r.nextRow(element)
		})
	})
	return r
}

// outputTransform also does the residual sum, if it is asked to, and the norm and the ReLU that follow.
func outputTransform(tile kernel.Tiling, withResidual bool) *routine {
	r := newRoutine(kernel.OutputTransformName(tile, withResidual), kernel.OutputTransform)
	t := r.newTransform(tile.Span(), tile.Side, kernel.OutputLine(r, tile))
	r.eachVector(tileWidth, func(channel *register) {
		element := r.column("m", "stride", channel)
		dst := r.from("dst", channel)
		offsets := r.Argument("offsets")
		var residual *register
		if withResidual {
			residual = r.from("residual", channel)
		}
		norm := r.norm(channel, tileWidth)

		next := func() vector {
			x := r.Load(element.at, 0, tileWidth)
			r.nextRow(element)
			return x
		}
		t.run(next, func(x vector) {
			offset := r.nextOffset(offsets)
			if withResidual {
				x = r.addTo(r.element(residual, offset), x)
			}
			r.Store(norm(x), r.element(dst, offset), 0)
		})
	})
	return r
}
