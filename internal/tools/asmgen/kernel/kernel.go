// Package kernel is what the generators of internal/baduk/network/kernel for amd64 and arm64 share:
// the signatures and layouts that it expects of its routines, and the formulas of Winograd's transforms.
package kernel

import "fmt"

// The layout of quantized rows and panels, and the sizes of blocks, as in that package.
const (
	WordBytes    = 4
	HeaderRows   = 2
	ChannelStep  = 32
	MaxBlockRows = 6
)

// The signatures of the routines, as in its simd.go.
const (
	Multiply        = "func(c, a, panel *float32, cStride, aStride, depth, blocks int, add bool)"
	MultiplyInt8    = "func(c *float32, a *byte, panel *uint32, cStride, aStride, depth, blocks int, add bool)"
	Quantize        = "func(dst *byte, src *float32, dstStride, srcStride, rows, channels int, limits [4]float32)"
	InputTransform  = "func(v, src *float32, offsets *int32, stride, channels int)"
	OutputTransform = "func(dst, residual, m, scale, bias, floor *float32, offsets *int32, stride, channels int)"
	Normalize       = "func(dst, src, scale, bias, floor *float32, dstStride, srcStride, rows, channels int)"
	Activate        = "func(m *float32, constants [12]float32, stride, rows, channels int)"
	Pool            = "func(sums, maxima, src *float32, stride, rows, channels int)"
	Elementwise     = "func(dst, src *float32, dstStride, srcStride, rows, channels int)"
	Exponentiate    = "func(panel, sums *float32, constants [12]float32, rows int)"
)

// OutputTransformName names the output transform that adds to a residual stream, or the one that does not.
func OutputTransformName(t Tiling, withResidual bool) string {
	if withResidual {
		return fmt.Sprint("residualTransform", t.Side)
	}
	return fmt.Sprint("outputTransform", t.Side)
}

// The elements of Quantize's limits.
const (
	InverseLimit = iota
	InverseMaxL2Norm
	MinScale
	ZeroPoint
)

// The elements of the constants of Activate and Exponentiate.
const (
	minExponent = iota
	MaxExponent
	log2E
	// The activation is x*n/(n+B), where n = e*(A*e+B) and e = exp(x).
	ActivationA
	ActivationB
	firstTerm
	constantCount = 12
)

// ExpConstants is what an exponential needs of those, in vectors.
type ExpConstants[V any] struct {
	MinExponent, Log2E V
	// Series is the Taylor series of 2^x, from its highest term.
	Series []V
}

// LoadExpConstants loads them, given what broadcasts one element of the parameter.
func LoadExpConstants[V any](load func(i int) V) ExpConstants[V] {
	c := ExpConstants[V]{MinExponent: load(minExponent), Log2E: load(log2E)}
	for i := firstTerm; i < constantCount; i++ {
		c.Series = append(c.Series, load(i))
	}
	return c
}
