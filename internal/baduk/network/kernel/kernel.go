// Package kernel is the arithmetic of a network, on matrices with a row
// for each point and a column for each channel (the NHWC layout).
//
// Start at [Set]. plain.go implements it in Go, and simd.go with the assembly that
// internal/tools/asmgen writes for amd64 and arm64. winograd.go has the matrices of Lavin and Gray,
// "Fast algorithms for convolutional neural networks" (2015), and int8.go the quantized products.
package kernel

// ChannelStep divides every number of channels that a kernel is given.
const ChannelStep = 32

// Padded rounds a number of channels up to a multiple of [ChannelStep].
func Padded(channels int) int { return ceilDiv(channels, ChannelStep) * ChannelStep }

func ceilDiv(n, divisor int) int { return (n + divisor - 1) / divisor }

// Matrix is rows of numbers, each Stride after the last. With a Stride of 0, one row is broadcast to all.
type Matrix struct {
	Data   []float32
	Stride int
}

// From returns the submatrix that begins at a row and a column.
func (m Matrix) From(row, column int) Matrix { return Matrix{m.Data[row*m.Stride+column:], m.Stride} }

// Row returns the first n numbers of a row.
func (m Matrix) Row(row, n int) []float32 { return m.Data[row*m.Stride:][:n] }

// Weights is a matrix packed for one [Set], as a GEMM packs it: in panels of PanelWidth columns, each
// contiguous and row-major. In is a multiple of 8.
type Weights struct {
	In, Out int
	Data    []float32
}

// Norm is a batch normalization fused with an optional ReLU. It maps x in channel c to
// max(x*Scale[c] + Bias[c], Floor[c]), where the floor is 0 for a ReLU and otherwise out of reach.
type Norm struct{ Scale, Bias, Floor []float32 }

// Activation is a smooth activation function of the form x*n/(n+B), where n = e*(A*e+B) and e = exp(x).
type Activation struct{ A, B float32 }

// The activations that need an exponential. ReLU is part of [Norm].
var (
	Mish = Activation{A: 1, B: 2} // x*tanh(softplus(x))
	SiLU = Activation{A: 0, B: 1} // x*sigmoid(x)
)

// Beyond these an activation is as good as 0 or x, and within them nothing overflows.
const (
	minExponent = -30
	maxExponent = 20
)

// Set is the kernels for one instruction set. Sets round differently.
type Set interface {
	Name() string
	// PanelWidth is the number of columns in a panel of [Weights].
	PanelWidth() int
	// Multiply computes c = a*w for so many rows, or with add c += a*w.
	Multiply(c, a Matrix, rows int, w Weights, add bool)
	// InputTransform is Winograd's V = B^T d B for one tile, and writes a row of v for each element.
	// The points of d, which is the tile with a border of one, begin at the given offsets in src.
	InputTransform(t *Tiling, v Matrix, src []float32, offsets []int32, channels int)
	// OutputTransform is Winograd's Y = A^T M A for one tile, where m has a row for each element.
	// At the offsets of the tile's points it sets dst = n(Y), or if residual is not nil,
	// residual += Y and dst = n(residual).
	OutputTransform(t *Tiling, dst, residual []float32, offsets []int32, m Matrix, n Norm)
	// Normalize sets dst = n(src).
	Normalize(dst, src Matrix, rows int, n Norm)
	// Activate applies an activation in place.
	Activate(m Matrix, rows, channels int, a Activation)
	// Pool finds the sum and the maximum of each channel over some rows, for global pooling.
	Pool(sums, maxima []float32, src Matrix, rows int)
	// Add computes dst += src.
	Add(dst, src Matrix, rows, channels int)
	// Gate computes dst *= src, element by element.
	Gate(dst, src Matrix, rows, channels int)
	// Exponentiate is a softmax down each column of one panel of [Weights], but for the division. It
	// sets x = exp(x - the column's maximum), and gives the columns' sums.
	Exponentiate(panel []float32, rows int, sums []float32)
}

// Sets lists the float sets that this processor can run, the fastest first and [Plain] last.
func Sets() []Set { return append(simdSets(), Plain{}) }
