// This program writes the AVX2 and AVX-512 twins of the routines in layers.go. Run
// go generate in the folder above.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes in nnue.go, as bytes and as shifts.
const (
	cellBytes                = 64
	sumBytes, rowShift       = 256, 7
	hiddenBytes, hiddenShift = 128, 7
	sumScaleBits             = 8
	productScaleBits         = 9
	hiddenScaleBits          = 10
)

// width is the bytes in a vector register.
type width int

const avx2, avx512 width = 32, 64

func (w width) String() string { return map[width]string{avx2: "AVX2", avx512: "AVX512"}[w] }

func (w width) vector() reg.VecVirtual {
	if w == avx512 {
		return build.ZMM()
	}
	return build.YMM()
}

func (w width) move(from, to operand.Op) {
	if w == avx512 {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (w width) at(base reg.Register, i int) operand.Mem {
	return operand.Mem{Base: base, Disp: int(w) * i}
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func (w width) loadAll(from reg.Register, bytes int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, bytes/int(w))
	for i := range vectors {
		vectors[i] = w.vector()
		w.move(w.at(from, i), vectors[i])
	}
	return vectors
}

// eachClearBit runs body with the number of each bit that is 0 in a mask.
func eachClearBit(mask reg.Register, body func(bit reg.Register)) {
	build.XORQ(operand.I8(-1), mask)
	build.JZ(operand.LabelRef("done"))
	build.Label("next")
	bit := build.GP64()
	build.TZCNTQ(mask, bit)
	body(bit)
	build.BLSRQ(mask, mask)
	build.JNZ(operand.LabelRef("next"))
	build.Label("done")
}

// equalBytes returns a bit for each of the 64 bytes in which a and b agree.
func (w width) equalBytes(a, b []reg.VecVirtual) reg.Register {
	masks := [2]reg.GPVirtual{build.GP64(), build.GP64()}
	if w == avx512 {
		same := build.K()
		build.VPCMPEQB(a[0], b[0], same)
		build.KMOVQ(same, masks[0])
		return masks[0]
	}
	for i, mask := range masks {
		same := w.vector()
		build.VPCMPEQB(a[i], b[i], same)
		build.VPMOVMSKB(same, mask.As32())
	}
	build.SHLQ(operand.Imm(32), masks[1])
	build.ORQ(masks[1], masks[0])
	return masks[0]
}

func (w width) update() {
	build.TEXT("update"+w.String(), build.NOSPLIT, "func(sums *int16, old, input *uint8, rows *uint8, features *uint16)")
	build.Pragma("noescape")
	sums, old, input, rows, features := argument("sums"), argument("old"), argument("input"), argument("rows"), argument("features")
	cells, total := w.loadAll(input, cellBytes), w.loadAll(sums, sumBytes)
	firsts, seconds := total[:len(total)/2], total[len(total)/2:]
	// A pair of bytes is added whole to the first sum, and its top byte to the second.
	// The first is then too high by 256 times what the second has gained.
	carry := func(add func(...operand.Op)) {
		for i, first := range firsts {
			high := w.vector()
			build.VPSLLW(operand.Imm(8), seconds[i], high)
			add(high, first, first)
		}
	}
	carry(build.VPADDW)
	eachClearBit(w.equalBytes(cells, w.loadAll(old, cellBytes)), func(cell reg.Register) {
		states := build.GP64()
		build.IMUL3Q(operand.U8(64), cell, states)
		build.ADDQ(features, states)
		rowOf := func(cells reg.Register) reg.Register {
			row := build.GP64()
			build.MOVBQZX(operand.Mem{Base: cells, Index: cell, Scale: 1}, row)
			build.MOVWQZX(operand.Mem{Base: states, Index: row, Scale: 2}, row)
			build.SHLQ(operand.Imm(rowShift), row)
			build.ADDQ(rows, row)
			return row
		}
		gained, lost := rowOf(input), rowOf(old)
		for i, first := range firsts {
			plus, minus, change := w.vector(), w.vector(), w.vector()
			w.move(w.at(gained, i), plus)
			w.move(w.at(lost, i), minus)
			build.VPSUBW(minus, plus, change)
			build.VPADDW(change, first, first)
			build.VPSRLW(operand.Imm(8), plus, plus)
			build.VPSRLW(operand.Imm(8), minus, minus)
			build.VPSUBW(minus, plus, plus)
			build.VPADDW(plus, seconds[i], seconds[i])
		}
	})
	carry(build.VPSUBW)
	for i, t := range total {
		w.move(t, w.at(sums, i))
	}
	for i, c := range cells {
		w.move(c, w.at(old, i))
	}
	build.VZEROUPPER()
	build.RET()
}

func (w width) propagate() {
	build.TEXT("propagate"+w.String(), build.NOSPLIT, "func(ours, theirs, weights *int16, bias, output *int32) int32")
	build.Pragma("noescape")
	products := build.GP64()
	build.LEAQ(build.AllocLocal(sumBytes+int(w)).Offset(int(w)-1), products)
	build.ANDQ(operand.I8(-int8(w)), products)
	zero, most := w.vector(), w.vector()
	build.VPXOR(zero.AsX(), zero.AsX(), zero.AsX())
	build.VPCMPEQW(zero.AsX(), zero.AsX(), most.AsX())
	build.VPSRLW(operand.Imm(16-sumScaleBits), most.AsX(), most.AsX())
	build.VPBROADCASTW(most.AsX(), most)

	build.Comment("Multiply the pairs, and note which products are zero, two at a time.")
	idle, half := build.GP64(), sumBytes/2/int(w)
	build.XORQ(idle, idle)
	for side, name := range []string{"ours", "theirs"} {
		sums := argument(name)
		for i := range half {
			a, b, mask, place := w.vector(), w.vector(), build.GP64(), side*half+i
			build.VPMAXSW(w.at(sums, i), zero, a)
			build.VPMAXSW(w.at(sums, i+half), zero, b)
			build.VPMINSW(most, a, a)
			build.VPMINSW(most, b, b)
			build.VPMULLW(a, b, a)
			build.VPSRLW(operand.Imm(2*sumScaleBits-productScaleBits), a, a)
			w.move(a, w.at(products, place))
			if w == avx512 {
				zeros := build.K()
				build.VPCMPEQD(zero, a, zeros)
				build.KMOVW(zeros, mask.As32())
			} else {
				build.VPCMPEQD(zero, a, a)
				build.VMOVMSKPS(a, mask.As32())
			}
			build.SHLQ(operand.Imm(uint64(int(w)/4*place)), mask)
			build.ORQ(mask, idle)
		}
	}

	build.Comment("Add the others' weights to the hidden layer.")
	hidden, weights := w.loadAll(argument("bias"), hiddenBytes), argument("weights")
	eachClearBit(idle, func(two reg.Register) {
		inputs := w.vector()
		build.VPBROADCASTD(operand.Mem{Base: products, Index: two, Scale: 4}, inputs)
		build.SHLQ(operand.Imm(hiddenShift), two)
		build.ADDQ(weights, two)
		for i, h := range hidden {
			term := w.vector()
			build.VPMADDWD(w.at(two, i), inputs, term)
			build.VPADDD(term, h, h)
		}
	})

	output := argument("output")
	for i, h := range hidden {
		build.VPMAXSD(zero, h, h)
		build.VPSRLD(operand.Imm(hiddenScaleBits), h, h)
		build.VPMULLD(w.at(output, i), h, h)
		if i > 0 {
			build.VPADDD(h, hidden[0], hidden[0])
		}
	}
	total, other, result := hidden[0].AsX(), build.XMM(), build.GP32()
	if w == avx512 {
		upper := build.YMM()
		build.VEXTRACTI64X4(operand.Imm(1), hidden[0], upper)
		build.VPADDD(upper, hidden[0].AsY(), hidden[0].AsY())
	}
	build.VEXTRACTI128(operand.Imm(1), hidden[0].AsY(), other)
	build.VPADDD(other, total, total)
	for _, exchange := range []uint64{0b01001110, 0b10110001} {
		build.VPSHUFD(operand.Imm(exchange), total, other)
		build.VPADDD(other, total, total)
	}
	build.VMOVD(total, result)
	build.Store(result, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func main() {
	for _, w := range []width{avx2, avx512} {
		w.update()
		w.propagate()
	}
	build.Generate()
}
