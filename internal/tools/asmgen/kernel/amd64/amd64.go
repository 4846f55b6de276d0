// Package amd64 writes the routines that the kernel package's simd_amd64.go calls, once for the
// YMM registers of AVX2 and once for the ZMM registers of AVX-512.
//
// They are in multiply.go, int8.go, winograd.go and pointwise.go.
package amd64

import (
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// writer writes the routines for one width of vector.
type writer struct{ x86.Writer }

// Routines writes them all.
func Routines(file x86.Writer) {
	for _, width := range file.BothWidths() {
		w := writer{width}
		for rows := 1; rows <= kernel.MaxBlockRows; rows++ {
			w.multiply(rows)
			w.multiplyInt8(rows, false)
			if !w.IsAVX512() {
				w.multiplyInt8(rows, true)
			}
		}
		for _, t := range kernel.Tilings {
			w.inputTransform(t)
			w.outputTransform(t, false)
			w.outputTransform(t, true)
		}
		w.quantize(false)
		if !w.IsAVX512() {
			w.quantize(true)
		}
		w.normalize()
		w.activate()
		w.pool()
		w.add()
		w.gate()
		w.exponentiate()
	}
}

// begin begins a routine, whose name ends in the letter of its registers.
func (w writer) begin(name, signature string) {
	suffix := "Y"
	if w.IsAVX512() {
		suffix = "Z"
	}
	w.Begin(name+suffix, 0, signature)
}

// broadcastArgument fills a vector with one float of a parameter that is an array.
func (w writer) broadcastArgument(name string, index int) reg.VecVirtual {
	x := w.Vector()
	w.VBROADCASTSS(w.Load(w.Param(name).Index(index), w.XMM()), x)
	return x
}

// eachRow runs body on each row of the parameters dst and src.
func (w writer) eachRow(body func(dst, src reg.Register)) {
	dst, src := w.Argument("dst"), w.Argument("src")
	w.Repeat(w.Argument("rows"), func() {
		body(dst, src)
		w.ADDQ(w.Argument("dstStride"), dst)
		w.ADDQ(w.Argument("srcStride"), src)
	})
}

// eachVector runs body with the first channel of each vector in a row.
func (w writer) eachVector(body func(channel reg.Register)) {
	w.UpTo("channels", w.VectorBytes/4, body)
}
