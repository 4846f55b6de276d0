package network

import "github.com/kishi/kishi/internal/baduk/network/kernel"

// bandRows is the most points that go through a 1x1 convolution and its norm before the
// next do, so that they stay in the L1 cache.
const bandRows = 30

// convolve sets dst = n(c(src)), where n includes its activation. If residual is not nil,
// it sets residual += c(src) and dst = n(residual).
func (e *evaluator) convolve(dst, src kernel.Matrix, residual []float32, c conv, n *norm) {
	if c.elements == 1 {
		e.convolve1x1(dst, src, residual, c, n)
	} else {
		e.convolve3x3(dst, src, residual, c, n)
	}
}

// convolve1x1 is a matrix product, a band of points at a time.
func (e *evaluator) convolve1x1(dst, src kernel.Matrix, residual []float32, c conv, n *norm) {
	for first := 0; first < e.batch*e.area; first += e.area {
		var correction kernel.Matrix
		if c.quantizationError.Data != nil {
			correction = e.biasCorrection(src.From(first, 0), c)
		}

		top := first
		for bandsLeft := (e.area + bandRows - 1) / bandRows; bandsLeft > 0; bandsLeft-- {
			rows := (first + e.area - top) / bandsLeft
			sums := e.band
			if residual != nil {
				sums.Data = residual[top*sums.Stride:]
			}

			if c.int8s == nil {
				e.kernels.Multiply(sums, src.From(top, 0), rows, c.floats[0], residual != nil)
			} else {
				quantized := kernel.Int8Matrix{Data: e.quantized, Stride: kernel.Int8RowBytes(c.in)}
				e.int8Kernels.Quantize(quantized, src.From(top, 0), rows, c.in, kernel.MaxActivation)
				e.int8Kernels.MultiplyInt8(sums, quantized, rows, c.int8s[0], residual != nil)
			}
			if correction.Data != nil {
				e.kernels.Add(sums, correction, rows, c.out)
			}
			e.normalize(dst.From(top, 0), sums, rows, n)
			top += rows
		}
	}
}

// biasCorrection returns mean(board) * (weights - quantized weights), broadcast to every row.
// Komi is a small signal that is the same at every point, so the value head, which
// averages all other quantization errors away, would take this one for a change of komi.
func (e *evaluator) biasCorrection(board kernel.Matrix, c conv) kernel.Matrix {
	sums := e.band.Row(0, c.in)
	unusedMaxima := e.band.Row(1, c.in)
	e.kernels.Pool(sums, unusedMaxima, board, e.area)

	e.kernels.Multiply(e.correction, e.band, 1, c.quantizationError, false)
	correction := e.correction.Row(0, c.out)
	for i := range correction {
		correction[i] /= float32(e.area)
	}
	return kernel.Matrix{Data: correction}
}

// winogradBuffer holds a matrix for each element of a transformed tile, with a row for each tile.
type winogradBuffer struct {
	data                      []float32
	tiles                     int
	tileStride, elementStride int
}

// element returns one element's row of every tile.
func (b *winogradBuffer) element(i int) kernel.Matrix {
	return kernel.Matrix{Data: b.data[i*b.elementStride:], Stride: b.tileStride}
}

// tile returns one tile's row of every element.
func (b *winogradBuffer) tile(i int) kernel.Matrix {
	return kernel.Matrix{Data: b.data[i*b.tileStride:], Stride: b.elementStride}
}

// convolve3x3 is Winograd's algorithm: an input transform for each tile, a matrix product for each
// element, and an output transform for each tile, which also applies the residual sum and the norm.
func (e *evaluator) convolve3x3(dst, src kernel.Matrix, residual []float32, c conv, n *norm) {
	products := winogradBuffer{
		data:       e.transformed,
		tiles:      e.batch * e.tiling.Tiles(e.width, e.height),
		tileStride: strideFor(max(c.in, c.out)),
	}
	products.elementStride = strideFor(products.tiles * products.tileStride)
	if c.int8s == nil {
		e.multiplyTiles(&products, src, c)
	} else {
		e.multiplyTilesInt8(&products, src, c)
	}

	points := e.tiling.Side * e.tiling.Side
	for tile := range products.tiles {
		offsets := e.outputOffsets[tile*points:][:points]
		e.kernels.OutputTransform(e.tiling, dst.Data, residual, offsets, products.tile(tile), n.Norm)
	}
	e.activate(dst, e.batch*e.area, n)
}

// multiplyTiles transforms the tiles of src and multiplies them by the weights. The inputs go one
// element further on than their products, so that each product overwrites what was just read
// and is still in the cache.
func (e *evaluator) multiplyTiles(products *winogradBuffer, src kernel.Matrix, c conv) {
	for tile := range products.tiles {
		offsets := e.inputOffsets[tile*c.elements:][:c.elements]
		e.kernels.InputTransform(e.tiling, products.tile(tile).From(1, 0), src.Data, offsets, c.in)
	}
	for i, weights := range c.floats {
		e.kernels.Multiply(products.element(i), products.element(i+1), products.tiles, weights, false)
	}
}

// multiplyTilesInt8 is multiplyTiles, but quantizes each tile as soon as it is transformed.
func (e *evaluator) multiplyTilesInt8(products *winogradBuffer, src kernel.Matrix, c conv) {
	tileBytes := kernel.Int8RowBytes(c.in)
	elementBytes := 4 * strideFor(products.tiles*tileBytes/4)
	scratch := products.element(0)
	for tile := range products.tiles {
		offsets := e.inputOffsets[tile*c.elements:][:c.elements]
		e.kernels.InputTransform(e.tiling, scratch, src.Data, offsets, c.in)
		quantized := kernel.Int8Matrix{Data: e.quantized[tile*tileBytes:], Stride: elementBytes}
		e.int8Kernels.Quantize(quantized, scratch, c.elements, c.in, kernel.MaxActivation)
	}
	for i, weights := range c.int8s {
		inputs := kernel.Int8Matrix{Data: e.quantized[i*elementBytes:], Stride: tileBytes}
		e.int8Kernels.MultiplyInt8(products.element(i), inputs, products.tiles, weights, false)
	}
}
