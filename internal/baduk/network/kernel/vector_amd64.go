package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

const (
	// tallest is the most rows whose sums, two vectors each, fit in the registers.
	tallest = 6
	// bandRows is how many rows of a product are made before the next, so that they stay in the cache.
	bandRows = 60
)

// vector is a [Set] in assembly. Its routines count strides in bytes and all else in
// numbers, and check nothing.
type vector struct {
	name     string
	lanes    int
	multiply [tallest]func(c, a, panel *float32, cStride, aStride, depth, blocks int, add bool)
	// These are by a tile's side, from three.
	enter         [2]func(v, src *float32, places *int32, stride, channels int)
	leave, gather [2]func(dst, stream, m, scale, bias, floor *float32, places *int32, stride, channels int)

	normalize func(dst, src, scale, bias, floor *float32, dstStride, srcStride, rows, channels int)
	bend      func(m *float32, constants [12]float32, stride, rows, channels int)
	pool      func(sum, most, src *float32, stride, rows, channels int)
	add       func(dst, src *float32, dstStride, srcStride, rows, channels int)
}

func vectorSets() (sets []Set) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		v := &vector{name: "AVX-512", lanes: 16, normalize: normalizeZ, bend: bendZ, pool: poolZ, add: addZ}
		fill(v.multiply[:], multiply1Z, multiply2Z, multiply3Z, multiply4Z, multiply5Z, multiply6Z)
		fill(v.enter[:], enter3Z, enter4Z)
		fill(v.leave[:], leave3Z, leave4Z)
		fill(v.gather[:], gather3Z, gather4Z)
		sets = append(sets, v)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		v := &vector{name: "AVX2", lanes: 8, normalize: normalizeY, bend: bendY, pool: poolY, add: addY}
		fill(v.multiply[:], multiply1Y, multiply2Y, multiply3Y, multiply4Y, multiply5Y, multiply6Y)
		fill(v.enter[:], enter3Y, enter4Y)
		fill(v.leave[:], leave3Y, leave4Y)
		fill(v.gather[:], gather3Y, gather4Y)
		sets = append(sets, v)
	}
	return sets
}

func fill[F any](table []F, routines ...F) { copy(table, routines) }

// start returns the address of a matrix, having checked that it is so large.
func (m Matrix) start(rows, channels int) *float32 {
	_ = m.Data[(rows-1)*m.Stride+channels-1]
	return &m.Data[0]
}

func (m Matrix) bytes() int { return 4 * m.Stride }

func (v *vector) Name() string { return v.name }
func (v *vector) Panel() int   { return 2 * v.lanes }

// Multiply cuts the rows into blocks of nearly equal height, since a low block has
// too few sums to keep the multipliers busy.
func (v *vector) Multiply(c, a Matrix, rows int, w Weights, add bool) {
	c.start(rows, w.Out)
	a.start(rows, w.In)
	for top, bands := 0, (rows+bandRows-1)/bandRows; bands > 0; bands-- {
		band := (rows - top) / bands
		blocks := (band + tallest - 1) / tallest
		height, taller := band/blocks, band%blocks
		split := top + taller*(height+1)
		for column := 0; column < w.Out; column += 2 * v.lanes {
			panel := &w.Data[column*w.In]
			if taller > 0 {
				v.multiply[height](&c.Data[top*c.Stride+column], &a.Data[top*a.Stride], panel, c.bytes(), a.bytes(), w.In, taller, add)
			}
			v.multiply[height-1](&c.Data[split*c.Stride+column], &a.Data[split*a.Stride], panel, c.bytes(), a.bytes(), w.In, blocks-taller, add)
		}
		top += band
	}
}

func (v *vector) Enter(t *Tiling, to Matrix, src []float32, places []int32, channels int) {
	v.enter[t.Side-3](to.start(len(places), channels), &src[0], &places[0], to.bytes(), channels)
}

func (v *vector) Leave(t *Tiling, dst, stream []float32, places []int32, m Matrix, n Norm) {
	routine, sums := v.leave[t.Side-3], (*float32)(nil)
	if stream != nil {
		routine, sums = v.gather[t.Side-3], &stream[0]
	}
	routine(&dst[0], sums, m.start(t.Slots(), len(n.Scale)), &n.Scale[0], &n.Bias[0], &n.Floor[0], &places[0], m.bytes(), len(n.Scale))
}

func (v *vector) Normalize(dst, src Matrix, rows int, n Norm) {
	width := len(n.Scale)
	v.normalize(dst.start(rows, width), src.start(rows, width), &n.Scale[0], &n.Bias[0], &n.Floor[0], dst.bytes(), src.bytes(), rows, width)
}

func (v *vector) Bend(m Matrix, rows, channels int, c Curve) {
	const ln2 = math.Ln2
	constants := [12]float32{
		leastExponent, mostExponent, math.Log2E, c.A, c.B,
		// Taylor's series for a power of two, from its highest term.
		ln2 * ln2 * ln2 * ln2 * ln2 * ln2 / 720, ln2 * ln2 * ln2 * ln2 * ln2 / 120, ln2 * ln2 * ln2 * ln2 / 24,
		ln2 * ln2 * ln2 / 6, ln2 * ln2 / 2, ln2, 1,
	}
	v.bend(m.start(rows, channels), constants, m.bytes(), rows, channels)
}

func (v *vector) Pool(sum, most []float32, src Matrix, rows int) {
	v.pool(&sum[0], &most[:len(sum)][0], src.start(rows, len(sum)), src.bytes(), rows, len(sum))
}

func (v *vector) Add(dst, src Matrix, rows, channels int) {
	v.add(dst.start(rows, channels), src.start(rows, channels), dst.bytes(), src.bytes(), rows, channels)
}
