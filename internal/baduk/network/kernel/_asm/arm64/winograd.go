package main

import (
	"fmt"

	"kernel/asm/portable"
)

// A tile is transformed a pair of registers at a time. A wider line would not fit.
const (
	tileWidth = 2
	tileBytes = tileWidth * registerBytes
)

// transform applies a line's transform to a square of vectors from both sides.
type transform struct {
	*routine
	span, outputs int // of a line
	line          portable.Line[vector]
	half          *register // room for the first pass's results
}

func (r *routine) newTransform(span, outputs int, line portable.Line[vector]) transform {
	return transform{r, span, outputs, line, r.local(span*outputs*tileBytes, tileBytes)}
}

// run takes a square's vectors from next, and gives the result's to put, transposed.
func (t transform) run(next func() vector, put func(vector)) {
	line := make([]vector, t.span)
	column := t.copyOf(t.half)
	t.repeat(t.integer(t.span), func() {
		for k := range line {
			line[k] = next()
		}
		t.line(line, func(i int, x vector) { t.store(x, column, i*t.span*tileBytes) })
		t.advance(column, tileBytes)
	})
	row := t.copyOf(t.half)
	t.repeat(t.integer(t.outputs), func() {
		for k := range line {
			line[k] = t.load(row, k*tileBytes, tileWidth)
		}
		t.line(line, func(_ int, x vector) { put(x) })
		t.advance(row, t.span*tileBytes)
	})
}

func (r *routine) nextPlace(places *register) *register {
	return r.result(general, "MOVW.P 4(R%v), R%v", places)
}

func enter(tile portable.Tiling) *routine {
	r := newRoutine(fmt.Sprint("enter", tile.Side), portable.Enter)
	t := r.newTransform(tile.Span(), tile.Span(), portable.InputTransform(r, tile))
	r.eachVector(tileWidth, func(channel *register) {
		slot, src, places := r.column("v", "stride", channel), r.from("src", channel), r.argument("places")
		t.run(func() vector {
			return r.load(r.element(src, r.nextPlace(places)), 0, tileWidth)
		}, func(x vector) {
			r.store(x, slot.at, 0)
			r.nextRow(slot)
		})
	})
	return r
}

// leave also does the residual sum, if it gathers, and the norm and the ReLU that follow.
func leave(tile portable.Tiling, name string, gathers bool) *routine {
	r := newRoutine(fmt.Sprint(name, tile.Side), portable.Leave)
	t := r.newTransform(tile.Span(), tile.Side, portable.OutputTransform(r, tile))
	r.eachVector(tileWidth, func(channel *register) {
		slot, dst, places := r.column("m", "stride", channel), r.from("dst", channel), r.argument("places")
		var stream *register
		if gathers {
			stream = r.from("stream", channel)
		}
		norm := r.norm(channel, tileWidth)
		t.run(func() vector {
			defer r.nextRow(slot)
			return r.load(slot.at, 0, tileWidth)
		}, func(x vector) {
			place := r.nextPlace(places)
			if gathers {
				x = r.addTo(r.element(stream, place), x)
			}
			r.store(norm(x), r.element(dst, place), 0)
		})
	})
	return r
}
