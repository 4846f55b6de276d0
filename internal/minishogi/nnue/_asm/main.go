// This program writes the AVX2 twins of the routines in layers.go. Run go generate
// in the folder above.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes in nnue.go, as registers and as shifts.
const (
	sumRegisters, rowShift       = 8, 7
	hiddenRegisters, hiddenShift = 4, 7
	sumScaleBits                 = 8
	productScaleBits             = 9
	hiddenScaleBits              = 10
)

func at(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: 32 * i} }

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func loadAll(from reg.Register, count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = build.YMM()
		build.VMOVDQU(at(from, i), vectors[i])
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
func equalBytes(a, b []reg.VecVirtual) reg.Register {
	masks := [2]reg.GPVirtual{build.GP64(), build.GP64()}
	for i, mask := range masks {
		same := build.YMM()
		build.VPCMPEQB(a[i], b[i], same)
		build.VPMOVMSKB(same, mask.As32())
	}
	build.SHLQ(operand.Imm(32), masks[1])
	build.ORQ(masks[1], masks[0])
	return masks[0]
}

func update() {
	build.TEXT("updateAVX2", build.NOSPLIT, "func(sums *int16, old, input *uint8, rows *uint8, features *uint16)")
	build.Pragma("noescape")
	sums, old, input, rows, features := argument("sums"), argument("old"), argument("input"), argument("rows"), argument("features")
	cells, total := loadAll(input, 2), loadAll(sums, sumRegisters)
	firsts, seconds := total[:sumRegisters/2], total[sumRegisters/2:]
	// A pair of bytes is added whole to the first sum, and its top byte to the second.
	// The first is then too high by 256 times what the second has gained.
	carry := func(add func(...operand.Op)) {
		for i, first := range firsts {
			high := build.YMM()
			build.VPSLLW(operand.Imm(8), seconds[i], high)
			add(high, first, first)
		}
	}
	carry(build.VPADDW)
	eachClearBit(equalBytes(cells, loadAll(old, 2)), func(cell reg.Register) {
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
			plus, minus, change := build.YMM(), build.YMM(), build.YMM()
			build.VMOVDQU(at(gained, i), plus)
			build.VMOVDQU(at(lost, i), minus)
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
		build.VMOVDQU(t, at(sums, i))
	}
	for i, c := range cells {
		build.VMOVDQU(c, at(old, i))
	}
	build.VZEROUPPER()
	build.RET()
}

func propagate() {
	build.TEXT("propagateAVX2", build.NOSPLIT, "func(ours, theirs, weights *int16, bias, output *int32) int32")
	build.Pragma("noescape")
	products := build.GP64()
	build.LEAQ(build.AllocLocal(32*sumRegisters), products)
	zero, most := build.YMM(), build.YMM()
	build.VPXOR(zero, zero, zero)
	build.VPCMPEQW(zero, zero, most)
	build.VPSRLW(operand.Imm(16-sumScaleBits), most, most)

	build.Comment("Multiply the pairs, and note which products are zero, two at a time.")
	idle := build.GP64()
	build.XORQ(idle, idle)
	for side, name := range []string{"ours", "theirs"} {
		sums := argument(name)
		for i := range sumRegisters / 2 {
			a, b, mask, place := build.YMM(), build.YMM(), build.GP64(), side*sumRegisters/2+i
			build.VPMAXSW(at(sums, i), zero, a)
			build.VPMAXSW(at(sums, i+sumRegisters/2), zero, b)
			build.VPMINSW(most, a, a)
			build.VPMINSW(most, b, b)
			build.VPMULLW(a, b, a)
			build.VPSRLW(operand.Imm(2*sumScaleBits-productScaleBits), a, a)
			build.VMOVDQU(a, at(products, place))
			build.VPCMPEQD(zero, a, a)
			build.VMOVMSKPS(a, mask.As32())
			build.SHLQ(operand.Imm(uint64(8*place)), mask)
			build.ORQ(mask, idle)
		}
	}

	build.Comment("Add the others' weights to the hidden layer.")
	hidden, weights := loadAll(argument("bias"), hiddenRegisters), argument("weights")
	eachClearBit(idle, func(two reg.Register) {
		inputs := build.YMM()
		build.VPBROADCASTD(operand.Mem{Base: products, Index: two, Scale: 4}, inputs)
		build.SHLQ(operand.Imm(hiddenShift), two)
		build.ADDQ(weights, two)
		for i, h := range hidden {
			term := build.YMM()
			build.VPMADDWD(at(two, i), inputs, term)
			build.VPADDD(term, h, h)
		}
	})

	output := argument("output")
	for i, h := range hidden {
		build.VPMAXSD(zero, h, h)
		build.VPSRLD(operand.Imm(hiddenScaleBits), h, h)
		build.VPMULLD(at(output, i), h, h)
		if i > 0 {
			build.VPADDD(h, hidden[0], hidden[0])
		}
	}
	total, other, result := hidden[0].AsX(), build.XMM(), build.GP32()
	build.VEXTRACTI128(operand.Imm(1), hidden[0], other)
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
	update()
	propagate()
	build.Generate()
}
