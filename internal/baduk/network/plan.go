package network

import (
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// plan is a model laid out for a set of kernels and a tiling, with its channels
// padded. Its fields are those of [model.Model].
type plan struct {
	kernels kernel.Set
	tiling  *kernel.Tiling
	widest  int // layer
	nesting int // stacks of blocks within one another

	// stamps has, for each plane, what a point with that feature adds to the points
	// of the window around it.
	stamps      [model.Planes][]float32
	window      int
	fromGlobals kernel.Weights
	blocks      []block
	tip         norm

	policy                  block
	logits                  norm
	pass                    []layer
	value, ownership        layer
	summary, outcome, score layer
}

// conv is one matrix for a window of 1x1, or one for each slot of the tiling.
type conv []kernel.Weights

type norm struct {
	kernel.Norm
	// curve, unless it is nil, follows for the channels from bent on.
	curve *kernel.Curve
	bent  int
}

// layer is a convolution with the norm that is applied as it is written.
type layer struct {
	conv conv
	norm norm
}

type block struct {
	pre, mid    norm
	first, last conv
	inner       []block
	// In a pooling block, first also has the pooled channels, after the others, and
	// split is their norm, which leaves the others alone.
	split  norm
	toBias conv
}

func newPlan(m *model.Model, kernels kernel.Set, tiling *kernel.Tiling) *plan {
	p := &plan{kernels: kernels, tiling: tiling, window: m.FromPlanes.Size}
	p.stamp(m.FromPlanes)
	p.fromGlobals, p.blocks, p.tip = p.conv(m.FromGlobals)[0], p.stack(m.Blocks, 1), newNorm(m.Tip)
	p.policy, p.logits = p.block(m.Policy, 1), unchanged(kernel.Step)
	for i, d := range m.Pass {
		if i == 0 {
			d.Conv = afterPooling(d.Conv)
		}
		p.pass = append(p.pass, p.layer(d.Conv, d.Norm))
	}
	p.value, p.ownership = p.layer(m.Value, m.ValueNorm), layer{p.conv(m.Ownership), unchanged(kernel.Step)}
	p.summary = p.layer(afterPooling(m.Summary.Conv), m.Summary.Norm)
	p.outcome, p.score = p.layer(m.Outcome.Conv, m.Outcome.Norm), p.layer(m.Score.Conv, m.Score.Norm)
	return p
}

func (p *plan) layer(c model.Conv, n model.Norm) layer { return layer{p.conv(c), newNorm(n)} }

func (p *plan) stack(blocks []model.Block, depth int) (stack []block) {
	for _, b := range blocks {
		stack, p.nesting = append(stack, p.block(b, depth)), max(p.nesting, depth)
	}
	return stack
}

func (p *plan) block(from model.Block, depth int) block {
	b := block{pre: newNorm(from.Pre), mid: newNorm(from.Mid), last: p.conv(from.Last), inner: p.stack(from.Inner, depth+1)}
	if from.Pool == nil {
		b.first = p.conv(from.First)
		return b
	}
	b.first, b.toBias = p.conv(from.First, from.Pool.Conv), p.conv(afterPooling(from.Pool.ToBias))
	left, right := unchanged(len(b.mid.Scale)), newNorm(from.Pool.Norm)
	b.split = norm{curve: right.curve, bent: len(left.Scale), Norm: kernel.Norm{
		Scale: slices.Concat(left.Scale, right.Scale), Bias: slices.Concat(left.Bias, right.Bias), Floor: slices.Concat(left.Floor, right.Floor),
	}}
	return b
}

// stamp turns the first convolution around. Its inputs are bits, and few are set, so
// it is quicker to add up what each contributes.
func (p *plan) stamp(c model.Conv) {
	width, points := kernel.Padded(c.Out), c.Size*c.Size
	for plane := range p.stamps {
		p.stamps[plane] = make([]float32, points*width)
		for i := range points {
			copyWeights(p.stamps[plane][(points-1-i)*width:], c.Weights[(i*c.In+plane)*c.Out:][:c.Out])
		}
	}
}

// conv lays out convolutions that share their input, side by side.
func (p *plan) conv(parts ...model.Conv) conv {
	in, out, slots := kernel.Padded(parts[0].In), 0, 1
	for _, part := range parts {
		out += kernel.Padded(part.Out)
	}
	if parts[0].Size > 1 {
		slots = p.tiling.Slots()
	}
	p.widest = max(p.widest, in, out)
	// One piece of memory, in the order of use, lets a kernel fetch ahead.
	c, all, panel := make(conv, slots), make([]float32, slots*in*out), p.kernels.Panel()
	for slot := range c {
		c[slot] = kernel.Weights{In: in, Out: out, Data: all[slot*in*out:][:in*out]}
	}
	left := 0
	for _, part := range parts {
		row := make([]float32, kernel.Padded(part.Out))
		for i := range part.In {
			for slot, w := range c {
				p.weigh(row, part, slot, i)
				for o := 0; o < len(row); o += panel {
					copyWeights(w.Data[w.Index(p.kernels, i, left+o):], row[o:o+panel])
				}
			}
		}
		left += len(row)
	}
	return c
}

// weigh finds a slot's weights for one input.
func (p *plan) weigh(row []float32, c model.Conv, slot, in int) {
	if c.Size == 1 {
		copy(row, c.Weights[in*c.Out:][:c.Out])
		return
	}
	clear(row)
	for i := range 9 {
		if share := p.tiling.Share(slot, i/3, i%3); share != 0 {
			for o, w := range c.Weights[(i*c.In+in)*c.Out:][:c.Out] {
				row[o] += share * w
			}
		}
	}
}

// copyWeights leaves out those that training has worn away to nothing. They would
// make denormal numbers, on which some processors are a hundred times slower.
func copyWeights(to, from []float32) {
	const negligible = 1e-15
	for i, w := range from {
		if w*w > negligible*negligible {
			to[i] = w
		}
	}
}

// afterPooling pads each third of a matrix's inputs, as the pooled numbers are.
func afterPooling(c model.Conv) model.Conv {
	third, padded := c.In/3*c.Out, kernel.Padded(c.In/3)
	weights := make([]float32, 3*padded*c.Out)
	for i := range 3 {
		copy(weights[i*padded*c.Out:], c.Weights[i*third:][:third])
	}
	return model.Conv{Size: 1, In: 3 * padded, Out: c.Out, Weights: weights}
}

func newNorm(from model.Norm) norm {
	n := unchanged(kernel.Padded(len(from.Scale)))
	clear(n.Scale)
	copyWeights(n.Scale, from.Scale)
	copyWeights(n.Bias, from.Bias)
	switch from.Activation {
	case model.ReLU:
		clear(n.Floor)
	case model.Mish:
		n.curve = &kernel.Mish
	case model.SiLU:
		n.curve = &kernel.SiLU
	}
	return n
}

func unchanged(width int) norm {
	return norm{Norm: kernel.Norm{
		Scale: slices.Repeat([]float32{1}, width), Bias: make([]float32, width), Floor: slices.Repeat([]float32{-math.MaxFloat32}, width),
	}}
}
