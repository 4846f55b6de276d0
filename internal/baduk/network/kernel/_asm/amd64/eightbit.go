package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kernel/asm/portable"
)

// physical returns a register by its number, for instructions that are encoded by hand.
func (v isa) physical(number int) reg.Physical {
	return reg.Vector.Lookup(reg.Index(number), map[int]reg.Spec{32: reg.S256, 64: reg.S512}[v.bytes])
}

// dotProduct is VPDPBUSD. Go's assembler knows only AVX-512's encoding of it, so that of
// AVX-VNNI, VEX.256.66.0F38.W0 50 /r, is written as bytes.
func (v isa) dotProduct(signed, unsigned, sum reg.Physical) {
	if v.bytes == 64 {
		build.VPDPBUSD(signed, unsigned, sum)
		return
	}
	s, u, d := uint32(signed.PhysicalIndex()), uint32(unsigned.PhysicalIndex()), uint32(sum.PhysicalIndex())
	prefix := 0xc4 | (0xe2^d>>3<<7^s>>3<<5)<<8 | (^u&15<<3|5)<<16 | 0x50<<24
	build.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []operand.Op{operand.U32(prefix)}})
	build.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []operand.Op{operand.U8(0xc0 | d&7<<3 | s&7)}})
}

// multiplyBytes is multiply for quantized operands. With inPairs it keeps two sums of 16
// bits for each column, which wrap round until the zero point has cancelled.
func (v isa) multiplyBytes(rows int, inPairs bool) {
	const unrolled, cacheLine = 4, 64
	name := "multiplyVNNI"
	if inPairs {
		name = "multiplyPairs"
	}
	v.declare(fmt.Sprint(name, rows), portable.MultiplyBytes)
	c, a, panelBytes := argument("c"), argument("a"), argument("depth")
	advance(panelBytes, portable.HeaderRows)
	build.IMUL3Q(operand.U32(2*v.bytes), panelBytes, panelBytes)
	weights := [2]reg.Physical{v.physical(12), v.physical(13)}
	x, product := v.physical(14), v.physical(15)
	sum := func(row, half int) reg.Physical { return v.physical(2*row + half) }
	loadRow := func(panel reg.Register, row int) {
		for half, w := range weights {
			build.VMOVUPS(at(panel, (2*row+half)*v.bytes), w)
		}
		for line := 0; line < 2*v.bytes; line += cacheLine {
			build.PREFETCHT0(operand.Mem{Base: panel, Index: panelBytes, Scale: 1, Disp: 2*row*v.bytes + line})
		}
	}

	repeat(argument("blocks"), func() {
		panel := argument("panel")
		loadRow(panel, 1)
		var starts []reg.Register
		for row := range rows {
			starts = append(starts, copyOf(a))
			build.ADDQ(argument("aStride"), a)
			for half, w := range weights {
				build.VMOVAPS(w, sum(row, half))
			}
		}
		upTo("depth", unrolled, func(k reg.Register) {
			for u := range unrolled {
				loadRow(panel, portable.HeaderRows+u)
				for row, start := range starts {
					build.VPBROADCASTD(element(start, k).Offset(portable.Word*(1+u)), x)
					for half, w := range weights {
						if inPairs {
							build.VPMADDUBSW(w, x, product)
							build.VPADDW(product, sum(row, half), sum(row, half))
						} else {
							v.dotProduct(w, x, sum(row, half))
						}
					}
				}
			}
			advance(panel, 2*unrolled*v.bytes)
		})

		loadRow(argument("panel"), 0)
		if inPairs {
			build.VPCMPEQW(product, product, product)
			build.VPABSW(product, product) // ones
		}
		scaleAndStore := func(add bool) {
			for row, start := range starts {
				build.VBROADCASTSS(at(start, 0), x)
				for half, scales := range weights {
					s, place := sum(row, half), at(c, half*v.bytes)
					if inPairs {
						build.VPMADDWD(product, s, s)
					}
					build.VCVTDQ2PS(s, s)
					build.VMULPS(scales, s, s)
					if add {
						build.VFMADD213PS(place, x, s)
					} else {
						build.VMULPS(x, s, s)
					}
					build.VMOVUPS(s, place)
				}
				build.ADDQ(argument("cStride"), c)
			}
		}
		add, adding, done := build.Load(build.Param("add"), build.GP8()), label(), label()
		build.TESTB(add, add)
		build.JNZ(operand.LabelRef(adding))
		scaleAndStore(false)
		build.JMP(operand.LabelRef(done))
		build.Label(adding)
		scaleAndStore(true)
		build.Label(done)
	})
	finish()
}

// toFourLanes folds a vector with an instruction, keeping each lane's place among four.
func (v isa) toFourLanes(fold func(...operand.Op), x reg.VecVirtual) reg.VecVirtual {
	if v.bytes == 64 {
		upper := build.YMM()
		build.VEXTRACTF32X8(operand.U8(1), x, upper)
		fold(upper, x.AsY(), x.AsY())
	}
	four := build.XMM()
	build.VEXTRACTF128(operand.U8(1), x.AsY(), four)
	fold(x.AsX(), four, four)
	return four
}

// The orders of VPERMILPS.
const swapNeighbours, swapPairs = 0b10110001, 0b01001110

func foldWithin(fold func(...operand.Op), order int, four reg.VecVirtual) {
	swapped := build.XMM()
	build.VPERMILPS(operand.U8(order), four, swapped)
	fold(swapped, four, four)
}

// quantize goes through the rows twice, first for their scales and then to round them, so
// that the long wait for one row's scale holds up nothing.
func (v isa) quantize(withNorm bool) {
	name := "quantize"
	if withNorm {
		name += "WithNorm"
	}
	v.declare(name, portable.Quantize)
	limit := func(i int) reg.VecVirtual {
		x := v.vector()
		build.VBROADCASTSS(build.Load(build.Param("limits").Index(i), build.XMM()), x)
		return x
	}
	eachRow := func(body func(dst, src reg.Register)) {
		dst, src := argument("dst"), argument("src")
		repeat(argument("rows"), func() {
			body(dst, src)
			build.ADDQ(argument("dstStride"), dst)
			build.ADDQ(argument("srcStride"), src)
		})
	}
	vectors := portable.Step * 4 / v.bytes

	perLargest, perNorm, least, sign := limit(0), limit(1), limit(2), v.Constant(math.Copysign(0, -1))
	eachRow(func(dst, src reg.Register) {
		largest, squares := v.zero(), v.zero()
		upTo("channels", portable.Step, func(channel reg.Register) {
			for i := range vectors {
				x := v.vector()
				build.VANDNPS(element(src, channel).Offset(i*v.bytes), sign, x)
				build.VPMAXSD(x, largest, largest) // positive floats sort as integers do
				if withNorm {
					build.VFMADD231PS(x, x, squares)
				}
			}
		})
		scale := v.toFourLanes(build.VPMAXSD, largest)
		foldWithin(build.VPMAXSD, swapNeighbours, scale)
		build.VMULPS(perLargest.AsX(), scale, scale)
		if withNorm {
			norms := v.toFourLanes(build.VADDPS, squares)
			foldWithin(build.VADDPS, swapNeighbours, norms)
			build.VSQRTPS(norms, norms)
			build.VMULPS(perNorm.AsX(), norms, norms)
			build.VMAXPS(norms, scale, scale)
		}
		foldWithin(build.VMAXPS, swapPairs, scale)
		build.VMAXSS(least.AsX(), scale, scale)
		build.VMOVSS(scale, at(dst, 0))
	})

	zeroPoint, one, order := limit(3), v.Constant(1), v.vector()
	if v.bytes == 32 {
		// Packing works within each half of a register, and this restores the order.
		bits := build.GP64()
		build.MOVQ(operand.U64(0x0703060205010400), bits)
		build.VMOVQ(bits, order.AsX())
		build.VPMOVZXBD(order.AsX(), order)
	}
	eachRow(func(dst, src reg.Register) {
		factor := v.vector()
		build.VDIVSS(at(dst, 0), one.AsX(), factor.AsX())
		build.VBROADCASTSS(factor.AsX(), factor)
		upTo("channels", portable.Step, func(channel reg.Register) {
			out := operand.Mem{Base: dst, Index: channel, Scale: 1, Disp: portable.Word}
			var x []reg.VecVirtual
			for i := range vectors {
				x = append(x, v.load(element(src, channel).Offset(i*v.bytes)))
				build.VFMADD213PS(zeroPoint, factor, x[i])
				build.VCVTPS2DQ(x[i], x[i])
			}
			if v.bytes == 64 {
				build.VPMOVDB(x[0], out)
				build.VPMOVDB(x[1], out.Offset(portable.Step/2))
				return
			}
			build.VPACKSSDW(x[1], x[0], x[0])
			build.VPACKSSDW(x[3], x[2], x[2])
			build.VPACKUSWB(x[2], x[0], x[0])
			build.VPERMD(x[0], order, x[0])
			build.VMOVDQU(x[0], out)
		})
	})
	finish()
}
