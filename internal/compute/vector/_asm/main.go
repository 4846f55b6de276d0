// This program writes the AVX2 twins of the routines of package vector. Run go generate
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

func sum(name string, rectify bool) {
	declare(name, "func(out, start, rows *[64]float32, picks []uint16)")
	sum := load(pointer("start"))
	eachRow(func(row reg.Register) {
		for i := range sum {
			build.VADDPS(part(row, i), sum[i], sum[i])
		}
	})
	out := pointer("out")
	if rectify {
		zero := build.YMM()
		build.VXORPS(zero, zero, zero)
		for i := range sum {
			build.VMAXPS(zero, sum[i], sum[i])
		}
	}
	for i := range sum {
		build.VMOVUPS(sum[i], part(out, i))
	}
	finish()
}

func adam() {
	declare("adamAVX2", "func(weights, gradient, mean, square *[64]float32, numbers *[9]float32)")
	weights, gradient, mean, square, numbers := pointer("weights"), pointer("gradient"), pointer("mean"), pointer("square"), pointer("numbers")
	var n [9]reg.VecVirtual
	for i := range n {
		n[i] = build.YMM()
		build.VBROADCASTSS(operand.Mem{Base: numbers, Disp: 4 * i}, n[i])
	}
	floor, meanShare, squareShare, epsilon, rate, keep, low, high, zero := n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]
	// approach moves a running mean towards x, and leaves it in x too.
	approach := func(at operand.Mem, x, share reg.VecVirtual) {
		build.VSUBPS(at, x, x)
		build.VMULPS(share, x, x)
		build.VADDPS(at, x, x)
		build.VMOVUPS(x, at)
	}
	for i := range registers {
		m, v, w := build.YMM(), build.YMM(), build.YMM()
		build.VADDPS(part(gradient, i), floor, m)
		build.VMOVUPS(zero, part(gradient, i))
		build.VMULPS(m, m, v)
		approach(part(mean, i), m, meanShare)
		approach(part(square, i), v, squareShare)
		build.VSQRTPS(v, v)
		build.VADDPS(epsilon, v, v)
		build.VMULPS(rate, m, m)
		build.VDIVPS(v, m, m)
		build.VMULPS(part(weights, i), keep, w)
		build.VSUBPS(m, w, w)
		build.VMAXPS(low, w, w)
		build.VMINPS(high, w, w)
		build.VMOVUPS(w, part(weights, i))
	}
	finish()
}

func main() {
	sum("sumAVX2", false)
	sum("activateAVX2", true)
	adam()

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
