// Package kernel is the arithmetic of a convolutional network, on matrices with a row
// for each point and a column for each channel.
//
// Start at [Set]. plain.go implements it in Go, and vector.go with the assembly that _asm
// generates for amd64 and arm64. winograd.go has the transforms of Lavin and Gray, "Fast
// algorithms for convolutional neural networks" (2015), and eightbit.go the products of bytes.
package kernel

//go:generate go -C _asm/amd64 run . -out ../../routines_amd64.s -stubs ../../routines_amd64.go -pkg kernel
//go:generate go -C _asm/arm64 run . -out ../../routines_arm64.s -stubs ../../routines_arm64.go

// Step divides every number of channels that a kernel is given.
const Step = 32

// Padded rounds a number of channels up to a multiple of [Step].
func Padded(channels int) int { return (channels + Step - 1) / Step * Step }

// Matrix is rows of numbers, each Stride after the last.
type Matrix struct {
	Data   []float32
	Stride int
}

// From returns the part below and to the right of a place.
func (m Matrix) From(row, column int) Matrix { return Matrix{m.Data[row*m.Stride+column:], m.Stride} }

// Row returns the first n numbers of a row.
func (m Matrix) Row(row, n int) []float32 { return m.Data[row*m.Stride:][:n] }

// Weights is a matrix laid out for one [Set]: in panels of a few columns, each whole and
// by rows. In is a multiple of 8.
type Weights struct {
	In, Out int
	Data    []float32
}

// Norm maps x in channel c to max(x*Scale[c]+Bias[c], Floor[c]).
type Norm struct{ Scale, Bias, Floor []float32 }

// Curve is an activation of the form x*n/(n+B), where n = e*(A*e+B) and e = exp(x).
type Curve struct{ A, B float32 }

// The curves.
var (
	Mish = Curve{1, 2}
	SiLU = Curve{0, 1}
)

// Beyond these a curve is as good as 0 or x, and within them nothing overflows.
const leastExponent, mostExponent = -30, 20

// Set is the routines for one kind of processor. Sets round differently.
type Set interface {
	Name() string
	// Panel is the number of columns in a panel of [Weights].
	Panel() int
	// Multiply sets rows of c to those of a times w, or adds that to them.
	Multiply(c, a Matrix, rows int, w Weights, add bool)
	// Enter transforms a tile into one row of v for each of its slots. The tile's
	// points, with a border of one, begin at the given places in src.
	Enter(t *Tiling, v Matrix, src []float32, places []int32, channels int)
	// Leave transforms the slots in m back into a tile's points. Unless stream is
	// nil, it adds them to that and goes on with the sums. It writes them to dst through n.
	Leave(t *Tiling, dst, stream []float32, places []int32, m Matrix, n Norm)
	// Normalize writes rows of src to dst through n.
	Normalize(dst, src Matrix, rows int, n Norm)
	// Bend applies a curve in place.
	Bend(m Matrix, rows, channels int, c Curve)
	// Pool finds the sum and the maximum of each channel over some rows.
	Pool(sum, most []float32, src Matrix, rows int)
	// Add adds so many channels of each row of src to dst.
	Add(dst, src Matrix, rows, channels int)
}

// Sets lists those that this processor can run, the fastest first and [Plain] last.
func Sets() []Set { return append(vectorSets(), Plain{}) }
