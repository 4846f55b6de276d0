package kernel

import "math"

// Plain is the [Set] in Go, for any processor.
type Plain struct{}

const plainPanel = 4

// Name implements [Set].
func (Plain) Name() string { return "plain Go" }

// Panel implements [Set].
func (Plain) Panel() int { return plainPanel }

// Multiply implements [Set]. It works on two rows at once, to keep eight sums in registers.
func (Plain) Multiply(c, a Matrix, rows int, w Weights, add bool) {
	for column := 0; column < w.Out; column += plainPanel {
		panel := w.Data[column*w.In:][:plainPanel*w.In]
		for row := 0; row < rows; row += 2 {
			sums := dotPairs(a.Row(row, w.In), a.Row(min(row+1, rows-1), w.In), panel)
			for r := range min(2, rows-row) {
				out := c.From(row+r, column).Data[:plainPanel]
				if !add {
					clear(out)
				}
				for i, sum := range sums[r] {
					out[i] += sum
				}
			}
		}
	}
}

func dotPairs(upper, lower, panel []float32) [2][plainPanel]float32 {
	var u0, u1, u2, u3, l0, l1, l2, l3 float32
	lower = lower[:len(upper)]
	for k, u := range upper {
		l, w := lower[k], panel[plainPanel*k:plainPanel*k+plainPanel]
		u0, l0 = u0+u*w[0], l0+l*w[0]
		u1, l1 = u1+u*w[1], l1+l*w[1]
		u2, l2 = u2+u*w[2], l2+l*w[2]
		u3, l3 = u3+u*w[3], l3+l*w[3]
	}
	return [2][plainPanel]float32{{u0, u1, u2, u3}, {l0, l1, l2, l3}}
}

// square is some channels of a tile's points or slots.
type square [widestSpan * widestSpan][Step]float32

// pass multiplies each of some lines by a matrix, and writes the results transposed.
func pass(to, from *square, lines int, matrix [][]float32) {
	for line := range lines {
		for i, factors := range matrix {
			out := &to[i*lines+line]
			clear(out[:])
			for k, factor := range factors {
				if in := &from[line*len(factors)+k]; factor != 0 {
					for c := range in {
						out[c] += factor * in[c]
					}
				}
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
		pass(&half, &whole, span, t.enter)
		pass(&whole, &half, span, t.enter)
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
		pass(&half, &whole, t.Side+2, t.leave)
		pass(&whole, &half, t.Side, t.leave)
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
