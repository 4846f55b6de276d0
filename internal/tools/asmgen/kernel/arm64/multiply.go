package arm64

import (
	"fmt"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/neon"
)

// A block of the tallest kind fills all 32 registers: 24 accumulators, a register of inputs for
// each of six rows, and a pair of weights. Four rows have the 16 accumulators that four pipes of
// latency four need.
const (
	panelWidth    = 4 // registers
	panelRowBytes = panelWidth * neon.RegisterBytes
)

// multiply is a GEMM microkernel, for blocks of so many rows.
func multiply(rows int) *routine {
	r := newRoutine(fmt.Sprint("multiply", rows), kernel.Multiply)
	a, c := r.matrix("a", "aStride"), r.matrix("c", "cStride")
	r.repeat(r.Argument("blocks"), func() {
		r.storeBlock(c, r.block(neon.FMLAByElement, rows, a, 0))
	})
	return r
}

// multiplyInt8 is multiply with four bytes in place of each float. SDOT takes both
// operands as signed, so there is no zero point to cancel, and the sums start from 0.
func multiplyInt8(rows int) *routine {
	r := newRoutine(fmt.Sprint("multiplySDOT", rows), kernel.MultiplyInt8)
	rowScales := r.matrix("a", "aStride")
	a, c := r.matrix("a", "aStride"), r.matrix("c", "cStride")
	r.Advance(a.at, kernel.WordBytes)
	r.repeat(r.Argument("blocks"), func() {
		sums := r.block(neon.SDOTByElement, rows, a, kernel.HeaderRows)
		columnScales := r.Load(r.Argument("panel"), 0, panelWidth)
		for row, sum := range sums {
			rowScale := r.LoadOne(rowScales.at)
			r.nextRow(rowScales)
			sums[row] = r.Product(r.Product(r.Apply(neon.SCVTF, sum), columnScales), rowScale)
		}
		r.storeBlock(c, sums)
	})
	return r
}

// block returns the products of the next rows of a and the panel, whose weights follow a
// header. Meanwhile it prefetches the next panel, since weights do not fit in the cache.
func (r *routine) block(multiplyAdd neon.Opcode, rows int, a cursor, headerRows int) []vector {
	starts, sums := make([]*register, rows), make([]vector, rows)
	for row := range rows {
		starts[row] = r.CopyOf(a.at)
		r.nextRow(a)
		sums[row] = r.Zero(panelWidth)
	}

	panel, depth := r.Argument("panel"), r.Argument("depth")
	next := r.Result(neon.General, "MADD R%v, R%v, R%v, R%v", depth, panel, r.Integer(panelRowBytes))
	if headerRows > 0 {
		r.Advance(panel, headerRows*panelRowBytes)
		r.Advance(next, 2*headerRows*panelRowBytes)
	}

	r.Loop(func() {
		inputs := make([]*register, rows)
		for row, start := range starts {
			inputs[row] = r.Result(neon.SIMD, "FMOVQ.P %d(R%v), F%v", neon.RegisterBytes, start)
		}
		for lane := range lanes {
			for column := 0; column < panelWidth; column += 2 {
				weights := r.Load(panel, lane*panelRowBytes+column*neon.RegisterBytes, 2)
				for i, w := range weights {
					for row, x := range inputs {
						r.Encode(multiplyAdd, sums[row][column+i], w, x, lane)
					}
				}
			}
			r.Emit("PRFM %d(R%v), PLDL2KEEP", lane*panelRowBytes, next)
		}
		r.Advance(panel, lanes*panelRowBytes)
		r.Advance(next, lanes*panelRowBytes)
		r.Emit("SUBS $%d, R%v", lanes, depth)
	})
	return sums
}

// storeBlock writes sums to the next rows of c, or adds them to those.
func (r *routine) storeBlock(c cursor, sums []vector) {
	r.When("add", func() {
		old := cursor{r.CopyOf(c.at), c.stride}
		for _, sum := range sums {
			r.Update(neon.FADD, sum, r.Load(old.at, 0, panelWidth))
			r.nextRow(old)
		}
	})
	for _, sum := range sums {
		r.Store(sum, c.at, 0)
		r.nextRow(c)
	}
}
