// Package nnue writes the AVX2 and AVX-512 twins of the routines in internal/minishogi/nnue/layers.go.
package nnue

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// The sizes in that package's nnue.go, as bytes and as shifts.
const (
	cellBytes        = 64  // an Input
	sumBytes         = 256 // an accumulator's sums
	rowShift         = 7   // a feature's Row
	hiddenShift      = 7   // the hidden layer, or two inputs' weights on it
	hiddenBytes      = 1 << hiddenShift
	sumScaleBits     = 8
	productScaleBits = 9
	hiddenScaleBits  = 10
)

// writer writes the routines for one width of vector.
type writer struct{ x86.Writer }

// Routines writes them all.
func Routines(file x86.Writer) {
	for _, width := range file.BothWidths() {
		writer{width}.update()
		writer{width}.propagate()
	}
}

// move loads or stores a vector of integers.
func (w writer) move(from, to operand.Op) {
	if w.IsAVX512() {
		w.VMOVDQU64(from, to)
	} else {
		w.VMOVDQU(from, to)
	}
}

func (w writer) loadAll(from reg.Register, bytes int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, bytes/w.VectorBytes)
	for i := range vectors {
		vectors[i] = w.Vector()
		w.move(w.VectorAt(from, i), vectors[i])
	}
	return vectors
}

// eachClearBit runs body with the number of each bit that is 0 in a mask.
func (w writer) eachClearBit(mask reg.Register, body func(bit reg.Register)) {
	w.XORQ(operand.I8(-1), mask)
	w.JZ(operand.LabelRef("done"))
	w.Label("next")
	bit := w.GP64()
	w.TZCNTQ(mask, bit)
	body(bit)
	w.BLSRQ(mask, mask)
	w.JNZ(operand.LabelRef("next"))
	w.Label("done")
}

// equalBytes returns a bit for each of the 64 bytes in which a and b agree.
func (w writer) equalBytes(a, b []reg.VecVirtual) reg.Register {
	masks := [2]reg.GPVirtual{w.GP64(), w.GP64()}
	if w.IsAVX512() {
		same := w.K()
		w.VPCMPEQB(a[0], b[0], same)
		w.KMOVQ(same, masks[0])
		return masks[0]
	}
	for i, mask := range masks {
		same := w.Vector()
		w.VPCMPEQB(a[i], b[i], same)
		w.VPMOVMSKB(same, mask.As32())
	}
	w.SHLQ(operand.Imm(32), masks[1])
	w.ORQ(masks[1], masks[0])
	return masks[0]
}

// update is the feature transformer's incremental update, for the cells that differ between two inputs.
func (w writer) update() {
	const signature = "func(sums *int16, old, input *uint8, rows *uint8, features *uint16)"
	w.Begin("update"+w.Suffix(), attr.NOSPLIT, signature)
	sums := w.Argument("sums")
	old, input := w.Argument("old"), w.Argument("input")
	rows, features := w.Argument("rows"), w.Argument("features")
	cells := w.loadAll(input, cellBytes)
	total := w.loadAll(sums, sumBytes)
	firsts, seconds := total[:len(total)/2], total[len(total)/2:]

	// A pair of bytes is added whole to the first sum, and its top byte to the second.
	// The first is then too high by 256 times what the second has gained.
	carry := func(add func(...operand.Op)) {
		for i, first := range firsts {
			high := w.Vector()
			w.VPSLLW(operand.Imm(8), seconds[i], high)
			add(high, first, first)
		}
	}
	carry(w.VPADDW)
	w.eachClearBit(w.equalBytes(cells, w.loadAll(old, cellBytes)), func(cell reg.Register) {
		states := w.GP64()
		w.IMUL3Q(operand.U8(64), cell, states)
		w.ADDQ(features, states)
		rowOf := func(cells reg.Register) reg.Register {
			row := w.GP64()
			w.MOVBQZX(operand.Mem{Base: cells, Index: cell, Scale: 1}, row)
			w.MOVWQZX(operand.Mem{Base: states, Index: row, Scale: 2}, row)
			w.SHLQ(operand.Imm(rowShift), row)
			w.ADDQ(rows, row)
			return row
		}
		gained, lost := rowOf(input), rowOf(old)
		for i, first := range firsts {
			plus, minus := w.Vector(), w.Vector()
			change := w.Vector()
			w.move(w.VectorAt(gained, i), plus)
			w.move(w.VectorAt(lost, i), minus)
			w.VPSUBW(minus, plus, change)
			w.VPADDW(change, first, first)
			w.VPSRLW(operand.Imm(8), plus, plus)
			w.VPSRLW(operand.Imm(8), minus, minus)
			w.VPSUBW(minus, plus, plus)
			w.VPADDW(plus, seconds[i], seconds[i])
		}
	})
	carry(w.VPSUBW)

	for i, t := range total {
		w.move(t, w.VectorAt(sums, i))
	}
	for i, c := range cells {
		w.move(c, w.VectorAt(old, i))
	}
	w.End()
}

// propagate is the layers after the accumulators. The hidden layer takes its input as sparse.
func (w writer) propagate() {
	const signature = "func(ours, theirs, weights *int16, bias, output *int32) int32"
	w.Begin("propagate"+w.Suffix(), attr.NOSPLIT, signature)
	products := w.GP64()
	w.LEAQ(w.AllocLocal(sumBytes+w.VectorBytes).Offset(w.VectorBytes-1), products)
	w.ANDQ(operand.I8(-int8(w.VectorBytes)), products)
	zero, clipAt := w.Vector(), w.Vector()
	w.VPXOR(zero.AsX(), zero.AsX(), zero.AsX())
	w.VPCMPEQW(zero.AsX(), zero.AsX(), clipAt.AsX())
	w.VPSRLW(operand.Imm(16-sumScaleBits), clipAt.AsX(), clipAt.AsX())
	w.VPBROADCASTW(clipAt.AsX(), clipAt)

	w.Comment("Multiply the pairs, and note which products are zero, two at a time.")
	half := sumBytes / 2 / w.VectorBytes
	zeroProducts := w.GP64()
	w.XORQ(zeroProducts, zeroProducts)
	for side, name := range []string{"ours", "theirs"} {
		sums := w.Argument(name)
		for i := range half {
			a, b := w.Vector(), w.Vector()
			mask := w.GP64()
			index := side*half + i
			w.VPMAXSW(w.VectorAt(sums, i), zero, a)
			w.VPMAXSW(w.VectorAt(sums, i+half), zero, b)
			w.VPMINSW(clipAt, a, a)
			w.VPMINSW(clipAt, b, b)
			w.VPMULLW(a, b, a)
			w.VPSRLW(operand.Imm(2*sumScaleBits-productScaleBits), a, a)
			w.move(a, w.VectorAt(products, index))
			if w.IsAVX512() {
				zeros := w.K()
				w.VPCMPEQD(zero, a, zeros)
				w.KMOVW(zeros, mask.As32())
			} else {
				w.VPCMPEQD(zero, a, a)
				w.VMOVMSKPS(a, mask.As32())
			}
			w.SHLQ(operand.Imm(uint64(w.VectorBytes/4*index)), mask)
			w.ORQ(mask, zeroProducts)
		}
	}

	w.Comment("Add the others' weights to the hidden layer.")
	hidden := w.loadAll(w.Argument("bias"), hiddenBytes)
	weights := w.Argument("weights")
	w.eachClearBit(zeroProducts, func(two reg.Register) {
		inputs := w.Vector()
		w.VPBROADCASTD(operand.Mem{Base: products, Index: two, Scale: 4}, inputs)
		w.SHLQ(operand.Imm(hiddenShift), two)
		w.ADDQ(weights, two)
		for i, h := range hidden {
			term := w.Vector()
			w.VPMADDWD(w.VectorAt(two, i), inputs, term)
			w.VPADDD(term, h, h)
		}
	})

	output := w.Argument("output")
	for i, h := range hidden {
		w.VPMAXSD(zero, h, h)
		w.VPSRLD(operand.Imm(hiddenScaleBits), h, h)
		w.VPMULLD(w.VectorAt(output, i), h, h)
		if i > 0 {
			w.VPADDD(h, hidden[0], hidden[0])
		}
	}

	// Sum the lanes.
	total := hidden[0].AsX()
	other := w.XMM()
	result := w.GP32()
	if w.IsAVX512() {
		upper := w.YMM()
		w.VEXTRACTI64X4(operand.Imm(1), hidden[0], upper)
		w.VPADDD(upper, hidden[0].AsY(), hidden[0].AsY())
	}
	w.VEXTRACTI128(operand.Imm(1), hidden[0].AsY(), other)
	w.VPADDD(other, total, total)
	for _, shuffle := range []uint64{x86.SwapPairs, x86.SwapNeighbours} {
		w.VPSHUFD(operand.Imm(shuffle), total, other)
		w.VPADDD(other, total, total)
	}
	w.VMOVD(total, result)
	w.Store(result, w.ReturnIndex(0))
	w.End()
}
