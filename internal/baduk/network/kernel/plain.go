package kernel

import "math"

// Plain is the [Set] in Go, for any processor.
type Plain struct{}

const plainPanel = Step

// Name implements [Set].
func (Plain) Name() string { return "plain Go" }

// Panel implements [Set].
func (Plain) Panel() int { return plainPanel }

// Multiply implements [Set].
func (Plain) Multiply(c, a Matrix, rows int, w Weights, add bool) {
	for column := 0; column < w.Out; column += plainPanel {
		panel := w.Data[column*w.In:][:plainPanel*w.In]
		for row := range rows {
			out := (*[plainPanel]float32)(c.Data[row*c.Stride+column:])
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
func addProducts(sums *[plainPanel]float32, row, panel []float32) {
	const terms, n = 8, plainPanel
	for ; len(row) >= terms; row, panel = row[terms:], panel[terms*n:] {
		w := (*[terms * n]float32)(panel)
		x0, x1, x2, x3, x4, x5, x6, x7 := row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7]
		for c := range sums {
			sums[c] += x0*w[c] + x1*w[c+n] + x2*w[c+2*n] + x3*w[c+3*n] + x4*w[c+4*n] + x5*w[c+5*n] + x6*w[c+6*n] + x7*w[c+7*n]
		}
	}
}

// square is some channels of a tile's points or slots.
type square [widestSpan * widestSpan][Step]float32

// pass multiplies each of some lines by a matrix, and writes the results transposed.
func pass(to, from *square, lines int, matrix [][]float32) {
	for i, factors := range matrix {
		// No row of a tiling's matrices has more terms than five.
		var f [5]float32
		var at [5]int
		terms := 0
		for k, factor := range factors {
			if factor != 0 {
				f[terms], at[terms] = factor, k
				terms++
			}
		}
		for line := range lines {
			in, out := from[line*len(factors):], &to[i*lines+line]
			a, b, c, d, e := &in[at[0]], &in[at[1]], &in[at[2]], &in[at[3]], &in[at[4]]
			for k := range out {
				out[k] = f[0]*a[k] + f[1]*b[k] + f[2]*c[k] + f[3]*d[k] + f[4]*e[k]
			}
		}
	}
}

// Enter implements [Set].
func (Plain) Enter(t *Tiling, v Matrix, src []float32, places []int32, channels int) {
	var whole, half square
	span := t.Side + 2
	for c := 0; c < channels; c += Step {
		for i, place := range places {
			copy(whole[i][:], src[int(place)+c:])
		}
		pass(&half, &whole, span, t.input)
		pass(&whole, &half, span, t.input)
		for slot := range places {
			copy(v.From(slot, c).Data, whole[slot%span*span+slot/span][:])
		}
	}
}

// Leave implements [Set].
func (Plain) Leave(t *Tiling, dst, stream []float32, places []int32, m Matrix, n Norm) {
	var whole, half square
	for c := 0; c < len(n.Scale); c += Step {
		for slot := range t.Slots() {
			copy(whole[slot][:], m.From(slot, c).Data)
		}
		pass(&half, &whole, t.Side+2, t.output)
		pass(&whole, &half, t.Side, t.output)
		for i, place := range places {
			at := int(place) + c
			for k, x := range &whole[i%t.Side*t.Side+i/t.Side] {
				if stream != nil {
					x += stream[at+k]
					stream[at+k] = x
				}
				dst[at+k] = n.apply(c+k, x)
			}
		}
	}
}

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

// Bend implements [Set].
func (Plain) Bend(m Matrix, rows, channels int, curve Curve) {
	for row := range rows {
		values := m.Row(row, channels)
		for c, x := range values {
			e := float32(math.Exp(float64(min(max(x, leastExponent), mostExponent))))
			n := e * (curve.A*e + curve.B)
			values[c] = x * (n / (n + curve.B))
		}
	}
}

// Pool implements [Set].
func (Plain) Pool(sum, most []float32, src Matrix, rows int) {
	clear(sum)
	copy(most, src.Row(0, len(sum)))
	for row := range rows {
		for c, x := range src.Row(row, len(sum)) {
			sum[c], most[c] = sum[c]+x, max(most[c], x)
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
