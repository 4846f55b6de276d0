package kernel

import "math"

// Tiling is Winograd's F(Side x Side, 3x3). It computes a 3x3 convolution g on a tile d as
// Y = A^T ((G g G^T) * (B^T d B)) A, where * is elementwise. That takes one multiplication for each
// element of the transformed tile, in place of nine for each point.
type Tiling struct {
	Side int // of the output tile

	input  [][]float32  // B^T
	output [][]float32  // A^T
	filter [][3]float64 // G
}

// The tilings F(3x3, 3x3) and F(4x4, 3x3). Their interpolation points are those that least amplify
// rounding errors, by half as much as the usual 0, ±1 and ±2. Int8 products depend on that.
// The assembly's generator has the same points.
var (
	WinogradF3 = newTiling(0.4, -0.4, 1.25, -1.25)
	WinogradF4 = newTiling(0, 2./3, -2./3, 1.5, -1.5)
)

// maxSpan is the Span of the largest tiling.
const maxSpan = 6

// newTiling builds the Toom-Cook matrices for some interpolation points, and infinity after them.
func newTiling(points ...float64) *Tiling {
	span := len(points) + 1
	t := &Tiling{Side: span - 2}

	// Row k of B^T is the product of x - q over the points q but the kth.
	for k := range span {
		polynomial := make([]float64, span) // from its constant term
		polynomial[0] = 1
		for j, q := range points {
			if j == k {
				continue
			}
			for i := span - 1; i > 0; i-- {
				polynomial[i] = polynomial[i-1] - q*polynomial[i]
			}
			polynomial[0] *= -q
		}
		t.input = append(t.input, withExactZeros(polynomial))
	}

	// A point's row of G is its powers, over the denominator of its Lagrange polynomial.
	for k, p := range points {
		denominator := 1.0
		for j, q := range points {
			if j != k {
				denominator *= p - q
			}
		}
		t.filter = append(t.filter, [3]float64{1 / denominator, p / denominator, p * p / denominator})
	}
	t.filter = append(t.filter, [3]float64{0, 0, 1})

	// A^T is the Vandermonde matrix of the points.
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

// withExactZeros drops the rounding errors of the terms that cancel.
func withExactZeros(terms []float64) []float32 {
	row := make([]float32, len(terms))
	for i, x := range terms {
		if math.Abs(x) > 1e-9 {
			row[i] = float32(x)
		}
	}
	return row
}

// Span returns the side of an input tile, which is an output tile with a border of one.
func (t *Tiling) Span() int { return t.Side + 2 }

// Elements returns how many elements a transformed tile has. Each takes one matrix product.
func (t *Tiling) Elements() int { return t.Span() * t.Span() }

// Tiles returns how many tiles cover a board.
func (t *Tiling) Tiles(width, height int) int {
	return ceilDiv(width, t.Side) * ceilDiv(height, t.Side)
}

// FilterCoefficient returns how much of the 3x3 filter's weight at a row and a column goes into an
// element of G g G^T. Elements are in column-major order, as the input transform leaves them.
func (t *Tiling) FilterCoefficient(element, row, column int) float32 {
	span := t.Span()
	return float32(t.filter[element%span][row] * t.filter[element/span][column])
}
