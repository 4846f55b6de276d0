package amd64

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// physical returns a register by its number, for instructions that are encoded by hand.
func (w writer) physical(number int) reg.Physical {
	size := reg.S256
	if w.IsAVX512() {
		size = reg.S512
	}
	return reg.Vector.Lookup(reg.Index(number), size)
}

// dotProduct is VPDPBUSD. Go's assembler knows only AVX-512's encoding of it, so that of
// AVX-VNNI, VEX.256.66.0F38.W0 50 /r, is written as bytes.
func (w writer) dotProduct(signed, unsigned, sum reg.Physical) {
	if w.IsAVX512() {
		w.VPDPBUSD(signed, unsigned, sum)
		return
	}
	rm := uint32(signed.PhysicalIndex())
	vvvv := uint32(unsigned.PhysicalIndex())
	dst := uint32(sum.PhysicalIndex())
	const vex3, opcode = 0xc4, 0x50
	highBitsAndMap := 0xe2 ^ (dst >> 3 << 7) ^ (rm >> 3 << 5)
	sourceAndWidth := (^vvvv&15)<<3 | 5
	modRM := 0xc0 | (dst&7)<<3 | rm&7
	firstFour := vex3 | highBitsAndMap<<8 | sourceAndWidth<<16 | opcode<<24
	w.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []operand.Op{operand.U32(firstFour)}})
	w.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []operand.Op{operand.U8(modRM)}})
}

// multiplyInt8 is multiply for quantized operands. With inPairs it keeps two accumulators of 16
// bits for each column, which wrap round until the zero point has cancelled.
func (w writer) multiplyInt8(rows int, inPairs bool) {
	name := "multiplyVNNI"
	if inPairs {
		name = "multiplyPairs"
	}
	w.begin(fmt.Sprint(name, rows), kernel.MultiplyInt8)
	c, a := w.Argument("c"), w.Argument("a")
	panelBytes := w.Argument("depth")
	w.Advance(panelBytes, kernel.HeaderRows)
	w.IMUL3Q(operand.U32(2*w.VectorBytes), panelBytes, panelBytes)

	// The accumulators are the first twelve registers.
	weights := [2]reg.Physical{w.physical(12), w.physical(13)}
	x, product := w.physical(14), w.physical(15)
	sum := func(row, half int) reg.Physical { return w.physical(2*row + half) }
	loadRow := func(panel reg.Register, row int) {
		for half, weight := range weights {
			w.VMOVUPS(w.VectorAt(panel, 2*row+half), weight)
		}
		w.prefetchRow(w.PREFETCHT0, panel, panelBytes, row)
	}

	w.Repeat(w.Argument("blocks"), func() {
		panel := w.Argument("panel")
		loadRow(panel, 1) // the accumulators' initial values
		var starts []reg.Register
		for row := range rows {
			starts = append(starts, w.CopyOf(a))
			w.ADDQ(w.Argument("aStride"), a)
			for half, weight := range weights {
				w.VMOVAPS(weight, sum(row, half))
			}
		}

		w.UpTo("depth", unrolled, func(k reg.Register) {
			for u := range unrolled {
				loadRow(panel, kernel.HeaderRows+u)
				for row, start := range starts {
					w.VPBROADCASTD(x86.Element(start, k).Offset(kernel.WordBytes*(1+u)), x)
					for half, weight := range weights {
						if inPairs {
							w.VPMADDUBSW(weight, x, product)
							w.VPADDW(product, sum(row, half), sum(row, half))
						} else {
							w.dotProduct(weight, x, sum(row, half))
						}
					}
				}
			}
			w.Advance(panel, 2*unrolled*w.VectorBytes)
		})

		// Dequantize, by the scales of the column and of the row.
		loadRow(w.Argument("panel"), 0)
		if inPairs {
			w.VPCMPEQW(product, product, product)
			w.VPABSW(product, product) // ones
		}
		scaleAndStore := func(add bool) {
			for row, start := range starts {
				w.VBROADCASTSS(x86.At(start, 0), x)
				for half, scales := range weights {
					s, out := sum(row, half), w.VectorAt(c, half)
					if inPairs {
						w.VPMADDWD(product, s, s)
					}
					w.VCVTDQ2PS(s, s)
					w.VMULPS(scales, s, s)
					if add {
						w.VFMADD213PS(out, x, s)
					} else {
						w.VMULPS(x, s, s)
					}
					w.VMOVUPS(s, out)
				}
				w.ADDQ(w.Argument("cStride"), c)
			}
		}
		adding, done := w.NewLabel(), w.NewLabel()
		w.testAdd()
		w.JNZ(operand.LabelRef(adding))
		scaleAndStore(false)
		w.JMP(operand.LabelRef(done))
		w.Label(adding)
		scaleAndStore(true)
		w.Label(done)
	})
	w.End()
}

// toFourLanes folds a vector with an instruction, keeping each lane's out among four.
func (w writer) toFourLanes(fold func(...operand.Op), x reg.VecVirtual) reg.VecVirtual {
	if w.IsAVX512() {
		upper := w.YMM()
		w.VEXTRACTF32X8(operand.U8(1), x, upper)
		fold(upper, x.AsY(), x.AsY())
	}
	four := w.XMM()
	w.VEXTRACTF128(operand.U8(1), x.AsY(), four)
	fold(x.AsX(), four, four)
	return four
}

// foldWithin folds each of four lanes with the one that a shuffle brings.
func (w writer) foldWithin(fold func(...operand.Op), order int, four reg.VecVirtual) {
	swapped := w.XMM()
	w.VPERMILPS(operand.U8(order), four, swapped)
	fold(swapped, four, four)
}

// quantize goes through the rows twice, first for their scales and then to round them, so
// that the long wait for one row's scale holds up nothing.
func (w writer) quantize(withNorm bool) {
	name := "quantize"
	if withNorm {
		name += "WithNorm"
	}
	w.begin(name, kernel.Quantize)
	vectors := kernel.ChannelStep * 4 / w.VectorBytes

	inverseLimit := w.broadcastArgument("limits", kernel.InverseLimit)
	inverseNorm := w.broadcastArgument("limits", kernel.InverseMaxL2Norm)
	minScale := w.broadcastArgument("limits", kernel.MinScale)
	sign := w.Constant(math.Copysign(0, -1))
	w.eachRow(func(dst, src reg.Register) {
		largest, squares := w.Zero(), w.Zero()
		w.UpTo("channels", kernel.ChannelStep, func(channel reg.Register) {
			for i := range vectors {
				x := w.Vector()
				w.VANDNPS(x86.Element(src, channel).Offset(i*w.VectorBytes), sign, x)
				w.VPMAXSD(x, largest, largest) // positive floats sort as integers do
				if withNorm {
					w.VFMADD231PS(x, x, squares)
				}
			}
		})
		scale := w.toFourLanes(w.VPMAXSD, largest)
		w.foldWithin(w.VPMAXSD, x86.SwapNeighbours, scale)
		w.VMULPS(inverseLimit.AsX(), scale, scale)
		if withNorm {
			norms := w.toFourLanes(w.VADDPS, squares)
			w.foldWithin(w.VADDPS, x86.SwapNeighbours, norms)
			w.VSQRTPS(norms, norms)
			w.VMULPS(inverseNorm.AsX(), norms, norms)
			w.VMAXPS(norms, scale, scale)
		}
		w.foldWithin(w.VMAXPS, x86.SwapPairs, scale)
		w.VMAXSS(minScale.AsX(), scale, scale)
		w.VMOVSS(scale, x86.At(dst, 0))
	})

	zeroPoint := w.broadcastArgument("limits", kernel.ZeroPoint)
	one := w.Constant(1)
	order := w.Vector()
	if !w.IsAVX512() {
		// Packing works within each half of a register, and this restores the order.
		bits := w.GP64()
		w.MOVQ(operand.U64(0x0703060205010400), bits)
		w.VMOVQ(bits, order.AsX())
		w.VPMOVZXBD(order.AsX(), order)
	}
	w.eachRow(func(dst, src reg.Register) {
		factor := w.Vector()
		w.VDIVSS(x86.At(dst, 0), one.AsX(), factor.AsX())
		w.VBROADCASTSS(factor.AsX(), factor)
		w.UpTo("channels", kernel.ChannelStep, func(channel reg.Register) {
			out := operand.Mem{Base: dst, Index: channel, Scale: 1, Disp: kernel.WordBytes}
			var x []reg.VecVirtual
			for i := range vectors {
				x = append(x, w.LoadVector(x86.Element(src, channel).Offset(i*w.VectorBytes)))
				w.VFMADD213PS(zeroPoint, factor, x[i])
				w.VCVTPS2DQ(x[i], x[i])
			}
			if w.IsAVX512() {
				w.VPMOVDB(x[0], out)
				w.VPMOVDB(x[1], out.Offset(kernel.ChannelStep/2))
				return
			}
			w.VPACKSSDW(x[1], x[0], x[0])
			w.VPACKSSDW(x[3], x[2], x[2])
			w.VPACKUSWB(x[2], x[0], x[0])
			w.VPERMD(x[0], order, x[0])
			w.VMOVDQU(x[0], out)
		})
	})
	w.End()
}
