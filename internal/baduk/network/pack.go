package network

import (
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// conv is a convolution packed for a set of kernels: one matrix if it is 1x1, and if it is 3x3 one
// for each element of a Winograd tile. Its matrices are either floats or int8s.
type conv struct {
	in, out  int // channels, padded
	elements int
	floats   []kernel.Weights
	int8s    []kernel.Int8Weights
	// quantizationError is the weights less the quantized weights, for a 1x1 convolution that
	// narrows, as those that read the trunk do. The others need no bias correction.
	quantizationError kernel.Weights
}

const (
	taps       = 9  // the weights of a 3x3 filter
	paddedTaps = 16 // a depth that kernels can multiply by
)

// packer packs weights for a plan's kernels and tiling.
type packer struct {
	*plan
	// filterTransform has a row for each element of G g G^T, and a column for each tap of g.
	filterTransform kernel.Matrix
	// These are reused from one panel to the next.
	filterBuffer, panelBuffer []float32
}

func newPacker(p *plan) *packer {
	elements := p.tiling.Elements()
	transform := kernel.Matrix{Data: make([]float32, elements*paddedTaps), Stride: paddedTaps}
	for element := range elements {
		for tap := range taps {
			transform.Row(element, taps)[tap] = p.tiling.FilterCoefficient(element, tap/3, tap%3)
		}
	}
	return &packer{plan: p, filterTransform: transform}
}

// packMatrix packs a dense layer, which is too small to be worth quantizing.
func (p *packer) packMatrix(c model.Conv) kernel.Weights { return p.packFloats(c).floats[0] }

// packConv packs convolutions that share their input, side by side, in int8 if the kernels allow.
func (p *packer) packConv(parts ...model.Conv) conv {
	if p.int8Kernels == nil || parts[0].In > kernel.MaxInt8Channels {
		return p.packFloats(parts...)
	}
	c := p.packInt8s(parts...)
	if c.elements == 1 && c.in > c.out {
		c.quantizationError = p.packFloats(parts...).floats[0]
		c.int8s[0].SubtractFrom(p.int8Kernels, c.quantizationError)
	}
	return c
}

// newConv returns a convolution's shape, without weights.
func (p *packer) newConv(parts []model.Conv) conv {
	c := conv{in: kernel.Padded(parts[0].In), elements: 1}
	for _, part := range parts {
		c.out += kernel.Padded(part.Out)
	}
	if parts[0].Size > 1 {
		c.elements = p.tiling.Elements()
	}
	p.maxChannels = max(p.maxChannels, c.in, c.out)
	return c
}

// packFloats puts all the matrices in one allocation, in the order of use, so that a kernel can prefetch.
func (p *packer) packFloats(parts ...model.Conv) conv {
	c := p.newConv(parts)
	all := kernel.Matrix{Data: make([]float32, c.elements*c.in*c.out), Stride: c.in * c.out}
	for element := range c.elements {
		c.floats = append(c.floats, kernel.Weights{In: c.in, Out: c.out, Data: all.Row(element, all.Stride)})
	}

	p.eachPanel(parts, func(column int, part model.Conv, firstOutput int) {
		p.writePanel(all.From(0, column*c.in), part, firstOutput, p.kernels.PanelWidth(), 1)
	})
	return c
}

// packInt8s is packFloats with quantization. It holds only one panel in floats at a time.
func (p *packer) packInt8s(parts ...model.Conv) conv {
	c := p.newConv(parts)
	words := kernel.Int8Weights{In: c.in, Out: c.out}.Words()
	all := make([]uint32, c.elements*words)
	for element := range c.elements {
		c.int8s = append(c.int8s, kernel.Int8Weights{In: c.in, Out: c.out, Data: all[element*words:][:words]})
	}

	width := p.kernels.PanelWidth()
	panelSize := width * c.in
	panels := kernel.Matrix{Data: resized(&p.panelBuffer, c.elements*panelSize), Stride: panelSize}
	scratch := kernel.NewInt8Matrix(width, c.in)
	p.eachPanel(parts, func(column int, part model.Conv, firstOutput int) {
		p.writePanel(panels, part, firstOutput, 1, c.in)
		for element, weights := range c.int8s {
			byOutput := kernel.Matrix{Data: panels.Row(element, panelSize), Stride: c.in}
			weights.SetPanel(p.int8Kernels, column, byOutput, scratch)
		}
	})
	return c
}

// eachPanel gives the first column of each panel, and which output of which part that is.
func (p *packer) eachPanel(parts []model.Conv, visit func(column int, part model.Conv, firstOutput int)) {
	width := p.kernels.PanelWidth()
	column := 0
	for _, part := range parts {
		for firstOutput := 0; firstOutput < kernel.Padded(part.Out); firstOutput += width {
			visit(column, part, firstOutput)
			column += width
		}
	}
}

// writePanel writes the weights of one panel's outputs into a row of dst for each element.
// In a row, inputs are inStride apart and outputs outStride.
func (p *packer) writePanel(dst kernel.Matrix, c model.Conv, firstOutput, inStride, outStride int) {
	width := p.kernels.PanelWidth()
	size := width * kernel.Padded(c.In)
	outputs := min(width, c.Out-firstOutput)
	if c.Size == 1 {
		row := dst.Row(0, size)
		clear(row)
		for in := range c.In {
			for out := range outputs {
				row[in*inStride+out*outStride] = flushToZero(c.Weights[in*c.Out+firstOutput+out])
			}
		}
		return
	}

	// Winograd's filter transform is a matrix product too, with a column of taps for each filter.
	filters := kernel.Weights{In: paddedTaps, Out: size, Data: resized(&p.filterBuffer, paddedTaps*size)}
	clear(filters.Data)
	for in := range c.In {
		for out := range outputs {
			at := in*inStride + out*outStride
			column := filters.Data[at/width*paddedTaps*width+at%width:]
			for tap := range taps {
				column[tap*width] = flushToZero(c.Weights[(tap*c.In+in)*c.Out+firstOutput+out])
			}
		}
	}
	p.kernels.Multiply(dst, p.filterTransform, p.tiling.Elements(), filters, false)
}

// resized returns n numbers of a buffer, which it enlarges if need be.
func resized(buffer *[]float32, n int) []float32 {
	if len(*buffer) < n {
		*buffer = make([]float32, n)
	}
	return (*buffer)[:n]
}

// flushToZero drops a weight that has decayed to nothing. It would make denormal
// numbers, on which some processors are a hundred times slower.
func flushToZero(w float32) float32 {
	const negligible = 1e-15
	if w*w < negligible*negligible {
		return 0
	}
	return w
}
