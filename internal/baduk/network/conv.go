package network

import "github.com/kishi/kishi/internal/baduk/network/kernel"

// bandRows is the most points that go through a 1x1 convolution and its norm before the
// next do, so that they stay in the first cache.
const bandRows = 30

// convolve writes a convolution of src to dst through a norm. Unless stream is
// nil, it adds the convolution to that, and the norm takes the sum.
func (e *evaluator) convolve(dst, src kernel.Matrix, stream []float32, c conv, n *norm) {
	if c.slots > 1 {
		e.winograd(dst, src, stream, c, n)
		return
	}
	for first := 0; first < e.batch*e.area; first += e.area {
		var correction kernel.Matrix
		if c.residual.Data != nil {
			correction = e.correction(src.From(first, 0), c)
		}
		for top, bands := first, (e.area+bandRows-1)/bandRows; bands > 0; bands-- {
			band, sums := (first+e.area-top)/bands, e.band
			if stream != nil {
				sums.Data = stream[top*sums.Stride:]
			}
			if c.bytes == nil {
				e.kernels.Multiply(sums, src.From(top, 0), band, c.floats[0], stream != nil)
			} else {
				quantized := kernel.Bytes{Data: e.bytes, Stride: kernel.RowBytes(c.in)}
				e.eightBit.Quantize(quantized, src.From(top, 0), band, c.in, kernel.LargestActivation)
				e.eightBit.MultiplyBytes(sums, quantized, band, c.bytes[0], stream != nil)
			}
			if correction.Data != nil {
				e.kernels.Add(sums, correction, band, c.out)
			}
			e.normalize(dst.From(top, 0), sums, band, n)
			top += band
		}
	}
}

// correction returns, as every row, the mean error that rounded weights make on a board.
// Komi is a small signal that is the same at every point, so the value head, which
// averages all other rounding errors away, would take this one for a change of komi.
func (e *evaluator) correction(board kernel.Matrix, c conv) kernel.Matrix {
	sums, errors := e.band, e.meanError
	e.kernels.Pool(sums.Row(0, c.in), e.band.Row(1, c.in), board, e.area)
	e.kernels.Multiply(errors, sums, 1, c.residual, false)
	for i := range errors.Row(0, c.out) {
		errors.Data[i] /= float32(e.area)
	}
	return kernel.Matrix{Data: errors.Data}
}

// winograd is convolve for a window of 3x3. Each slot has a matrix with a row for each tile.
func (e *evaluator) winograd(dst, src kernel.Matrix, stream []float32, c conv, n *norm) {
	t, points := e.tiling, e.tiling.Side*e.tiling.Side
	tiles, stride := e.batch*t.Tiles(e.width)*t.Tiles(e.height), strideFor(max(c.in, c.out))
	bySlot := kernel.Matrix{Data: e.slots, Stride: strideFor(tiles * stride)}
	byTile := func(slot int) kernel.Matrix { return kernel.Matrix{Data: bySlot.From(slot, 0).Data, Stride: stride} }
	entries := func(tile int) []int32 { return e.entries[tile*c.slots:][:c.slots] }
	if c.bytes == nil {
		// A slot's product takes the place of the slot before, which has just been read and so is in the cache.
		for tile := range tiles {
			e.kernels.Enter(t, bySlot.From(1, tile*stride), src.Data, entries(tile), c.in)
		}
		for slot, w := range c.floats {
			e.kernels.Multiply(byTile(slot), byTile(slot+1), tiles, w, false)
		}
	} else {
		row, one := kernel.RowBytes(c.in), kernel.Matrix{Data: e.slots, Stride: stride}
		slotBytes := 4 * strideFor(tiles*row/4)
		for tile := range tiles {
			e.kernels.Enter(t, one, src.Data, entries(tile), c.in)
			e.eightBit.Quantize(kernel.Bytes{Data: e.bytes[tile*row:], Stride: slotBytes}, one, c.slots, c.in, kernel.LargestActivation)
		}
		for slot, w := range c.bytes {
			e.eightBit.MultiplyBytes(byTile(slot), kernel.Bytes{Data: e.bytes[slot*slotBytes:], Stride: row}, tiles, w, false)
		}
	}
	for tile := range tiles {
		e.kernels.Leave(t, dst.Data, stream, e.exits[tile*points:][:points], bySlot.From(0, tile*stride), n.Norm)
	}
	e.bend(dst, e.batch*e.area, n)
}
