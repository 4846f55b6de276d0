package arm64

import (
	"fmt"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
)

// A block of the tallest kind fills all 32 registers: 24 accumulators, a register of inputs for
// each of six rows, and a pair of weights. Four rows have the 16 accumulators that four pipes of
// latency four need.
const (
	panelWidth    = 4 // registers
	panelRowBytes = panelWidth * registerBytes
)

// multiply is a GEMM microkernel, for blocks of so many rows.
func multiply(rows int) *routine {
	r := newRoutine(fmt.Sprint("multiply", rows), kernel.Multiply)
	a, c := r.matrix("a", "aStride"), r.matrix("c", "cStride")
	r.repeat(r.argument("blocks"), func() {
		r.storeBlock(c, r.block(fmlaByElement, rows, a, 0))
	})
	return r
}

// multiplyInt8 is multiply with four bytes in place of each float. SDOT takes both
// operands as signed, so there is no zero point to cancel, and the sums start from 0.
func multiplyInt8(rows int) *routine {
	r := newRoutine(fmt.Sprint("multiplySDOT", rows), kernel.MultiplyInt8)
	rowScales := r.matrix("a", "aStride")
	a, c := r.matrix("a", "aStride"), r.matrix("c", "cStride")
	r.advance(a.at, kernel.WordBytes)
	r.repeat(r.argument("blocks"), func() {
		sums := r.block(sdotByElement, rows, a, kernel.HeaderRows)
		columnScales := r.load(r.argument("panel"), 0, panelWidth)
		for row, sum := range sums {
			rowScale := r.loadOne(rowScales.at)
			r.nextRow(rowScales)
			sums[row] = r.Product(r.Product(r.apply(scvtf, sum), columnScales), rowScale)
		}
		r.storeBlock(c, sums)
	})
	return r
}

// block returns the products of the next rows of a and the panel, whose weights follow a
// header. Meanwhile it prefetches the next panel, since weights do not fit in the cache.
func (r *routine) block(multiplyAdd opcode, rows int, a cursor, headerRows int) []vector {
	starts, sums := make([]*register, rows), make([]vector, rows)
	for row := range rows {
		starts[row] = r.copyOf(a.at)
		r.nextRow(a)
		sums[row] = r.zero(panelWidth)
	}

	panel, depth := r.argument("panel"), r.argument("depth")
	next := r.result(general, "MADD R%v, R%v, R%v, R%v", depth, panel, r.integer(panelRowBytes))
	if headerRows > 0 {
		r.advance(panel, headerRows*panelRowBytes)
		r.advance(next, 2*headerRows*panelRowBytes)
	}

	r.loop(func() {
		inputs := make([]*register, rows)
		for row, start := range starts {
			inputs[row] = r.result(simd, "FMOVQ.P %d(R%v), F%v", registerBytes, start)
		}
		for lane := range lanes {
			for column := 0; column < panelWidth; column += 2 {
				weights := r.load(panel, lane*panelRowBytes+column*registerBytes, 2)
				for i, w := range weights {
					for row, x := range inputs {
						r.encode(multiplyAdd, sums[row][column+i], w, x, lane)
					}
				}
			}
			r.emit("PRFM %d(R%v), PLDL2KEEP", lane*panelRowBytes, next)
		}
		r.advance(panel, lanes*panelRowBytes)
		r.advance(next, lanes*panelRowBytes)
		r.emit("SUBS $%d, R%v", lanes, depth)
	})
	return sums
}

// storeBlock writes sums to the next rows of c, or adds them to those.
func (r *routine) storeBlock(c cursor, sums []vector) {
	r.when("add", func() {
		old := cursor{r.copyOf(c.at), c.stride}
		for _, sum := range sums {
			r.update(fadd, sum, r.load(old.at, 0, panelWidth))
			r.nextRow(old)
		}
	})
	for _, sum := range sums {
		r.store(sum, c.at, 0)
		r.nextRow(c)
	}
}
