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
	metadataLayers []dense
	blocks         []block
	// tipNorm is fused into the last block. Where the trunk ends in tipRMS and then rmsNorm, it is the identity.
	tipNorm, rmsNorm norm
	tipRMS           *model.RMS
	maxHeadWidth     int // channels of an attention head's keys or values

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
	// In some blocks firstConv has several convolutions side by side: the regular and the pooled channels;
	// the queries, keys and values; or the gate and what it multiplies. Then firstNorm is the norm of
	// the last, and the identity for the others.
	firstNorm  norm
	poolToBias *kernel.Weights

	rms       *model.RMS // in both halves of a transformer layer
	attention *attention
}

func newPlan(m *model.Model, kernels kernel.Set, tiling *kernel.Tiling) *plan {
	p := newPacker(&plan{kernels: kernels, tiling: tiling})
	p.int8Kernels, _ = kernels.(kernel.Int8Set)

	p.initialFilters = flipFilters(m.InitialConv)
	p.initialSize = m.InitialConv.Size
	p.initialMatMul = p.packMatrix(m.InitialMatMul)
	for _, layer := range m.MetadataEncoder {
		p.metadataLayers = append(p.metadataLayers, p.packDense(layer))
	}
	p.blocks = p.packBlocks(m.Blocks, 1)
	p.tipNorm = newNorm(m.TipNorm)
	if m.TipRMS != nil {
		p.tipRMS = m.TipRMS
		p.rmsNorm = p.tipNorm
		p.tipNorm = identityNorm(p.initialMatMul.Out)
	}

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
	b := block{rms: from.RMS, preNorm: newNorm(from.PreNorm), midNorm: newNorm(from.MidNorm)}
	switch {
	case from.GlobalPool != nil:
		pool := from.GlobalPool
		b.firstConv = p.packConv(from.FirstConv, pool.Conv)
		b.firstNorm = normOfLast(newNorm(pool.Norm), b.firstConv.out)
		b.poolToBias = new(p.packMatrix(padPooledInputs(pool.ToBias)))
	case from.Attention != nil:
		a := from.Attention
		b.firstConv = p.packConv(from.FirstConv, a.Key, a.Value)
		b.firstNorm = identityNorm(b.firstConv.out)
		b.attention = newAttention(a)
		p.maxHeadWidth = max(p.maxHeadWidth, a.KeyWidth, a.ValueWidth)
	case from.Gate != nil:
		b.firstConv = p.packConv(*from.Gate, from.FirstConv)
		b.firstNorm = normOfLast(b.midNorm, b.firstConv.out)
	default:
		b.firstConv = p.packConv(from.FirstConv)
	}
	return b
}

// normOfLast widens a norm to so many channels, with the identity before it.
func normOfLast(last norm, channels int) norm {
	before := identityNorm(channels - len(last.Scale))
	return norm{
		Norm: kernel.Norm{
			Scale: slices.Concat(before.Scale, last.Scale),
			Bias:  slices.Concat(before.Bias, last.Bias),
			Floor: slices.Concat(before.Floor, last.Floor),
		},
		activation:     last.activation,
		firstActivated: len(before.Scale),
	}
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
