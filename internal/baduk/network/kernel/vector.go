//go:build amd64 || arm64

package kernel

import "math"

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

func fill[F any](table []F, routines ...F) { copy(table, routines) }

// start returns the address of a matrix, having checked that it is so large.
func (m Matrix) start(rows, channels int) *float32 {
	_ = m.Data[(rows-1)*m.Stride+channels-1]
	return &m.Data[0]
}

func (m Matrix) bytes() int { return 4 * m.Stride }

func (v *vector) Name() string { return v.name }
func (v *vector) Panel() int   { return 2 * v.lanes }

// inBlocks cuts a product into calls of a routine, each for one panel and some blocks of
// rows. The blocks are of nearly equal height, since a low one has too few sums to keep
// the multipliers busy.
func (v *vector) inBlocks(rows, columns int, call func(row, column, height, blocks int)) {
	for top, bands := 0, (rows+bandRows-1)/bandRows; bands > 0; bands-- {
		band := (rows - top) / bands
		blocks := (band + tallest - 1) / tallest
		height, taller := band/blocks, band%blocks
		for column := 0; column < columns; column += v.Panel() {
			if taller > 0 {
				call(top, column, height+1, taller)
			}
			call(top+taller*(height+1), column, height, blocks-taller)
		}
		top += band
	}
}

func (v *vector) Multiply(c, a Matrix, rows int, w Weights, add bool) {
	c.start(rows, w.Out)
	a.start(rows, w.In)
	v.inBlocks(rows, w.Out, func(row, column, height, blocks int) {
		v.multiply[height-1](&c.Data[row*c.Stride+column], &a.Data[row*a.Stride], &w.Data[column*w.In], c.bytes(), a.bytes(), w.In, blocks, add)
	})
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

// byteVector is an [EightBit] in assembly.
type byteVector struct {
	*vector
	name          string
	format        Format
	quantize      func(dst *byte, src *float32, dstStride, srcStride, rows, channels int, limits quantizeLimits)
	multiplyBytes [tallest]func(c *float32, a *byte, panel *uint32, cStride, aStride, depth, blocks int, add bool)
}

// quantizeLimits has the reciprocals of the largest magnitude and of the norm, or 0 for no
// bound on that, and then the least scale and the zero point.
type quantizeLimits = [4]float32

func (b Bytes) start(rows, channels int) *byte {
	_ = b.Data[(rows-1)*b.Stride+word+channels-1]
	return &b.Data[0]
}

func (v *byteVector) Name() string   { return v.name }
func (v *byteVector) Format() Format { return v.format }

func (v *byteVector) Quantize(dst Bytes, src Matrix, rows, channels int, largest float32) {
	limits := quantizeLimits{1 / largest, 0, leastScale, float32(v.format.ZeroPoint)}
	if v.format.Norm > 0 {
		limits[1] = 1 / v.format.Norm
	}
	v.quantize(dst.start(rows, channels), src.start(rows, channels), dst.Stride, src.bytes(), rows, channels, limits)
}

func (v *byteVector) MultiplyBytes(c Matrix, a Bytes, rows int, w ByteWeights, add bool) {
	c.start(rows, w.Out)
	a.start(rows, w.In)
	v.inBlocks(rows, w.Out, func(row, column, height, blocks int) {
		v.multiplyBytes[height-1](&c.Data[row*c.Stride+column], &a.Data[row*a.Stride], &w.panel(column)[0], c.bytes(), a.Stride, w.In/word, blocks, add)
	})
}
