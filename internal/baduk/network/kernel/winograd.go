package kernel

import "math"

// Tiling is Winograd's F(Side x Side, 3x3). It computes a 3x3 convolution on a square of
// points with one multiplication for each slot, in place of nine for each point.
type Tiling struct {
	Side int // of the square
	// Each transform is applied along the rows and then along the columns. They are
	// Lavin and Gray's B^T, A^T and G.
	input, output [][]float32
	filter        [][3]float64
}

// The tilings. Their interpolation points are those that least amplify rounding errors,
// by half as much as the usual 0, ±1 and ±2. Eight-bit products depend on that.
// The assembly's generator has the same points.
var (
	ByThrees = newTiling(0.4, -0.4, 1.25, -1.25)
	ByFours  = newTiling(0, 2./3, -2./3, 1.5, -1.5)
)

// newTiling builds the Toom-Cook matrices for some points, and infinity after them.
func newTiling(points ...float64) *Tiling {
	span := len(points) + 1
	t := &Tiling{Side: span - 2}
	for k := range span {
		// The product of x - q over the other points, from its constant term.
		polynomial := make([]float64, span)
		polynomial[0] = 1
		denominator := 1.0
		for j, q := range points {
			if j == k {
				continue
			}
			for i := span - 1; i > 0; i-- {
				polynomial[i] = polynomial[i-1] - q*polynomial[i]
			}
			polynomial[0] *= -q
			if k < len(points) {
				denominator *= points[k] - q
			}
		}
		t.input = append(t.input, withoutResidue(polynomial))
		if k < len(points) {
			p := points[k]
			t.filter = append(t.filter, [3]float64{1 / denominator, p / denominator, p * p / denominator})
		}
	}
	t.filter = append(t.filter, [3]float64{0, 0, 1})
	for power := range t.Side {
		row := make([]float32, span)
		for k, p := range points {
			row[k] = float32(math.Pow(p, float64(power)))
		}
		t.output = append(t.output, row)
	}
	t.output[t.Side-1][span-1] = 1
	return t
}

// withoutResidue gives the terms that cancel as exact zeros.
func withoutResidue(terms []float64) []float32 {
	row := make([]float32, len(terms))
	for i, x := range terms {
		if math.Abs(x) > 1e-9 {
			row[i] = float32(x)
		}
	}
	return row
}

// widestSpan is the side of the largest tile with its border.
const widestSpan = 6

// Slots returns the number of a tile's slots, which is that of its points with their border.
func (t *Tiling) Slots() int { return (t.Side + 2) * (t.Side + 2) }

// Tiles returns how many tiles cover a line of points.
func (t *Tiling) Tiles(points int) int { return (points + t.Side - 1) / t.Side }

// Share returns how much a slot's weight has of the weight at a row and a column of
// the 3x3 window. Slots run down the columns, as two passes leave them.
func (t *Tiling) Share(slot, row, column int) float32 {
	span := t.Side + 2
	return float32(t.filter[slot%span][row] * t.filter[slot/span][column])
}
