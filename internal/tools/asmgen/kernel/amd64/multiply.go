package amd64

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// unrolled is how many rows of a panel one turn of a product's inner loop takes.
const unrolled = 4

const cacheLine = 64 // bytes

// multiply is a GEMM microkernel. It makes blocks of so many rows and two vectors, with all their
// accumulators in registers. Meanwhile it prefetches the next panel, since weights do not fit in the cache.
func (w writer) multiply(rows int) {
	w.begin(fmt.Sprint("multiply", rows), kernel.Multiply)
	c, a := w.Argument("c"), w.Argument("a")
	panelBytes := w.Argument("depth")
	w.IMUL3Q(operand.U32(2*w.VectorBytes), panelBytes, panelBytes)

	w.Repeat(w.Argument("blocks"), func() {
		var starts []reg.Register
		var sums [][2]reg.VecVirtual
		for range rows {
			starts = append(starts, w.CopyOf(a))
			sums = append(sums, [2]reg.VecVirtual{w.Zero(), w.Zero()})
			w.ADDQ(w.Argument("aStride"), a)
		}

		panel := w.Argument("panel")
		w.UpTo("depth", unrolled, func(k reg.Register) {
			for u := range unrolled {
				weights := w.LoadVectors(w.VectorAt(panel, 2*u), 2*w.VectorBytes)
				w.prefetchRow(w.PREFETCHT1, panel, panelBytes, u)
				for row, start := range starts {
					x := w.Broadcast(x86.Element(start, k).Offset(4 * u))
					w.VFMADD231PS(weights[0], x, sums[row][0])
					w.VFMADD231PS(weights[1], x, sums[row][1])
				}
			}
			w.Advance(panel, 2*unrolled*w.VectorBytes)
		})

		eachSum := func(row reg.Register, do func(sum reg.VecVirtual, out operand.Mem)) {
			for _, pair := range sums {
				do(pair[0], w.VectorAt(row, 0))
				do(pair[1], w.VectorAt(row, 1))
				w.ADDQ(w.Argument("cStride"), row)
			}
		}
		store := w.NewLabel()
		w.testAdd()
		w.JZ(operand.LabelRef(store))
		eachSum(w.CopyOf(c), func(sum reg.VecVirtual, out operand.Mem) { w.VADDPS(out, sum, sum) })
		w.Label(store)
		eachSum(c, func(sum reg.VecVirtual, out operand.Mem) { w.VMOVUPS(sum, out) })
	})
	w.End()
}

// prefetchRow prefetches a row of the panel after this one.
func (w writer) prefetchRow(prefetch func(operand.Op), panel, panelBytes reg.Register, row int) {
	for line := 0; line < 2*w.VectorBytes; line += cacheLine {
		prefetch(w.VectorAt(panel, 2*row).Offset(line).Idx(panelBytes, 1))
	}
}

// testAdd sets the zero flag unless the parameter add is true.
func (w writer) testAdd() {
	add := w.Load(w.Param("add"), w.GP8())
	w.TESTB(add, add)
}
