package kernel

import "math"

// Plain is the [Set] in Go, for any processor.
type Plain struct{}

const plainPanelWidth = ChannelStep

// Name implements [Set].
func (Plain) Name() string { return "plain Go" }

// PanelWidth implements [Set].
func (Plain) PanelWidth() int { return plainPanelWidth }

// Multiply implements [Set].
func (Plain) Multiply(c, a Matrix, rows int, w Weights, add bool) {
	for column := 0; column < w.Out; column += plainPanelWidth {
		panel := w.Data[column*w.In:][:plainPanelWidth*w.In]
		for row := range rows {
			out := (*[plainPanelWidth]float32)(c.Data[row*c.Stride+column:])
			if !add {
				clear(out[:])
			}
			addProducts(out, a.Row(row, w.In), panel)
		}
	}
}

// addProducts adds a row times a panel. It holds eight of the row's numbers in registers
// and goes along the sums, none of which waits for another. Holding a block of sums
// instead is half as fast, since the compiler then runs out of registers.
func addProducts(sums *[plainPanelWidth]float32, row, panel []float32) {
	const terms = 8
	const n = plainPanelWidth
	for ; len(row) >= terms; row, panel = row[terms:], panel[terms*n:] {
		w := (*[terms * n]float32)(panel)
		x0, x1 := row[0], row[1]
		x2, x3 := row[2], row[3]
		x4, x5 := row[4], row[5]
		x6, x7 := row[6], row[7]
		for c := range sums {
			firstHalf := x0*w[c] + x1*w[c+n] + x2*w[c+2*n] + x3*w[c+3*n]
			sums[c] += firstHalf + x4*w[c+4*n] + x5*w[c+5*n] + x6*w[c+6*n] + x7*w[c+7*n]
		}
	}
}

// tileBuffer holds ChannelStep channels of a tile's points or elements.
type tileBuffer [maxSpan * maxSpan][ChannelStep]float32

// transformLines multiplies each of some lines by a matrix, and writes the results transposed.
// Two calls therefore transform a tile along both axes.
func transformLines(dst, src *tileBuffer, lines int, matrix [][]float32) {
	const maxTerms = 5 // nonzero entries in a row of a tiling's matrices
	for i, coefficients := range matrix {
		var f [maxTerms]float32
		var at [maxTerms]int
		terms := 0
		for k, coefficient := range coefficients {
			if coefficient != 0 {
				f[terms] = coefficient
				at[terms] = k
				terms++
			}
		}

		for line := range lines {
			in := src[line*len(coefficients):]
			a := &in[at[0]]
			b := &in[at[1]]
			c := &in[at[2]]
			d := &in[at[3]]
			e := &in[at[4]]
			out := &dst[i*lines+line]
			for k := range out {
				out[k] = f[0]*a[k] + f[1]*b[k] + f[2]*c[k] + f[3]*d[k] + f[4]*e[k]
			}
		}
	}
}

// InputTransform implements [Set].
func (Plain) InputTransform(t *Tiling, v Matrix, src []float32, offsets []int32, channels int) {
	var tile, halfway tileBuffer
	span := t.Span()
	for c := 0; c < channels; c += ChannelStep {
		for i, offset := range offsets {
			copy(tile[i][:], src[int(offset)+c:])
		}
		transformLines(&halfway, &tile, span, t.input)
		transformLines(&tile, &halfway, span, t.input)
		for element := range offsets {
			copy(v.From(element, c).Data, tile[transposed(element, span)][:])
		}
	}
}

// OutputTransform implements [Set].
func (Plain) OutputTransform(t *Tiling, dst, residual []float32, offsets []int32, m Matrix, n Norm) {
	var tile, halfway tileBuffer
	for c := 0; c < len(n.Scale); c += ChannelStep {
		for element := range t.Elements() {
			copy(tile[element][:], m.From(element, c).Data)
		}
		transformLines(&halfway, &tile, t.Span(), t.output)
		transformLines(&tile, &halfway, t.Side, t.output)
		for i, offset := range offsets {
			at := int(offset) + c
			for k, x := range &tile[transposed(i, t.Side)] {
				if residual != nil {
					x += residual[at+k]
					residual[at+k] = x
				}
				dst[at+k] = n.apply(c+k, x)
			}
		}
	}
}

// transposed swaps the row and the column of an index into a square.
func transposed(i, side int) int { return i%side*side + i/side }

func (n *Norm) apply(channel int, x float32) float32 {
	return max(x*n.Scale[channel]+n.Bias[channel], n.Floor[channel])
}

// Normalize implements [Set].
func (Plain) Normalize(dst, src Matrix, rows int, n Norm) {
	for row := range rows {
		out := dst.Row(row, len(n.Scale))
		for c, x := range src.Row(row, len(out)) {
			out[c] = n.apply(c, x)
		}
	}
}

// Activate implements [Set].
func (Plain) Activate(m Matrix, rows, channels int, a Activation) {
	for row := range rows {
		values := m.Row(row, channels)
		for c, x := range values {
			e := float32(math.Exp(float64(min(max(x, minExponent), maxExponent))))
			n := e * (a.A*e + a.B)
			values[c] = x * (n / (n + a.B))
		}
	}
}

// Pool implements [Set].
func (Plain) Pool(sums, maxima []float32, src Matrix, rows int) {
	clear(sums)
	copy(maxima, src.Row(0, len(sums)))
	for row := range rows {
		for c, x := range src.Row(row, len(sums)) {
			sums[c] += x
			maxima[c] = max(maxima[c], x)
		}
	}
}

// Add implements [Set].
func (Plain) Add(dst, src Matrix, rows, channels int) {
	for row := range rows {
		out := dst.Row(row, channels)
		for c, x := range src.Row(row, channels) {
			out[c] += x
		}
	}
}

// Gate implements [Set].
func (Plain) Gate(dst, src Matrix, rows, channels int) {
	for row := range rows {
		out := dst.Row(row, channels)
		for c, x := range src.Row(row, channels) {
			out[c] *= x
		}
	}
}

// Exponentiate implements [Set].
func (p Plain) Exponentiate(panel []float32, rows int, sums []float32) {
	m := Matrix{Data: panel, Stride: plainPanelWidth}
	var maxima [plainPanelWidth]float32
	sums = sums[:plainPanelWidth]
	p.Pool(sums, maxima[:], m, rows)

	clear(sums)
	for row := range rows {
		values := m.Row(row, plainPanelWidth)
		for c, x := range values {
			values[c] = float32(math.Exp(float64(max(x-maxima[c], minExponent))))
			sums[c] += values[c]
		}
	}
}
