// Package pattern writes the AVX2 twin of prefilterPlain, in internal/baduk/study/pattern/prefilter.go.
package pattern

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// These are as in prefilter.go.
const (
	lastTick = 126
	group    = 8
)

// list returns the registers with the beginning and the end of a slice of 32-bit offsets.
func list(w x86.Writer, name string) (begin, end reg.Register) {
	begin, end = w.SliceArgument(name)
	w.LEAQ(x86.Element(begin, end), end)
	return begin, end
}

// Routines writes prefilterAVX2.
func Routines(w x86.Writer) {
	const signature = "func(block, following *byte, origins, stones, empties []uint32, passed []uint64)"
	w.Begin("prefilterAVX2", attr.NOSPLIT, signature)
	block, following := w.Argument("block"), w.Argument("following")
	origin, originsEnd := list(w, "origins")
	stones, stonesEnd := list(w, "stones")
	empties, emptiesEnd := list(w, "empties")
	passed := w.Load(w.Param("passed").Base(), w.GP64())

	// A row of 64 games takes two registers.
	latest := [2]reg.VecVirtual{w.Vector(), w.Vector()}   // tick at which a stone arrives
	earliest := [2]reg.VecVirtual{w.Vector(), w.Vector()} // tick after which an empty point is filled
	end := w.Vector()
	scratch := w.GP64()
	w.MOVQ(operand.U32(lastTick), scratch)
	w.VMOVQ(scratch, end.AsX())
	w.VPBROADCASTB(end.AsX(), end)

	corner, ahead := w.GP64(), w.GP64() // the origin, in this block and in the following one
	next := w.GP64()
	failed := w.GP64() // a bit for each game
	fold := func(op func(...operand.Op), into [2]reg.VecVirtual, entry int) {
		w.MOVL(x86.At(next, 4*entry), scratch.As32())
		w.PREFETCHT1(operand.Mem{Base: ahead, Index: scratch, Scale: 1})
		for half, r := range into {
			op(operand.Mem{Base: corner, Index: scratch, Scale: 1, Disp: 32 * half}, r, r)
		}
	}

	w.Label("origin")
	w.MOVL(x86.At(origin, 0), corner.As32())
	w.LEAQ(operand.Mem{Base: following, Index: corner, Scale: 1}, ahead)
	w.ADDQ(block, corner)
	for half := range 2 {
		w.VPXOR(latest[half], latest[half], latest[half])
		w.VMOVDQA(end, earliest[half])
	}
	w.MOVQ(stones, next)
	w.Label("stone")
	w.CMPQ(next, stonesEnd)
	w.JEQ(operand.LabelRef("placed"))
	fold(w.VPMAXUB, latest, 0)
	w.ADDQ(operand.Imm(4), next)
	w.JMP(operand.LabelRef("stone"))

	w.Label("placed")
	w.MOVQ(empties, next)
	w.Label("empty")
	w.CMPQ(next, emptiesEnd)
	w.JEQ(operand.LabelRef("compare"))
	for entry := range group {
		fold(w.VPMINUB, earliest, entry)
	}
	w.ADDQ(operand.Imm(4*group), next)
	w.Label("compare")
	for half, mask := range []reg.GPVirtual{failed, scratch} {
		late := w.YMM()
		w.VPCMPGTB(earliest[half], latest[half], late)
		w.VPMOVMSKB(late, mask.As32())
	}
	w.SHLQ(operand.Imm(32), scratch)
	w.ORQ(scratch, failed)
	w.XORQ(operand.I8(-1), failed)
	w.JZ(operand.LabelRef("done"))
	w.CMPQ(next, emptiesEnd)
	w.JNE(operand.LabelRef("empty"))

	w.Label("done")
	w.MOVQ(failed, x86.At(passed, 0))
	w.ADDQ(operand.Imm(8), passed)
	w.ADDQ(operand.Imm(4), origin)
	w.CMPQ(origin, originsEnd)
	w.JNE(operand.LabelRef("origin"))
	w.End()
}
