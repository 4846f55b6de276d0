package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// numbers gives the same random operands to every set.
type numbers struct{ *rand.Rand }

// matrix has rows that are unaligned and apart, and one more than it is asked for, so that
// a routine that writes beyond its part differs from its twin.
func (n numbers) matrix(rows, channels int) Matrix {
	return filled(rows+1, channels+1+n.IntN(7), func(int, int) float32 { return float32(n.NormFloat64()) })
}

func (n numbers) row(channels int) []float32 { return n.matrix(0, channels).Row(0, channels) }

// norm has a ReLU on some channels only.
func (n numbers) norm(channels int) Norm {
	floor := make([]float32, channels)
	for c := range floor {
		if n.IntN(2) == 0 {
			floor[c] = float32(math.Inf(-1))
		}
	}
	return Norm{Scale: n.row(channels), Bias: n.row(channels), Floor: floor}
}

// places are those of some rows of a matrix, in any order.
func (n numbers) places(m Matrix, rows int) (places []int32) {
	for _, row := range n.Perm(rows) {
		places = append(places, int32(row*m.Stride))
	}
	return places
}

// agree holds each set to Plain, on all the memory that run returns. The tolerance is
// absolute up to 1 and relative beyond.
func agree(t *testing.T, what string, tolerance float64, run func(s Set, n numbers) [][]float32) {
	t.Helper()
	sets := vectorSets()
	if len(sets) == 0 {
		t.Skip("this processor has no vector kernels")
	}
	results := func(s Set) [][]float32 { return run(s, numbers{rand.New(rand.NewPCG(1, 2))}) }
	want := results(Plain{})
	for _, s := range sets {
		for i, got := range results(s) {
			for at, x := range got {
				y := float64(want[i][at])
				if !(math.Abs(float64(x)-y) <= tolerance*max(1, math.Abs(y))) {
					t.Fatalf("%s, %s: number %d of result %d is %v, and by the twin %v", s.Name(), what, at, i, x, y)
				}
			}
		}
	}
}

// agreeOnShapes is agree for matrices of several sizes.
func agreeOnShapes(t *testing.T, tolerance float64, run func(s Set, n numbers, rows, channels int) [][]float32) {
	t.Helper()
	for _, shape := range [][2]int{{1, Step}, {2, 3 * Step}, {25, 2 * Step}} {
		agree(t, fmt.Sprint(shape), tolerance, func(s Set, n numbers) [][]float32 { return run(s, n, shape[0], shape[1]) })
	}
}

// The rows give every height of block, blocks of two heights together, and two bands.
func TestMultiply(t *testing.T) {
	for _, shape := range [][3]int{{1, 8, 32}, {2, 16, 64}, {3, 40, 32}, {4, 32, 96}, {5, 96, 32}, {6, 8, 64}, {25, 64, 64}, {67, 24, 32}} {
		rows, in, out := shape[0], shape[1], shape[2]
		agree(t, fmt.Sprint(shape), 2e-5, func(s Set, n numbers) [][]float32 {
			w, width := Weights{In: in, Out: out, Data: make([]float32, in*out)}, s.Panel()
			for i, x := range n.row(in * out) {
				row, column := i/out, i%out
				w.Data[(column/width*in+row)*width+column%width] = x
			}
			a, set, added := n.matrix(rows, in), n.matrix(rows, out), n.matrix(rows, out)
			s.Multiply(set, a, rows, w, false)
			s.Multiply(added, a, rows, w, true)
			return [][]float32{set.Data, added.Data}
		})
	}
}

func TestTransforms(t *testing.T) {
	for _, tiling := range []*Tiling{ByThrees, ByFours} {
		for _, channels := range []int{Step, 3 * Step} {
			agree(t, fmt.Sprintf("side %d, %d channels", tiling.Side, channels), 2e-5, func(s Set, n numbers) [][]float32 {
				slots, points := tiling.Slots(), tiling.Side*tiling.Side
				src, entered := n.matrix(slots, channels), n.matrix(slots, channels)
				s.Enter(tiling, entered, src.Data, n.places(src, slots), channels)

				left := n.matrix(points, channels)
				gathered, stream := n.row(len(left.Data)), n.row(len(left.Data))
				s.Leave(tiling, left.Data, nil, n.places(left, points), src, n.norm(channels))
				s.Leave(tiling, gathered, stream, n.places(left, points), src, n.norm(channels))
				return [][]float32{entered.Data, left.Data, gathered, stream}
			})
		}
	}
}

func TestNormalize(t *testing.T) {
	agreeOnShapes(t, 1e-6, func(s Set, n numbers, rows, channels int) [][]float32 {
		dst, src := n.matrix(rows, channels), n.matrix(rows, channels)
		s.Normalize(dst, src, rows, n.norm(channels))
		s.Normalize(src, src, rows, n.norm(channels))
		return [][]float32{dst.Data, src.Data}
	})
}

func TestBend(t *testing.T) {
	agreeOnShapes(t, 1e-6, func(s Set, n numbers, rows, channels int) (results [][]float32) {
		for _, curve := range []Curve{Mish, SiLU} {
			m := n.matrix(rows, channels)
			copy(m.Data, []float32{0, 1e-20, -8, 8, leastExponent, mostExponent, -100, 100, -1e6, 1e30})
			s.Bend(m, rows, channels, curve)
			results = append(results, m.Data)
		}
		return results
	})
}

func TestPool(t *testing.T) {
	agreeOnShapes(t, 0, func(s Set, n numbers, rows, channels int) [][]float32 {
		sum, most := n.row(channels+1), n.row(channels+1)
		s.Pool(sum[:channels], most[:channels], n.matrix(rows, channels), rows)
		return [][]float32{sum, most}
	})
}

// A source with a stride of 0 is one row for all.
func TestAdd(t *testing.T) {
	agreeOnShapes(t, 0, func(s Set, n numbers, rows, channels int) [][]float32 {
		dst := n.matrix(rows, channels)
		s.Add(dst, n.matrix(rows, channels), rows, channels)
		s.Add(dst, Matrix{Data: n.row(channels)}, rows, channels)
		return [][]float32{dst.Data}
	})
}
