// This program writes the routines that vector_amd64.go calls, once for the Y
// registers of AVX2 and once for the Z registers of AVX-512. Run go generate in
// package kernel.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kernel/asm/portable"
)

// isa is a kind of vector.
type isa struct {
	suffix string
	bytes  int
	vector func() reg.VecVirtual
}

func main() {
	for _, v := range []isa{{"Y", 32, build.YMM}, {"Z", 64, build.ZMM}} {
		for rows := 1; rows <= portable.Tallest; rows++ {
			v.multiply(rows)
			v.multiplyBytes(rows, false)
			if v.bytes == 32 {
				v.multiplyBytes(rows, true)
			}
		}
		for _, t := range portable.Tilings {
			v.enter(t)
			v.leave(t, false)
			v.leave(t, true)
		}
		v.quantize(false)
		if v.bytes == 32 {
			v.quantize(true)
		}
		v.normalize()
		v.bend()
		v.pool()
		v.add()
	}
	build.Generate()
}

func (v isa) declare(name, signature string) {
	build.TEXT(name+v.suffix, 0, signature)
	build.Pragma("noescape")
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func copyOf(r reg.Register) reg.Register {
	c := build.GP64()
	build.MOVQ(r, c)
	return c
}

func at(base reg.Register, bytes int) operand.Mem { return operand.Mem{Base: base, Disp: bytes} }

// element is the number that is so many after base.
func element(base, index reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: 4}
}

func advance(r reg.Register, n int) { build.ADDQ(operand.U32(n), r) }

func (v isa) load(from operand.Mem) reg.VecVirtual {
	x := v.vector()
	build.VMOVUPS(from, x)
	return x
}

func (v isa) zero() reg.VecVirtual {
	x := v.vector()
	build.VXORPS(x, x, x)
	return x
}

var labels int

func label() string {
	labels++
	return fmt.Sprint("l", labels)
}

// repeat runs body as many times as a register says, and at least once.
func repeat(times reg.Register, body func()) {
	top := label()
	build.Label(top)
	body()
	build.DECQ(times)
	build.JNZ(operand.LabelRef(top))
}

// upTo runs body with each multiple of step that is below a parameter.
func upTo(parameter string, step int, body func(index reg.Register)) {
	index, top := build.GP64(), label()
	build.XORQ(index, index)
	build.Label(top)
	body(index)
	advance(index, step)
	build.CMPQ(index, argument(parameter))
	build.JL(operand.LabelRef(top))
}

// eachVector runs body with the first channel of each vector in a row.
func (v isa) eachVector(body func(channel reg.Register)) { upTo("channels", v.bytes/4, body) }

// multiply makes blocks of so many rows and two vectors, with all their sums in
// registers. Meanwhile it fetches the next panel, since weights do not fit in the cache.
func (v isa) multiply(rows int) {
	const unrolled, cacheLine = 4, 64
	v.declare(fmt.Sprint("multiply", rows), portable.Multiply)
	c, a, panelBytes := argument("c"), argument("a"), argument("depth")
	build.IMUL3Q(operand.U32(2*v.bytes), panelBytes, panelBytes)
	repeat(argument("blocks"), func() {
		var starts []reg.Register
		var sums [][2]reg.VecVirtual
		for range rows {
			starts, sums = append(starts, copyOf(a)), append(sums, [2]reg.VecVirtual{v.zero(), v.zero()})
			build.ADDQ(argument("aStride"), a)
		}
		panel := argument("panel")
		upTo("depth", unrolled, func(k reg.Register) {
			for u := range unrolled {
				left, right := v.load(at(panel, 2*u*v.bytes)), v.load(at(panel, (2*u+1)*v.bytes))
				for line := 0; line < 2*v.bytes; line += cacheLine {
					build.PREFETCHT1(operand.Mem{Base: panel, Index: panelBytes, Scale: 1, Disp: 2*u*v.bytes + line})
				}
				for row, start := range starts {
					x := v.vector()
					build.VBROADCASTSS(element(start, k).Offset(4*u), x)
					build.VFMADD231PS(left, x, sums[row][0])
					build.VFMADD231PS(right, x, sums[row][1])
				}
			}
			advance(panel, 2*unrolled*v.bytes)
		})

		eachSum := func(row reg.Register, do func(sum reg.VecVirtual, place operand.Mem)) {
			for _, pair := range sums {
				do(pair[0], at(row, 0))
				do(pair[1], at(row, v.bytes))
				build.ADDQ(argument("cStride"), row)
			}
		}
		add, store := build.Load(build.Param("add"), build.GP8()), label()
		build.TESTB(add, add)
		build.JZ(operand.LabelRef(store))
		eachSum(copyOf(c), func(sum reg.VecVirtual, place operand.Mem) { build.VADDPS(place, sum, sum) })
		build.Label(store)
		eachSum(c, func(sum reg.VecVirtual, place operand.Mem) { build.VMOVUPS(sum, place) })
	})
	finish()
}

// norm returns what applies the parameters scale, bias and floor from a channel on.
func (v isa) norm(channel reg.Register) func(x reg.VecVirtual) {
	var parts [3]reg.VecVirtual
	for i, name := range []string{"scale", "bias", "floor"} {
		parts[i] = v.load(element(argument(name), channel))
	}
	return func(x reg.VecVirtual) {
		build.VFMADD213PS(parts[1], parts[0], x)
		build.VMAXPS(parts[2], x, x)
	}
}

// eachPair runs body on each vector of the parameters dst and src.
func (v isa) eachPair(body func(dst, src operand.Mem, channel reg.Register)) {
	dst, src := argument("dst"), argument("src")
	repeat(argument("rows"), func() {
		v.eachVector(func(channel reg.Register) { body(element(dst, channel), element(src, channel), channel) })
		build.ADDQ(argument("dstStride"), dst)
		build.ADDQ(argument("srcStride"), src)
	})
	finish()
}

func (v isa) normalize() {
	v.declare("normalize", portable.Normalize)
	v.eachPair(func(dst, src operand.Mem, channel reg.Register) {
		x := v.load(src)
		v.norm(channel)(x)
		build.VMOVUPS(x, dst)
	})
}

func (v isa) add() {
	v.declare("add", portable.Add)
	v.eachPair(func(dst, src operand.Mem, _ reg.Register) {
		x := v.load(src)
		build.VADDPS(dst, x, x)
		build.VMOVUPS(x, dst)
	})
}

func (v isa) pool() {
	v.declare("pool", portable.Pool)
	v.eachVector(func(channel reg.Register) {
		src := argument("src")
		sum, most := v.zero(), v.load(element(src, channel))
		repeat(argument("rows"), func() {
			build.VADDPS(element(src, channel), sum, sum)
			build.VMAXPS(element(src, channel), most, most)
			build.ADDQ(argument("stride"), src)
		})
		build.VMOVUPS(sum, element(argument("sum"), channel))
		build.VMOVUPS(most, element(argument("most"), channel))
	})
	finish()
}

// bend finds exp(x) as a power of two: a series for the fraction, and the whole part
// added to the exponent's bits.
func (v isa) bend() {
	v.declare("bend", portable.Bend)
	var constants [12]reg.VecVirtual
	for i := range constants {
		constants[i] = v.vector()
		build.VBROADCASTSS(build.Load(build.Param("constants").Index(i), build.XMM()), constants[i])
	}
	least, most, log2e, a, b, series := constants[0], constants[1], constants[2], constants[3], constants[4], constants[5:]
	m := argument("m")
	repeat(argument("rows"), func() {
		v.eachVector(func(channel reg.Register) {
			x, whole, e := v.vector(), v.vector(), v.vector()
			build.VMAXPS(element(m, channel), least, x)
			build.VMINPS(most, x, x)
			build.VMULPS(log2e, x, x)
			build.VCVTPS2DQ(x, whole)
			build.VCVTDQ2PS(whole, e)
			build.VSUBPS(e, x, x)
			build.VMOVAPS(series[0], e)
			for _, term := range series[1:] {
				build.VFMADD213PS(term, x, e)
			}
			build.VPSLLD(operand.U8(23), whole, whole)
			build.VPADDD(whole, e, e)

			build.VMOVAPS(a, x)
			build.VFMADD213PS(b, e, x)
			build.VMULPS(e, x, x)
			build.VADDPS(b, x, e)
			build.VDIVPS(e, x, x)
			build.VMULPS(element(m, channel), x, x)
			build.VMOVUPS(x, element(m, channel))
		})
		build.ADDQ(argument("stride"), m)
	})
	finish()
}
