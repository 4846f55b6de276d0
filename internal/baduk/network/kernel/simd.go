//go:build amd64 || arm64

package kernel

import "math"

const (
	// maxBlockRows is the most rows whose accumulators, two vectors each, fit in the registers.
	maxBlockRows = 6
	// bandRows is how many rows of a product are made before the next, so that they stay in the cache.
	bandRows = 60
	// minSide is that of the smallest [Tiling].
	minSide = 3
)

// The signatures of the assembly routines. They count strides in bytes and all else in numbers,
// and check nothing.
type (
	multiplyFunc     func(c, a, panel *float32, cStride, aStride, depth, blocks int, add bool)
	multiplyInt8Func func(c *float32, a *byte, panel *uint32, cStride, aStride, depth, blocks int, add bool)
	inputFunc        func(v, src *float32, offsets *int32, stride, channels int)
	outputFunc       func(dst, residual, m, scale, bias, floor *float32, offsets *int32, stride, channels int)
)

// simdSet is a [Set] in assembly.
type simdSet struct {
	name  string
	lanes int // floats in a vector

	// These are by the rows in a block, from one.
	multiply [maxBlockRows]multiplyFunc
	// These are by a tile's side, from minSide.
	inputTransform    [2]inputFunc
	outputTransform   [2]outputFunc
	residualTransform [2]outputFunc // the output transform with the residual sum

	normalize func(dst, src, scale, bias, floor *float32, dstStride, srcStride, rows, channels int)
	activate  func(m *float32, constants [12]float32, stride, rows, channels int)
	pool      func(sums, maxima, src *float32, stride, rows, channels int)
	add, gate func(dst, src *float32, dstStride, srcStride, rows, channels int)

	exponentiate func(panel, sums *float32, constants [12]float32, rows int)
}

// pointer returns the address of a matrix, and panics unless it is so large.
func (m Matrix) pointer(rows, channels int) *float32 {
	_ = m.Data[(rows-1)*m.Stride+channels-1]
	return &m.Data[0]
}

func (m Matrix) strideBytes() int { return 4 * m.Stride }

func (s *simdSet) Name() string    { return s.name }
func (s *simdSet) PanelWidth() int { return 2 * s.lanes }

// inBlocks cuts a product into calls of a microkernel, each for one panel and some blocks of
// rows. The blocks are of nearly equal height, since a low one has too few accumulators to keep
// the multipliers busy.
func (s *simdSet) inBlocks(rows, columns int, call func(row, column, height, blocks int)) {
	top := 0
	for bandsLeft := ceilDiv(rows, bandRows); bandsLeft > 0; bandsLeft-- {
		band := (rows - top) / bandsLeft
		blocks := ceilDiv(band, maxBlockRows)
		height := band / blocks
		taller := band % blocks // so many blocks have a row more
		for column := 0; column < columns; column += s.PanelWidth() {
			if taller > 0 {
				call(top, column, height+1, taller)
			}
			call(top+taller*(height+1), column, height, blocks-taller)
		}
		top += band
	}
}

func (s *simdSet) Multiply(c, a Matrix, rows int, w Weights, add bool) {
	c.pointer(rows, w.Out)
	a.pointer(rows, w.In)
	s.inBlocks(rows, w.Out, func(row, column, height, blocks int) {
		out := &c.Data[row*c.Stride+column]
		in := &a.Data[row*a.Stride]
		panel := &w.Data[column*w.In]
		s.multiply[height-1](out, in, panel, c.strideBytes(), a.strideBytes(), w.In, blocks, add)
	})
}

func (s *simdSet) InputTransform(t *Tiling, v Matrix, src []float32, offsets []int32, channels int) {
	transform := s.inputTransform[t.Side-minSide]
	transform(v.pointer(len(offsets), channels), &src[0], &offsets[0], v.strideBytes(), channels)
}

func (s *simdSet) OutputTransform(t *Tiling, dst, residual []float32, offsets []int32, m Matrix, n Norm) {
	transform := s.outputTransform[t.Side-minSide]
	var sums *float32
	if residual != nil {
		transform = s.residualTransform[t.Side-minSide]
		sums = &residual[0]
	}
	channels := len(n.Scale)
	products := m.pointer(t.Elements(), channels)
	transform(&dst[0], sums, products, &n.Scale[0], &n.Bias[0], &n.Floor[0], &offsets[0], m.strideBytes(), channels)
}

func (s *simdSet) Normalize(dst, src Matrix, rows int, n Norm) {
	channels := len(n.Scale)
	out := dst.pointer(rows, channels)
	in := src.pointer(rows, channels)
	s.normalize(out, in, &n.Scale[0], &n.Bias[0], &n.Floor[0], dst.strideBytes(), src.strideBytes(), rows, channels)
}

// exponentialConstants is what the routines need for an exponential, and for an activation made of one.
func exponentialConstants(a Activation) [12]float32 {
	const ln2 = math.Ln2
	return [12]float32{
		minExponent, maxExponent, math.Log2E, a.A, a.B,
		// The Taylor series of 2^x, from its highest term.
		ln2 * ln2 * ln2 * ln2 * ln2 * ln2 / 720,
		ln2 * ln2 * ln2 * ln2 * ln2 / 120,
		ln2 * ln2 * ln2 * ln2 / 24,
		ln2 * ln2 * ln2 / 6,
		ln2 * ln2 / 2,
		ln2,
		1,
	}
}

func (s *simdSet) Activate(m Matrix, rows, channels int, a Activation) {
	s.activate(m.pointer(rows, channels), exponentialConstants(a), m.strideBytes(), rows, channels)
}

func (s *simdSet) Exponentiate(panel []float32, rows int, sums []float32) {
	width := s.PanelWidth()
	s.exponentiate(&panel[:rows*width][0], &sums[:width][0], exponentialConstants(Activation{}), rows)
}

func (s *simdSet) Pool(sums, maxima []float32, src Matrix, rows int) {
	channels := len(sums)
	s.pool(&sums[0], &maxima[:channels][0], src.pointer(rows, channels), src.strideBytes(), rows, channels)
}

func (s *simdSet) Add(dst, src Matrix, rows, channels int) {
	out := dst.pointer(rows, channels)
	in := src.pointer(rows, channels)
	s.add(out, in, dst.strideBytes(), src.strideBytes(), rows, channels)
}

func (s *simdSet) Gate(dst, src Matrix, rows, channels int) {
	out := dst.pointer(rows, channels)
	in := src.pointer(rows, channels)
	s.gate(out, in, dst.strideBytes(), src.strideBytes(), rows, channels)
}

// simdInt8Set is an [Int8Set] in assembly.
type simdInt8Set struct {
	*simdSet
	name         string
	format       Int8Format
	quantize     func(dst *byte, src *float32, dstStride, srcStride, rows, channels int, limits quantizeLimits)
	multiplyInt8 [maxBlockRows]multiplyInt8Func
}

// quantizeLimits is 1/limit, 1/MaxL2Norm (or 0 for no such bound), the least scale and the zero point.
type quantizeLimits = [4]float32

// pointer is as [Matrix.pointer].
func (m Int8Matrix) pointer(rows, channels int) *byte {
	_ = m.Data[(rows-1)*m.Stride+wordBytes+channels-1]
	return &m.Data[0]
}

func (s *simdInt8Set) Name() string       { return s.name }
func (s *simdInt8Set) Format() Int8Format { return s.format }

func (s *simdInt8Set) Quantize(dst Int8Matrix, src Matrix, rows, channels int, limit float32) {
	limits := quantizeLimits{1 / limit, 0, minScale, float32(s.format.ZeroPoint)}
	if s.format.MaxL2Norm > 0 {
		limits[1] = 1 / s.format.MaxL2Norm
	}
	out := dst.pointer(rows, channels)
	in := src.pointer(rows, channels)
	s.quantize(out, in, dst.Stride, src.strideBytes(), rows, channels, limits)
}

func (s *simdInt8Set) MultiplyInt8(c Matrix, a Int8Matrix, rows int, w Int8Weights, add bool) {
	c.pointer(rows, w.Out)
	a.pointer(rows, w.In)
	s.inBlocks(rows, w.Out, func(row, column, height, blocks int) {
		out := &c.Data[row*c.Stride+column]
		in := &a.Data[row*a.Stride]
		panel := &w.panel(column)[0]
		s.multiplyInt8[height-1](out, in, panel, c.strideBytes(), a.Stride, w.In/wordBytes, blocks, add)
	})
}
