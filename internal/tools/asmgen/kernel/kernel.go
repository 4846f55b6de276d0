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
	Add             = "func(dst, src *float32, dstStride, srcStride, rows, channels int)"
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

// ActivationConstants is Activate's constants, in vectors.
type ActivationConstants[V any] struct {
	MinExponent, MaxExponent, Log2E V
	// The activation is x*n/(n+B), where n = e*(A*e+B) and e = exp(x).
	A, B V
	// Series is the Taylor series of 2^x, from its highest term.
	Series []V
}

// LoadActivationConstants loads them, given what broadcasts one element of the parameter.
func LoadActivationConstants[V any](load func(i int) V) ActivationConstants[V] {
	var all [12]V
	for i := range all {
		all[i] = load(i)
	}
	return ActivationConstants[V]{
		MinExponent: all[0],
		MaxExponent: all[1],
		Log2E:       all[2],
		A:           all[3],
		B:           all[4],
		Series:      all[5:],
	}
}
