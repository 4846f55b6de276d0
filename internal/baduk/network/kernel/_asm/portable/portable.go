// Package portable is what the generators for amd64 and arm64 share: the signatures and
// layouts that package kernel expects of its routines, and the formulas of Winograd's transforms.
package portable

// The layout of quantized rows and panels, and the sizes of blocks, as in package kernel.
const (
	Word       = 4
	HeaderRows = 2
	Step       = 32
	Tallest    = 6
)

// The signatures of the routines, as in the tables of vector.go.
const (
	Multiply      = "func(c, a, panel *float32, cStride, aStride, depth, blocks int, add bool)"
	MultiplyBytes = "func(c *float32, a *byte, panel *uint32, cStride, aStride, depth, blocks int, add bool)"
	Quantize      = "func(dst *byte, src *float32, dstStride, srcStride, rows, channels int, limits [4]float32)"
	Enter         = "func(v, src *float32, places *int32, stride, channels int)"
	Leave         = "func(dst, stream, m, scale, bias, floor *float32, places *int32, stride, channels int)"
	Normalize     = "func(dst, src, scale, bias, floor *float32, dstStride, srcStride, rows, channels int)"
	Bend          = "func(m *float32, constants [12]float32, stride, rows, channels int)"
	Pool          = "func(sum, most, src *float32, stride, rows, channels int)"
	Add           = "func(dst, src *float32, dstStride, srcStride, rows, channels int)"
)
