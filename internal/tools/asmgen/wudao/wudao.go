// Package wudao writes the AVX2 and AVX-512 twins of Network.forward, in internal/wudao/eval.
package wudao

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// The sizes in that package, and the offsets of a Head's fields, in bytes.
const (
	picks       = 17
	outputs     = 3
	rowShift    = 8
	rowBytes    = 1 << rowShift
	hiddenBytes = 128
	hiddenShift = 12
	biasAt      = rowBytes / 4 * hiddenBytes
	outputAt    = biasAt + hiddenBytes
	unrolled    = 4
)

// Routines writes them both.
func Routines(file x86.Writer) {
	for _, w := range file.BothWidths() {
		forward(w)
	}
}

func forward(w x86.Writer) {
	w.Begin("forward"+w.Suffix(), attr.NOSPLIT, "func(rows *int16, picks *uint16, head *int16, out *int32)")
	rows := w.Argument("rows")
	picked := x86.At(w.Argument("picks"), 0)
	head := x86.At(w.Argument("head"), 0)
	out := x86.At(w.Argument("out"), 0)

	size := w.VectorBytes
	cleared := func() reg.VecVirtual {
		v := w.Vector()
		w.VPSUBW(v, v, v)
		return v
	}
	repeat := func(label string, times int, body func(i reg.Register)) {
		i := w.GP64()
		w.XORQ(i, i)
		w.Label(label)
		body(i)
		w.INCQ(i)
		w.CMPQ(i, operand.Imm(uint64(times)))
		w.JNE(operand.LabelRef(label))
	}

	w.Comment("Sum the picked rows, and keep what is above zero.")
	zero := cleared()
	sums := make([]reg.VecVirtual, rowBytes/size)
	for i := range sums {
		sums[i] = cleared()
	}
	repeat("pick", picks, func(i reg.Register) {
		row := w.GP64()
		w.MOVWQZX(picked.Idx(i, 2), row)
		w.SHLQ(operand.Imm(rowShift), row)
		w.ADDQ(rows, row)
		for j, sum := range sums {
			w.VPADDW(w.VectorAt(row, j), sum, sum)
		}
	})
	active := x86.At(w.GP64(), 0)
	w.LEAQ(w.AllocLocal(rowBytes), active.Base)
	for i, sum := range sums {
		w.VPMAXSW(zero, sum, sum)
		w.VMOVUPS(sum, active.Offset(i*size))
	}

	w.Comment("Multiply them into the hidden layer, two at a time.")
	weights := x86.At(w.GP64(), 0)
	hidden := w.LoadVectors(head.Offset(biasAt), hiddenBytes)
	w.MOVQ(head.Base, weights.Base)
	repeat("pair", rowBytes/4/unrolled, func(reg.Register) {
		for pair := range unrolled {
			inputs := w.Vector()
			w.VPBROADCASTD(active.Offset(4*pair), inputs)
			for j, h := range hidden {
				term := w.Vector()
				w.VPMADDWD(weights.Offset(pair*hiddenBytes+j*size), inputs, term)
				w.VPADDD(term, h, h)
			}
		}
		w.ADDQ(operand.U32(4*unrolled), active.Base)
		w.ADDQ(operand.U32(hiddenBytes*unrolled), weights.Base)
	})
	for _, h := range hidden {
		w.VPMAXSD(zero, h, h)
		w.VPSRLD(operand.Imm(hiddenShift), h, h)
	}

	// Each output is a dot product with the hidden layer.
	for k := range outputs {
		total, part := cleared(), w.Vector()
		for j, h := range hidden {
			w.VPMULLD(head.Offset(outputAt+k*hiddenBytes+j*size), h, part)
			w.VPADDD(part, total, total)
		}
		if w.IsAVX512() {
			w.VEXTRACTI64X4(operand.Imm(1), total, part.AsY())
			w.VPADDD(part.AsY(), total.AsY(), total.AsY())
		}
		w.VEXTRACTI128(operand.Imm(1), total.AsY(), part.AsX())
		w.VPADDD(part.AsX(), total.AsX(), total.AsX())
		for range 2 {
			w.VPHADDD(total.AsX(), total.AsX(), total.AsX())
		}
		w.VMOVD(total.AsX(), out.Offset(4*k))
	}
	w.End()
}
