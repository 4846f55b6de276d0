package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// operands gives the same random numbers to every set.
type operands struct{ *rand.Rand }

// matrix has rows that are unaligned and apart, and one more than it is asked for, so that
// a routine that writes beyond its part differs from its twin.
func (n operands) matrix(rows, channels int) Matrix {
	return filled(rows+1, channels+1+n.IntN(7), func(int, int) float32 { return float32(n.NormFloat64()) })
}

func (n operands) row(channels int) []float32 { return n.matrix(0, channels).Row(0, channels) }

// norm has a ReLU on some channels only.
func (n operands) norm(channels int) Norm {
	floor := make([]float32, channels)
	for c := range floor {
		if n.IntN(2) == 0 {
			floor[c] = float32(math.Inf(-1))
		}
	}
	return Norm{Scale: n.row(channels), Bias: n.row(channels), Floor: floor}
}

// offsets are those of some rows of a matrix, in any order.
func (n operands) offsets(m Matrix, rows int) (offsets []int32) {
	for _, row := range n.Perm(rows) {
		offsets = append(offsets, int32(row*m.Stride))
	}
	return offsets
}

// agree holds each set to Plain, on all the memory that run returns. The tolerance is
// absolute up to 1 and relative beyond.
func agree(t *testing.T, what string, tolerance float64, run func(s Set, n operands) [][]float32) {
	t.Helper()
	sets := simdSets()
	if len(sets) == 0 {
		t.Skip("this processor has no SIMD kernels")
	}
	results := func(s Set) [][]float32 { return run(s, operands{rand.New(rand.NewPCG(1, 2))}) }
	want := results(Plain{})
	for _, s := range sets {
		for i, got := range results(s) {
			for at, x := range got {
				y := float64(want[i][at])
				if !(math.Abs(float64(x)-y) <= tolerance*max(1, math.Abs(y))) {
					t.Fatalf("%s, %s: result %d has %v at %d, and by the twin %v", s.Name(), what, i, x, at, y)
				}
			}
		}
	}
}

// agreeOnShapes is agree for matrices of several sizes.
func agreeOnShapes(t *testing.T, tolerance float64, run func(s Set, n operands, rows, channels int) [][]float32) {
	t.Helper()
	for _, shape := range [][2]int{{1, ChannelStep}, {2, 3 * ChannelStep}, {25, 2 * ChannelStep}} {
		agree(t, fmt.Sprint(shape), tolerance, func(s Set, n operands) [][]float32 {
			return run(s, n, shape[0], shape[1])
		})
	}
}

// shape is that of a matrix product.
type shape struct{ rows, in, out int }

// The rows give every height of block, blocks of two heights together, and two bands.
func TestMultiply(t *testing.T) {
	shapes := []shape{
		{1, 8, 32}, {2, 16, 64}, {3, 40, 32}, {4, 32, 96}, {5, 96, 32}, {6, 8, 64}, {25, 64, 64}, {67, 24, 32},
	}
	for _, shape := range shapes {
		rows := shape.rows
		in, out := shape.in, shape.out
		agree(t, fmt.Sprint(shape), 2e-5, func(s Set, n operands) [][]float32 {
			w := Weights{In: in, Out: out, Data: make([]float32, in*out)}
			width := s.PanelWidth()
			for i, x := range n.row(in * out) {
				row, column := i/out, i%out
				w.Data[(column/width*in+row)*width+column%width] = x
			}
			a := n.matrix(rows, in)
			set := n.matrix(rows, out)
			added := n.matrix(rows, out)
			s.Multiply(set, a, rows, w, false)
			s.Multiply(added, a, rows, w, true)
			return [][]float32{set.Data, added.Data}
		})
	}
}

func TestTransforms(t *testing.T) {
	for _, tiling := range []*Tiling{WinogradF3, WinogradF4} {
		for _, channels := range []int{ChannelStep, 3 * ChannelStep} {
			what := fmt.Sprintf("side %d, %d channels", tiling.Side, channels)
			agree(t, what, 2e-5, func(s Set, n operands) [][]float32 {
				elements, points := tiling.Elements(), tiling.Side*tiling.Side
				src, transformed := n.matrix(elements, channels), n.matrix(elements, channels)
				s.InputTransform(tiling, transformed, src.Data, n.offsets(src, elements), channels)

				output := n.matrix(points, channels)
				summed, residual := n.row(len(output.Data)), n.row(len(output.Data))
				s.OutputTransform(tiling, output.Data, nil, n.offsets(output, points), src, n.norm(channels))
				s.OutputTransform(tiling, summed, residual, n.offsets(output, points), src, n.norm(channels))
				return [][]float32{transformed.Data, output.Data, summed, residual}
			})
		}
	}
}

func TestNormalize(t *testing.T) {
	agreeOnShapes(t, 1e-6, func(s Set, n operands, rows, channels int) [][]float32 {
		dst, src := n.matrix(rows, channels), n.matrix(rows, channels)
		s.Normalize(dst, src, rows, n.norm(channels))
		s.Normalize(src, src, rows, n.norm(channels))
		return [][]float32{dst.Data, src.Data}
	})
}

func TestActivate(t *testing.T) {
	agreeOnShapes(t, 1e-6, func(s Set, n operands, rows, channels int) (results [][]float32) {
		for _, activation := range []Activation{Mish, SiLU} {
			m := n.matrix(rows, channels)
			copy(m.Data, []float32{0, 1e-20, -8, 8, minExponent, maxExponent, -100, 100, -1e6, 1e30})
			s.Activate(m, rows, channels, activation)
			results = append(results, m.Data)
		}
		return results
	})
}

func TestPool(t *testing.T) {
	agreeOnShapes(t, 0, func(s Set, n operands, rows, channels int) [][]float32 {
		sums, maxima := n.row(channels+1), n.row(channels+1)
		s.Pool(sums[:channels], maxima[:channels], n.matrix(rows, channels), rows)
		return [][]float32{sums, maxima}
	})
}

// A source with a stride of 0 is one row for all.
func TestAdd(t *testing.T) {
	agreeOnShapes(t, 0, func(s Set, n operands, rows, channels int) [][]float32 {
		dst := n.matrix(rows, channels)
		s.Add(dst, n.matrix(rows, channels), rows, channels)
		s.Add(dst, Matrix{Data: n.row(channels)}, rows, channels)
		return [][]float32{dst.Data}
	})
}

func TestGate(t *testing.T) {
	agreeOnShapes(t, 0, func(s Set, n operands, rows, channels int) [][]float32 {
		dst := n.matrix(rows, channels)
		s.Gate(dst, n.matrix(rows, channels), rows, channels)
		return [][]float32{dst.Data}
	})
}

// Panels differ in width, so each set is held to the definition. The logits are far too large for a bare exp.
func TestExponentiate(t *testing.T) {
	for _, s := range Sets() {
		for _, rows := range []int{1, 2, 81} {
			width := s.PanelWidth()
			logits := operands{rand.New(rand.NewPCG(1, 2))}.row((rows + 1) * width)
			for i, x := range logits {
				logits[i] = 20*x + float32(100*(i%width-9))
			}
			panel := slices.Clone(logits)
			sums := make([]float32, width)
			s.Exponentiate(panel, rows, sums)

			if !slices.Equal(panel[rows*width:], logits[rows*width:]) {
				t.Errorf("%s writes past %d rows", s.Name(), rows)
			}
			for i, x := range logits[:rows*width] {
				total := 0.0
				for row := range rows {
					total += math.Exp(float64(logits[row*width+i%width] - x))
				}
				got := float64(panel[i] / sums[i%width])
				if !(math.Abs(got-1/total) < 1e-5) {
					t.Fatalf("%s, %d rows: softmax %d is %v, want %v", s.Name(), rows, i, got, 1/total)
				}
			}
		}
	}
}
