// This program writes the AVX2 twin of siftPlain in sift.go. Run go generate in the
// folder above.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are as in sift.go.
const lastTick, group = 126, 8

// list returns the registers with the beginning and the end of a slice of 32-bit offsets.
func list(name string) (begin, end reg.Register) {
	begin = build.Load(build.Param(name).Base(), build.GP64())
	end = build.Load(build.Param(name).Len(), build.GP64())
	build.LEAQ(operand.Mem{Base: begin, Index: end, Scale: 4}, end)
	return begin, end
}

func main() {
	build.TEXT("siftAVX2", build.NOSPLIT, "func(block, following *byte, origins, stones, empties []uint32, passed []uint64)")
	build.Pragma("noescape")
	block := build.Load(build.Param("block"), build.GP64())
	following := build.Load(build.Param("following"), build.GP64())
	origin, originsEnd := list("origins")
	stones, stonesEnd := list("stones")
	empties, emptiesEnd := list("empties")
	passed := build.Load(build.Param("passed").Base(), build.GP64())

	// A row of 64 games takes two registers.
	latest, earliest := [2]reg.VecVirtual{build.YMM(), build.YMM()}, [2]reg.VecVirtual{build.YMM(), build.YMM()}
	end, scratch := build.YMM(), build.GP64()
	build.MOVQ(operand.U32(lastTick), scratch)
	build.VMOVQ(scratch, end.AsX())
	build.VPBROADCASTB(end.AsX(), end)

	corner, ahead, next, failed := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	fold := func(op func(...operand.Op), into [2]reg.VecVirtual, entry int) {
		build.MOVL(operand.Mem{Base: next, Disp: 4 * entry}, scratch.As32())
		build.PREFETCHT1(operand.Mem{Base: ahead, Index: scratch, Scale: 1})
		for half, r := range into {
			op(operand.Mem{Base: corner, Index: scratch, Scale: 1, Disp: 32 * half}, r, r)
		}
	}

	build.Label("origin")
	build.MOVL(operand.Mem{Base: origin}, corner.As32())
	build.LEAQ(operand.Mem{Base: following, Index: corner, Scale: 1}, ahead)
	build.ADDQ(block, corner)
	for half := range 2 {
		build.VPXOR(latest[half], latest[half], latest[half])
		build.VMOVDQA(end, earliest[half])
	}
	build.MOVQ(stones, next)
	build.Label("stone")
	build.CMPQ(next, stonesEnd)
	build.JEQ(operand.LabelRef("placed"))
	fold(build.VPMAXUB, latest, 0)
	build.ADDQ(operand.Imm(4), next)
	build.JMP(operand.LabelRef("stone"))

	build.Label("placed")
	build.MOVQ(empties, next)
	build.Label("empty")
	build.CMPQ(next, emptiesEnd)
	build.JEQ(operand.LabelRef("compare"))
	for entry := range group {
		fold(build.VPMINUB, earliest, entry)
	}
	build.ADDQ(operand.Imm(4*group), next)
	build.Label("compare")
	for half, mask := range []reg.GPVirtual{failed, scratch} {
		late := build.YMM()
		build.VPCMPGTB(earliest[half], latest[half], late)
		build.VPMOVMSKB(late, mask.As32())
	}
	build.SHLQ(operand.Imm(32), scratch)
	build.ORQ(scratch, failed)
	build.XORQ(operand.I8(-1), failed)
	build.JZ(operand.LabelRef("done"))
	build.CMPQ(next, emptiesEnd)
	build.JNE(operand.LabelRef("empty"))

	build.Label("done")
	build.MOVQ(failed, operand.Mem{Base: passed})
	build.ADDQ(operand.Imm(8), passed)
	build.ADDQ(operand.Imm(4), origin)
	build.CMPQ(origin, originsEnd)
	build.JNE(operand.LabelRef("origin"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
