package network

import (
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// plan is a model packed for a set of kernels and a Winograd tiling, with its channels
// padded. Its layers are those of [model.Model].
type plan struct {
	kernels kernel.Set
	// int8Kernels is the kernels again if the convolutions are quantized, and otherwise nil.
	int8Kernels kernel.Int8Set
	tiling      *kernel.Tiling
	maxChannels int // of any layer
	maxNesting  int // 1 if no block has inner blocks

	// initialFilters has, for each plane, what a point with that feature adds to the square of
	// initialSize around it.
	initialFilters [model.Planes][]float32
	initialSize    int
	initialMatMul  kernel.Weights
	blocks         []block
	tipNorm        norm

	policyHead block
	logitNorm  norm // the identity
	passLayers []dense

	value, ownership            convLayer
	valueHidden, outcome, score dense
}

// norm is a batch normalization and its activation.
type norm struct {
	kernel.Norm
	// activation is nil for a ReLU and for none. It applies to the channels from firstActivated on.
	activation     *kernel.Activation
	firstActivated int
}

// convLayer is a convolution with the norm that follows it.
type convLayer struct {
	conv conv
	norm norm
}

// dense is a fully connected layer, whose norm is its bias and activation.
type dense struct {
	weights kernel.Weights
	norm    norm
}

// block is a residual block, as in [model.Block].
type block struct {
	preNorm, midNorm     norm
	firstConv, finalConv conv
	inner                []block
	// In a global pooling block, firstConv has the regular channels and then the pooled ones.
	// poolNorm is the norm of the pooled ones, and the identity for the others.
	poolNorm   norm
	poolToBias *kernel.Weights
}

func newPlan(m *model.Model, kernels kernel.Set, tiling *kernel.Tiling) *plan {
	p := newPacker(&plan{kernels: kernels, tiling: tiling})
	p.int8Kernels, _ = kernels.(kernel.Int8Set)

	p.initialFilters = flipFilters(m.InitialConv)
	p.initialSize = m.InitialConv.Size
	p.initialMatMul = p.packMatrix(m.InitialMatMul)
	p.blocks = p.packBlocks(m.Blocks, 1)
	p.tipNorm = newNorm(m.TipNorm)

	// The last convolution of each head is small, and stays in floats.
	p.policyHead = p.packFirstHalf(m.PolicyHead)
	p.policyHead.finalConv = p.packFloats(m.PolicyHead.FinalConv)
	p.logitNorm = identityNorm(kernel.ChannelStep)
	for i, layer := range m.PassLayers {
		if i == 0 {
			layer.Conv = padPooledInputs(layer.Conv)
		}
		p.passLayers = append(p.passLayers, p.packDense(layer))
	}

	p.value = convLayer{conv: p.packConv(m.ValueConv), norm: newNorm(m.ValueNorm)}
	p.ownership = convLayer{conv: p.packFloats(m.OwnershipConv), norm: identityNorm(kernel.ChannelStep)}
	p.valueHidden = p.packDense(model.Dense{Conv: padPooledInputs(m.ValueHidden.Conv), Norm: m.ValueHidden.Norm})
	p.outcome = p.packDense(m.Outcome)
	p.score = p.packDense(m.Score)
	return p.plan
}

func (p *packer) packDense(d model.Dense) dense {
	return dense{weights: p.packMatrix(d.Conv), norm: newNorm(d.Norm)}
}

func (p *packer) packBlocks(blocks []model.Block, depth int) (packed []block) {
	for _, from := range blocks {
		b := p.packFirstHalf(from)
		b.inner = p.packBlocks(from.Inner, depth+1)
		b.finalConv = p.packConv(from.FinalConv)
		packed = append(packed, b)
		p.maxNesting = max(p.maxNesting, depth)
	}
	return packed
}

// packFirstHalf packs all of a block but its inner blocks and its final convolution.
func (p *packer) packFirstHalf(from model.Block) block {
	b := block{preNorm: newNorm(from.PreNorm), midNorm: newNorm(from.MidNorm)}
	pool := from.GlobalPool
	if pool == nil {
		b.firstConv = p.packConv(from.FirstConv)
		return b
	}

	b.firstConv = p.packConv(from.FirstConv, pool.Conv)
	b.poolToBias = new(p.packMatrix(padPooledInputs(pool.ToBias)))
	regular := identityNorm(len(b.midNorm.Scale))
	pooled := newNorm(pool.Norm)
	b.poolNorm = norm{
		Norm: kernel.Norm{
			Scale: slices.Concat(regular.Scale, pooled.Scale),
			Bias:  slices.Concat(regular.Bias, pooled.Bias),
			Floor: slices.Concat(regular.Floor, pooled.Floor),
		},
		activation:     pooled.activation,
		firstActivated: len(regular.Scale),
	}
	return b
}

// flipFilters turns a convolution from a gather into a scatter: for each input plane,
// it returns what a 1 there adds to each point around it.
func flipFilters(c model.Conv) (filters [model.Planes][]float32) {
	channels := kernel.Padded(c.Out)
	points := c.Size * c.Size
	for plane := range filters {
		filters[plane] = make([]float32, points*channels)
		for i := range points {
			copyWeights(filters[plane][(points-1-i)*channels:], c.Weights[(i*c.In+plane)*c.Out:][:c.Out])
		}
	}
	return filters
}

func copyWeights(dst, src []float32) {
	for i, w := range src {
		dst[i] = flushToZero(w)
	}
}

// padPooledInputs pads each third of a matrix's inputs, as the results of global pooling are padded.
func padPooledInputs(c model.Conv) model.Conv {
	third := c.In / 3 * c.Out
	padded := kernel.Padded(c.In / 3)
	weights := make([]float32, 3*padded*c.Out)
	for i := range 3 {
		copy(weights[i*padded*c.Out:], c.Weights[i*third:][:third])
	}
	return model.Conv{Size: 1, In: 3 * padded, Out: c.Out, Weights: weights}
}

func newNorm(from model.Norm) norm {
	n := identityNorm(kernel.Padded(len(from.Scale)))
	clear(n.Scale) // the padding stays 0
	copyWeights(n.Scale, from.Scale)
	copyWeights(n.Bias, from.Bias)
	switch from.Activation {
	case model.ReLU:
		clear(n.Floor)
	case model.Mish:
		n.activation = &kernel.Mish
	case model.SiLU:
		n.activation = &kernel.SiLU
	}
	return n
}

func identityNorm(channels int) norm {
	return norm{Norm: kernel.Norm{
		Scale: slices.Repeat([]float32{1}, channels),
		Bias:  make([]float32, channels),
		Floor: slices.Repeat([]float32{-math.MaxFloat32}, channels),
	}}
}
