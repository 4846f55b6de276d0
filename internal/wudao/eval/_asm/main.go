// This program writes the assembly twins of Network.forward. Run go generate in the folder above.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes in eval.go, and the places of a Head's fields, in bytes.
const (
	picks, outputs     = 17, 3
	rowShift, rowBytes = 8, 256
	hiddenBytes        = 128
	hiddenShift        = 12
	biasAt             = rowBytes / 4 * hiddenBytes
	outputAt           = biasAt + hiddenBytes
	unrolled           = 4
)

// forward writes the routine for registers of so many bytes.
func forward(name string, size int, vector func() reg.VecVirtual) {
	build.TEXT(name, build.NOSPLIT, "func(rows *int16, picks *uint16, head *int16, out *int32)")
	build.Pragma("noescape")
	pointer := func(name string) operand.Mem { return operand.Mem{Base: build.Load(build.Param(name), build.GP64())} }
	rows, picked, head, out := pointer("rows"), pointer("picks"), pointer("head"), pointer("out")
	cleared := func() reg.VecVirtual {
		v := vector()
		build.VPSUBW(v, v, v)
		return v
	}
	repeat := func(label string, times int, body func(i reg.Register)) {
		i := build.GP64()
		build.XORQ(i, i)
		build.Label(label)
		body(i)
		build.INCQ(i)
		build.CMPQ(i, operand.Imm(uint64(times)))
		build.JNE(operand.LabelRef(label))
	}

	build.Comment("Sum the picked rows, and keep what is above zero.")
	zero, sums := cleared(), make([]reg.VecVirtual, rowBytes/size)
	for i := range sums {
		sums[i] = cleared()
	}
	repeat("pick", picks, func(i reg.Register) {
		row := build.GP64()
		build.MOVWQZX(picked.Idx(i, 2), row)
		build.SHLQ(operand.Imm(rowShift), row)
		build.ADDQ(rows.Base, row)
		for j, sum := range sums {
			build.VPADDW(operand.Mem{Base: row, Disp: j * size}, sum, sum)
		}
	})
	active := operand.Mem{Base: build.GP64()}
	build.LEAQ(build.AllocLocal(rowBytes), active.Base)
	for i, sum := range sums {
		build.VPMAXSW(zero, sum, sum)
		build.VMOVUPS(sum, active.Offset(i*size))
	}

	build.Comment("Multiply them into the hidden layer, two at a time.")
	hidden, weights := make([]reg.VecVirtual, hiddenBytes/size), operand.Mem{Base: build.GP64()}
	for i := range hidden {
		hidden[i] = vector()
		build.VMOVUPS(head.Offset(biasAt+i*size), hidden[i])
	}
	build.MOVQ(head.Base, weights.Base)
	repeat("pair", rowBytes/4/unrolled, func(reg.Register) {
		for pair := range unrolled {
			inputs := vector()
			build.VPBROADCASTD(active.Offset(4*pair), inputs)
			for j, h := range hidden {
				term := vector()
				build.VPMADDWD(weights.Offset(pair*hiddenBytes+j*size), inputs, term)
				build.VPADDD(term, h, h)
			}
		}
		build.ADDQ(operand.U32(4*unrolled), active.Base)
		build.ADDQ(operand.U32(hiddenBytes*unrolled), weights.Base)
	})
	for _, h := range hidden {
		build.VPMAXSD(zero, h, h)
		build.VPSRLD(operand.Imm(hiddenShift), h, h)
	}

	for k := range outputs {
		total, part := cleared(), vector()
		for j, h := range hidden {
			build.VPMULLD(head.Offset(outputAt+k*hiddenBytes+j*size), h, part)
			build.VPADDD(part, total, total)
		}
		if size == 64 {
			build.VEXTRACTI64X4(operand.Imm(1), total, part.AsY())
			build.VPADDD(part.AsY(), total.AsY(), total.AsY())
		}
		build.VEXTRACTI128(operand.Imm(1), total.AsY(), part.AsX())
		build.VPADDD(part.AsX(), total.AsX(), total.AsX())
		for range 2 {
			build.VPHADDD(total.AsX(), total.AsX(), total.AsX())
		}
		build.VMOVD(total.AsX(), out.Offset(4*k))
	}
	build.VZEROUPPER()
	build.RET()
}

func main() {
	forward("forwardAVX2", 32, build.YMM)
	forward("forwardAVX512", 64, build.ZMM)
	build.Generate()
}
