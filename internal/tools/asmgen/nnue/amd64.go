package nnue

import (
	"math/bits"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// passVectors is the most vectors of a row whose sums fit in AVX2's registers.
const passVectors = 6

// writer writes the routines for one width of vector.
type writer struct {
	x86.Writer
	Width
}

// AMD64 writes the routines for AVX2 and AVX-512.
func (w Width) AMD64(file x86.Writer) {
	for _, vectors := range file.BothWidths() {
		writer{vectors, w}.update()
		writer{vectors, w}.propagate()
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

func (w writer) loadAll(from operand.Mem, bytes int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, bytes/w.VectorBytes)
	for i := range vectors {
		vectors[i] = w.Vector()
		w.move(from.Offset(i*w.VectorBytes), vectors[i])
	}
	return vectors
}

func (w writer) storeAll(vectors []reg.VecVirtual, to operand.Mem) {
	for i, x := range vectors {
		w.move(x, to.Offset(i*w.VectorBytes))
	}
}

// scale multiplies a general register by a constant.
func (w writer) scale(r reg.Register, factor int) {
	if bits.OnesCount(uint(factor)) == 1 {
		w.SHLQ(operand.Imm(uint64(bits.TrailingZeros(uint(factor)))), r)
	} else {
		w.IMUL3Q(operand.U32(factor), r, r)
	}
}

// eachClearBit runs body with the number of each bit that is 0 in a mask.
func (w writer) eachClearBit(mask reg.Register, body func(bit reg.Register)) {
	next, done := w.NewLabel(), w.NewLabel()
	w.XORQ(operand.I8(-1), mask)
	w.JZ(operand.LabelRef(done))
	w.Label(next)
	bit := w.GP64()
	w.TZCNTQ(mask, bit)
	body(bit)
	w.BLSRQ(mask, mask)
	w.JNZ(operand.LabelRef(next))
	w.Label(done)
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
	w.Begin("update"+w.Suffix(), attr.NOSPLIT, w.updateSignature())
	old, input := w.Argument("old"), w.Argument("input")
	same := w.equalBytes(w.loadAll(x86.At(input, 0), cellBytes), w.loadAll(x86.At(old, 0), cellBytes))
	passBytes := passVectors * w.VectorBytes
	for start := 0; start < w.rowBytes(); start += passBytes {
		w.updatePass(old, input, w.CopyOf(same), start, min(passBytes, w.rowBytes()-start))
	}
	w.storeAll(w.loadAll(x86.At(input, 0), cellBytes), x86.At(old, 0))
	w.End()
}

// updatePass updates the sums for so many bytes of the rows, from a start.
func (w writer) updatePass(old, input, same reg.Register, start, bytes int) {
	sums := w.Argument("sums")
	rows, features := w.Argument("rows"), w.Argument("features")
	firstsAt, secondsAt := x86.At(sums, start), x86.At(sums, w.rowBytes()+start)
	firsts, seconds := w.loadAll(firstsAt, bytes), w.loadAll(secondsAt, bytes)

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
	w.eachClearBit(same, func(cell reg.Register) {
		states := w.GP64()
		w.IMUL3Q(operand.U8(1<<stateShift), cell, states)
		w.ADDQ(features, states)
		rowOf := func(cells reg.Register) operand.Mem {
			row := w.GP64()
			w.MOVBQZX(operand.Mem{Base: cells, Index: cell, Scale: 1}, row)
			w.MOVWQZX(operand.Mem{Base: states, Index: row, Scale: 2}, row)
			w.scale(row, w.rowBytes())
			w.ADDQ(rows, row)
			return x86.At(row, start)
		}
		gained, lost := rowOf(input), rowOf(old)
		for i, first := range firsts {
			plus, minus := w.Vector(), w.Vector()
			change := w.Vector()
			w.move(gained.Offset(i*w.VectorBytes), plus)
			w.move(lost.Offset(i*w.VectorBytes), minus)
			w.VPSUBW(minus, plus, change)
			w.VPADDW(change, first, first)
			w.VPSRLW(operand.Imm(8), plus, plus)
			w.VPSRLW(operand.Imm(8), minus, minus)
			w.VPSUBW(minus, plus, plus)
			w.VPADDW(plus, seconds[i], seconds[i])
		}
	})
	carry(w.VPSUBW)
	w.storeAll(firsts, firstsAt)
	w.storeAll(seconds, secondsAt)
}

// multiplyPairs stores both sides' products, and returns masks of those that are zero, two to a bit.
// Bits past the last product are set too.
func (w writer) multiplyPairs(products reg.Register, zero reg.VecVirtual) (masks []reg.Register) {
	clipAt := w.Vector()
	w.VPCMPEQW(zero.AsX(), zero.AsX(), clipAt.AsX())
	w.VPSRLW(operand.Imm(16-sumScaleBits), clipAt.AsX(), clipAt.AsX())
	w.VPBROADCASTW(clipAt.AsX(), clipAt)

	for left := 2 * w.rowBytes(); left > 0; left -= maskBytes {
		mask := w.GP64()
		w.MOVQ(operand.U64(^uint64(0)<<(left/4)), mask)
		masks = append(masks, mask)
	}
	for side, name := range []string{"ours", "theirs"} {
		sums := w.Argument(name)
		for at := 0; at < w.rowBytes(); at += w.VectorBytes {
			a, b := w.Vector(), w.Vector()
			mask := w.GP64()
			to := side*w.rowBytes() + at
			w.VPMAXSW(x86.At(sums, at), zero, a)
			w.VPMAXSW(x86.At(sums, w.rowBytes()+at), zero, b)
			w.VPMINSW(clipAt, a, a)
			w.VPMINSW(clipAt, b, b)
			w.VPMULLW(a, b, a)
			w.VPSRLW(operand.Imm(2*sumScaleBits-productScaleBits), a, a)
			w.move(a, x86.At(products, to))
			if w.IsAVX512() {
				zeros := w.K()
				w.VPCMPEQD(zero, a, zeros)
				w.KMOVW(zeros, mask.As32())
			} else {
				w.VPCMPEQD(zero, a, a)
				w.VMOVMSKPS(a, mask.As32())
			}
			w.SHLQ(operand.Imm(uint64(to%maskBytes/4)), mask)
			w.ORQ(mask, masks[to/maskBytes])
		}
	}
	return masks
}

// propagate is the layers after the accumulators. The hidden layer takes its input as sparse.
func (w writer) propagate() {
	w.Begin("propagate"+w.Suffix(), attr.NOSPLIT, w.propagateSignature())
	products := w.GP64()
	w.LEAQ(w.AllocLocal(2*w.rowBytes()+w.VectorBytes).Offset(w.VectorBytes-1), products)
	w.ANDQ(operand.I8(-int8(w.VectorBytes)), products)
	zero := w.Vector()
	w.VPXOR(zero.AsX(), zero.AsX(), zero.AsX())

	w.Comment("Multiply the pairs, and note which products are zero, two at a time.")
	masks := w.multiplyPairs(products, zero)

	w.Comment("Add the others' weights to the hidden layer.")
	hidden := w.loadAll(x86.At(w.Argument("bias"), 0), hiddenBytes)
	weights := w.Argument("weights")
	for m, mask := range masks {
		w.eachClearBit(mask, func(two reg.Register) {
			inputs := w.Vector()
			w.VPBROADCASTD(x86.Element(products, two).Offset(m*maskBytes), inputs)
			w.SHLQ(operand.Imm(hiddenShift), two)
			w.ADDQ(weights, two)
			for i, h := range hidden {
				term := w.Vector()
				w.VPMADDWD(w.VectorAt(two, i).Offset(m*maskBytes/4*hiddenBytes), inputs, term)
				w.VPADDD(term, h, h)
			}
		})
	}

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
	result := w.GP32()
	if w.IsAVX512() {
		upper := w.YMM()
		w.VEXTRACTI64X4(operand.Imm(1), hidden[0], upper)
		w.VPADDD(upper, hidden[0].AsY(), hidden[0].AsY())
	}
	w.VMOVD(w.SumIntegers(hidden[0].AsY()), result)
	w.Store(result, w.ReturnIndex(0))
	w.End()
}
