// Package vector is the arithmetic of small neural networks, on rows of 64 floats.
//
// Each routine has a twin in AVX2 assembly that rounds in the same order, so that
// training and search give the same results on every processor. The conversions to
// float32 keep the compiler from fusing multiply-adds. This file has sparse layers, dense.go
// dense ones, and adam.go the optimiser.
package vector

import "github.com/kishi/kishi/internal/compute/cpu"

// Width is the length of a row.
const Width = 64

// Row is a layer's values, or the weights that one input has on a layer.
type Row = [Width]float32

// Tests turn this off to compare the twins.
var hasAVX2 = cpu.HasAVX2

// Sum is a layer with sparse binary inputs: it sets out to start plus the picked rows. Here, in Activate
// and in Scatter there is at least one pick, and the assembly does not check their bounds.
func Sum(out, start *Row, rows []Row, picks []uint16) {
	if hasAVX2 {
		sumAVX2(out, start, &rows[0], picks)
		return
	}
	// Eight sums at a time stay in registers.
	for i := 0; i < Width; i += 8 {
		s := (*[8]float32)(start[i:])
		s0, s1 := s[0], s[1]
		s2, s3 := s[2], s[3]
		s4, s5 := s[4], s[5]
		s6, s7 := s[6], s[7]
		for _, pick := range picks {
			w := (*[8]float32)(rows[pick][i:])
			s0 += w[0]
			s1 += w[1]
			s2 += w[2]
			s3 += w[3]
			s4 += w[4]
			s5 += w[5]
			s6 += w[6]
			s7 += w[7]
		}
		*(*[8]float32)(out[i:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

// Activate is [Sum] followed by a ReLU.
func Activate(out, start *Row, rows []Row, picks []uint16) {
	if hasAVX2 {
		activateAVX2(out, start, &rows[0], picks)
		return
	}
	Sum(out, start, rows, picks)
	for i, x := range out {
		out[i] = max(x, 0)
	}
}

// Scatter adds a step to each picked row, which is the backward pass of [Sum].
func Scatter(rows []Row, picks []uint16, step *Row) {
	if hasAVX2 {
		scatterAVX2(&rows[0], picks, step)
		return
	}
	for _, pick := range picks {
		AddScaled(&rows[pick], step, 1)
	}
}

// AddScaled is axpy: to += scale*from.
func AddScaled(to, from *Row, scale float32) {
	if hasAVX2 {
		addScaledAVX2(to, from, scale)
		return
	}
	for i := range to {
		to[i] += float32(scale * from[i])
	}
}

// Dot returns the dot product of two rows.
func Dot(x, y *Row) float32 {
	if hasAVX2 {
		return dotAVX2(x, y)
	}
	// This is the order in which the assembly adds.
	at := func(i int) float32 { return float32(x[i] * y[i]) }
	lane := func(i int) float32 {
		return ((at(i) + at(i+32)) + (at(i+16) + at(i+48))) + ((at(i+8) + at(i+40)) + (at(i+24) + at(i+56)))
	}
	return ((lane(0) + lane(4)) + (lane(1) + lane(5))) + ((lane(2) + lane(6)) + (lane(3) + lane(7)))
}
