package network

import (
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// conv is a convolution laid out for a set of kernels: one matrix for a window of 1x1, or
// one for each slot of the tiling. Its matrices are either of floats or of bytes.
type conv struct {
	in, out, slots int
	floats         []kernel.Weights
	bytes          []kernel.ByteWeights
	// residual is what rounding took from the weights of a 1x1 convolution that narrows,
	// as those that read the trunk do. The others need no correction.
	residual kernel.Weights
}

// taps is the points of a 3x3 window, rounded up to a depth that kernels can multiply by.
const taps = 16

// matrix lays out a layer that has one row for each position, which is too small to quantize.
func (p *plan) matrix(c model.Conv) kernel.Weights { return p.layOut(nil, c).floats[0] }

// conv lays out convolutions that share their input, side by side.
func (p *plan) conv(parts ...model.Conv) conv {
	if p.eightBit == nil || parts[0].In > kernel.WidestBytes {
		return p.layOut(nil, parts...)
	}
	c := p.layOut(p.eightBit, parts...)
	if c.slots == 1 && c.in > c.out {
		c.residual = p.layOut(nil, parts...).floats[0]
		c.bytes[0].SubtractFrom(p.eightBit, c.residual)
	}
	return c
}

// layOut quantizes the weights unless eightBit is nil. It goes a panel at a time.
func (p *plan) layOut(eightBit kernel.EightBit, parts ...model.Conv) conv {
	c := conv{in: kernel.Padded(parts[0].In), slots: 1}
	for _, part := range parts {
		c.out += kernel.Padded(part.Out)
	}
	if parts[0].Size > 1 {
		c.slots = p.tiling.Slots()
	}
	p.widest = max(p.widest, c.in, c.out)
	width := p.kernels.Panel()
	size := width * c.in

	// One piece of memory, in the order of use, lets a kernel fetch ahead.
	var setPanel func(column int, part model.Conv, first int)
	if eightBit == nil {
		all := kernel.Matrix{Data: make([]float32, c.slots*c.in*c.out), Stride: c.in * c.out}
		for slot := range c.slots {
			c.floats = append(c.floats, kernel.Weights{In: c.in, Out: c.out, Data: all.Row(slot, all.Stride)})
		}
		setPanel = func(column int, part model.Conv, first int) {
			p.transformPanel(all.From(0, column*c.in), part, first, width, 1)
		}
	} else {
		w := kernel.ByteWeights{In: c.in, Out: c.out}
		all := make([]uint32, c.slots*w.Words())
		for slot := range c.slots {
			w.Data = all[slot*w.Words():][:w.Words()]
			c.bytes = append(c.bytes, w)
		}
		room := kernel.Bytes{Data: make([]byte, width*kernel.RowBytes(c.in)), Stride: kernel.RowBytes(c.in)}
		panels := kernel.Matrix{Data: grown(&p.panels, c.slots*size), Stride: size}
		setPanel = func(column int, part model.Conv, first int) {
			p.transformPanel(panels, part, first, 1, c.in)
			for slot, w := range c.bytes {
				w.SetPanel(eightBit, column, kernel.Matrix{Data: panels.Row(slot, size), Stride: c.in}, room)
			}
		}
	}
	column := 0
	for _, part := range parts {
		for first := 0; first < kernel.Padded(part.Out); first += width {
			setPanel(column, part, first)
			column += width
		}
	}
	return c
}

// transformPanel writes the weights of one panel's outputs, from the first, into a row of
// dst for each slot. In a row, inputs are inStep apart and outputs outStep.
func (p *plan) transformPanel(dst kernel.Matrix, c model.Conv, first, inStep, outStep int) {
	width := p.kernels.Panel()
	size, outputs := width*kernel.Padded(c.In), min(width, c.Out-first)
	if c.Size == 1 {
		row := dst.Row(0, size)
		clear(row)
		for in := range c.In {
			for out := range outputs {
				row[in*inStep+out*outStep] = flushed(c.Weights[in*c.Out+first+out])
			}
		}
		return
	}

	// Winograd's filter transform is a product too: the slots' shares times the taps.
	window := kernel.Weights{In: taps, Out: size, Data: grown(&p.windows, taps*size)}
	clear(window.Data)
	for in := range c.In {
		for out := range outputs {
			at := in*inStep + out*outStep
			column := window.Data[at/width*taps*width+at%width:]
			for tap := range 9 {
				column[tap*width] = flushed(c.Weights[(tap*c.In+in)*c.Out+first+out])
			}
		}
	}
	p.kernels.Multiply(dst, p.shares, p.tiling.Slots(), window, false)
}

// sharesOf returns a tiling's filter transform, with a row for each slot.
func sharesOf(t *kernel.Tiling) kernel.Matrix {
	shares := kernel.Matrix{Data: make([]float32, t.Slots()*taps), Stride: taps}
	for slot := range t.Slots() {
		for tap := range 9 {
			shares.Row(slot, taps)[tap] = t.Share(slot, tap/3, tap%3)
		}
	}
	return shares
}

// grown returns n numbers of a buffer, which it enlarges if need be.
func grown(buffer *[]float32, n int) []float32 {
	if len(*buffer) < n {
		*buffer = make([]float32, n)
	}
	return (*buffer)[:n]
}

// flushed drops a weight that training has worn away to nothing. It would make denormal
// numbers, on which some processors are a hundred times slower.
func flushed(w float32) float32 {
	const negligible = 1e-15
	if w*w < negligible*negligible {
		return 0
	}
	return w
}
