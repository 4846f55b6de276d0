// This program writes the AVX2 twins of the routines in vector.go. Run go generate
// in the folder above.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A row is 64 floats: 8 registers, or 1<<rowShift bytes.
const registers, rowShift = 8, 8

func part(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: 32 * i} }

func pointer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func declare(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func load(from reg.Register) (row [registers]reg.VecVirtual) {
	for i := range row {
		row[i] = build.YMM()
		build.VMOVUPS(part(from, i), row[i])
	}
	return row
}

// eachRow runs body with the address of each row that the parameter "picks" names.
func eachRow(body func(row reg.Register)) {
	rows := pointer("rows")
	pick := build.Load(build.Param("picks").Base(), build.GP64())
	left := build.Load(build.Param("picks").Len(), build.GP64())
	build.Label("next")
	row := build.GP64()
	build.MOVWQZX(operand.Mem{Base: pick}, row)
	build.SHLQ(operand.Imm(rowShift), row)
	build.ADDQ(rows, row)
	body(row)
	build.ADDQ(operand.Imm(2), pick)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("next"))
}

func main() {
	declare("activateAVX2", "func(out, start, rows *[64]float32, picks []uint16)")
	sum := load(pointer("start"))
	eachRow(func(row reg.Register) {
		for i := range sum {
			build.VADDPS(part(row, i), sum[i], sum[i])
		}
	})
	out, zero := pointer("out"), build.YMM()
	build.VXORPS(zero, zero, zero)
	for i := range sum {
		build.VMAXPS(zero, sum[i], sum[i])
		build.VMOVUPS(sum[i], part(out, i))
	}
	finish()

	declare("scatterAVX2", "func(rows *[64]float32, picks []uint16, step *[64]float32)")
	step := load(pointer("step"))
	eachRow(func(row reg.Register) {
		for i := range step {
			x := build.YMM()
			build.VADDPS(part(row, i), step[i], x)
			build.VMOVUPS(x, part(row, i))
		}
	})
	finish()

	declare("addScaledAVX2", "func(to, from *[64]float32, scale float32)")
	to, scale := pointer("to"), build.YMM()
	build.VBROADCASTSS(build.Load(build.Param("scale"), build.XMM()), scale)
	for i, x := range load(pointer("from")) {
		build.VMULPS(scale, x, x)
		build.VADDPS(part(to, i), x, x)
		build.VMOVUPS(x, part(to, i))
	}
	finish()

	declare("dotAVX2", "func(x, y *[64]float32) float32")
	y, products := pointer("y"), load(pointer("x"))
	for i, x := range products {
		build.VMULPS(part(y, i), x, x)
	}
	for half := registers / 2; half > 0; half /= 2 {
		for i := range half {
			build.VADDPS(products[i+half], products[i], products[i])
		}
	}
	total := build.XMM()
	build.VEXTRACTF128(operand.Imm(1), products[0], total)
	build.VADDPS(products[0].AsX(), total, total)
	build.VHADDPS(total, total, total)
	build.VHADDPS(total, total, total)
	build.Store(total, build.ReturnIndex(0))
	finish()

	build.Generate()
}
