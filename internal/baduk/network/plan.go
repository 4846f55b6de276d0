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
	// eightBit is the kernels again if the convolutions are quantized, and otherwise nil.
	eightBit kernel.EightBit
	tiling   *kernel.Tiling
	widest   int // layer
	nesting  int // stacks of blocks within one another

	// stamps has, for each plane, what a point with that feature adds to the points
	// of the window around it.
	stamps      [model.Planes][]float32
	window      int
	fromGlobals kernel.Weights
	blocks      []block
	tip         norm

	policy                  block
	logits                  norm
	pass                    []dense
	value, ownership        layer
	summary, outcome, score dense

	// These serve only while the plan is made.
	shares          kernel.Matrix
	windows, panels []float32
}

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

// dense is a layer that has one row for each position.
type dense struct {
	weights kernel.Weights
	norm    norm
}

type block struct {
	pre, mid    norm
	first, last conv
	inner       []block
	// In a pooling block, first also has the pooled channels, after the others, and
	// split is their norm, which leaves the others alone.
	split  norm
	toBias *kernel.Weights
}

func newPlan(m *model.Model, kernels kernel.Set, tiling *kernel.Tiling) *plan {
	p := &plan{kernels: kernels, tiling: tiling, window: m.FromPlanes.Size, shares: sharesOf(tiling)}
	p.eightBit, _ = kernels.(kernel.EightBit)
	p.stamp(m.FromPlanes)
	p.fromGlobals = p.matrix(m.FromGlobals)
	p.blocks = p.stack(m.Blocks, 1)
	p.tip = newNorm(m.Tip)

	// The last layer of each head is small, and stays in floats.
	p.policy = p.firstHalf(m.Policy)
	p.policy.last = p.layOut(nil, m.Policy.Last)
	p.logits = unchanged(kernel.Step)
	for i, d := range m.Pass {
		if i == 0 {
			d.Conv = afterPooling(d.Conv)
		}
		p.pass = append(p.pass, p.dense(d))
	}
	p.value = layer{p.conv(m.Value), newNorm(m.ValueNorm)}
	p.ownership = layer{p.layOut(nil, m.Ownership), unchanged(kernel.Step)}
	p.summary = p.dense(model.Dense{Conv: afterPooling(m.Summary.Conv), Norm: m.Summary.Norm})
	p.outcome = p.dense(m.Outcome)
	p.score = p.dense(m.Score)
	p.windows, p.panels = nil, nil
	return p
}

func (p *plan) dense(d model.Dense) dense { return dense{p.matrix(d.Conv), newNorm(d.Norm)} }

func (p *plan) stack(blocks []model.Block, depth int) (stack []block) {
	for _, from := range blocks {
		b := p.firstHalf(from)
		b.inner = p.stack(from.Inner, depth+1)
		b.last = p.conv(from.Last)
		stack = append(stack, b)
		p.nesting = max(p.nesting, depth)
	}
	return stack
}

// firstHalf lays out all of a block but its inner blocks and its last convolution.
func (p *plan) firstHalf(from model.Block) block {
	b := block{pre: newNorm(from.Pre), mid: newNorm(from.Mid)}
	if from.Pool == nil {
		b.first = p.conv(from.First)
		return b
	}
	b.first = p.conv(from.First, from.Pool.Conv)
	b.toBias = new(p.matrix(afterPooling(from.Pool.ToBias)))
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

func copyWeights(to, from []float32) {
	for i, w := range from {
		to[i] = flushed(w)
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
