package model

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// anyChannels stands for a number of channels that a layer is free to choose.
const anyChannels = 0

func (s *scanner) model() *Model {
	m := &Model{
		ScoreMeanScale: 20, ScoreStdevScale: 20, LeadScale: 20,
		VarianceTimeScale: 40, ValueErrorScale: 0.25, ScoreErrorScale: 30,
	}
	hasMetadata := s.header(m)

	s.layerName()
	blocks := s.count("blocks", maxBlocks)
	width := s.count("channels", maxChannels)
	for range 4 {
		s.integer() // the widths within blocks, which each layer repeats
	}
	endsInRMS := false
	if s.version >= 15 {
		endsInRMS = s.option()
		s.reserved(5)
	}
	m.InitialConv = s.anyConv(Planes, width)
	m.InitialMatMul = s.matrix(Globals, width)
	if hasMetadata {
		m.MetadataEncoder = s.metadataEncoder(width)
	}
	m.Blocks = s.blocks(blocks, width, 1)
	if endsInRMS {
		m.TipRMS, m.TipNorm = s.tipRMSNorm(width)
	} else {
		m.TipNorm = s.norm(width)
	}

	s.policyHead(m, width)
	s.valueHead(m, width)
	return m
}

func (s *scanner) header(m *Model) (hasMetadata bool) {
	if _, err := s.in.Peek(1); err != nil {
		s.fail("%w", readError(err, s.layer))
		return false
	}
	m.Name = strings.TrimPrefix(string(s.word()), "\ufeff")
	version, err := strconv.Atoi(string(s.word()))
	switch {
	case err != nil || version < 0 || strings.ContainsFunc(m.Name, isUnprintable):
		s.err = errors.New("this is not a KataGo network: it does not begin with a name and a model version")
	case version < oldestVersion || version > newestVersion:
		s.unsupported("it has model version %d, and Kishi reads %d to %d", version, oldestVersion, newestVersion)
	}
	m.Version = version
	s.version = version

	s.expect("input planes", Planes)
	s.expect("global inputs", Globals)
	if version >= 13 {
		var scales [7]float32
		for i := range scales {
			scales[i] = s.float()
			if scales[i] <= 0 || scales[i] > maxScale {
				s.damaged("it scales an output by %g", scales[i])
			}
		}
		m.ScoreMeanScale = scales[1]
		m.ScoreStdevScale = scales[2]
		m.LeadScale = scales[3]
		m.VarianceTimeScale = scales[4]
		m.ValueErrorScale = scales[5]
		m.ScoreErrorScale = scales[6]
	}
	if version >= 15 {
		hasMetadata = s.option()
		m.LifeWithSuicide = s.option()
		s.reserved(6)
	}
	return hasMetadata
}

func (s *scanner) metadataEncoder(width int) (layers []Dense) {
	const hiddenLayers = 2
	s.layerName()
	s.expect("metadata inputs", MetadataInputs)
	in := MetadataInputs
	for range hiddenLayers {
		layer := s.activatedDense(in)
		layers = append(layers, layer)
		in = layer.Out
	}
	return append(layers, s.unbiasedDense(in, width))
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }

// blocks reads n residual blocks, at a depth of nesting from 1.
func (s *scanner) blocks(n, width, depth int) (blocks []Block) {
	if depth > maxNesting {
		s.unsupported("its blocks are nested over %d deep", maxNesting)
	}
	s.blockCount += n
	if s.blockCount > maxBlocks {
		s.fail("the network is too large: it has over %d blocks", maxBlocks)
	}
	for len(blocks) < n && s.err == nil {
		before := s.paddedWeights
		blocks = append(blocks, s.block(width, depth))
		// Blocks are nearly alike, so the first tells of a network far too large.
		if len(blocks) == 1 && (s.paddedWeights-before)/2 > MaxWeights/n {
			s.fail("the network is too large: its %d blocks need room for over %d million weights", n, maxMillions)
		}
	}
	return blocks
}

// The kinds of residual block.
const (
	ordinaryBlock         = "ordinary_block"
	globalPoolingBlock    = "gpool_block"
	nestedBottleneckBlock = "nested_bottleneck_block"
	attentionBlock        = "transformer_attention_block"
	feedForwardBlock      = "transformer_ffn_block"
)

func (s *scanner) block(width, depth int) Block {
	kind := string(s.word())
	switch kind {
	case ordinaryBlock, globalPoolingBlock, nestedBottleneckBlock:
		return s.convolutionalBlock(kind, width, depth)
	case attentionBlock:
		return s.attentionBlock(width)
	case feedForwardBlock:
		return s.feedForwardBlock(width)
	}
	s.unexpected([]byte(kind), "a known kind of block")
	return Block{}
}

func (s *scanner) convolutionalBlock(kind string, width, depth int) (b Block) {
	s.layerName()
	innerBlocks := 0
	if kind == nestedBottleneckBlock {
		innerBlocks = s.count("blocks", maxBlocks)
	}

	b.PreNorm = s.norm(width)
	b.FirstConv = s.conv(width, anyChannels)
	if kind == globalPoolingBlock {
		b.GlobalPool = s.globalPool(b.FirstConv)
	}
	if innerBlocks > 0 {
		b.Inner = s.blocks(innerBlocks, b.FirstConv.Out, depth+1)
	}
	b.MidNorm = s.norm(b.FirstConv.Out)
	b.FinalConv = s.conv(b.FirstConv.Out, width)
	return b
}

// globalPool reads the branch that runs beside a convolution.
func (s *scanner) globalPool(beside Conv) *GlobalPool {
	p := &GlobalPool{Conv: s.conv(beside.In, anyChannels)}
	if p.Conv.Size != beside.Size {
		s.unsupported("%s has another window than the layer beside it", s.layer)
	}
	p.Norm = s.norm(p.Conv.Out)
	p.ToBias = s.matrix(3*p.Conv.Out, beside.Out)
	return p
}

func (s *scanner) policyHead(m *Model, width int) {
	s.layerName()
	if s.version >= 17 {
		s.integer() // its outputs, which the last layers repeat
		s.reserved(3)
	}
	b := &m.PolicyHead
	b.FirstConv = s.conv(width, anyChannels)
	b.GlobalPool = s.globalPool(b.FirstConv)
	b.MidNorm = s.norm(b.FirstConv.Out)
	b.FinalConv = s.conv(b.FirstConv.Out, anyChannels)

	in := b.GlobalPool.ToBias.In
	if s.version >= 15 {
		hidden := s.activatedDense(in)
		m.PassLayers = append(m.PassLayers, hidden)
		in = hidden.Out
	}
	m.PassLayers = append(m.PassLayers, s.unbiasedDense(in, b.FinalConv.Out))
}

func (s *scanner) valueHead(m *Model, width int) {
	s.layerName()
	if s.version >= 17 {
		s.reserved(3)
	}
	m.ValueConv = s.conv(width, anyChannels)
	m.ValueNorm = s.norm(m.ValueConv.Out)
	m.ValueHidden = s.activatedDense(3 * m.ValueConv.Out)

	scores := 6
	if s.version == 8 {
		scores = 4
	}
	m.Outcome = s.dense(m.ValueHidden.Out, 3)
	m.Score = s.dense(m.ValueHidden.Out, scores)
	m.OwnershipConv = s.conv(m.ValueConv.Out, 1)
}

// channels reads how many inputs and outputs a layer has.
func (s *scanner) channels(in, out int) int {
	s.expect("inputs", in)
	if out == anyChannels {
		return s.count("channels", maxChannels)
	}
	s.expect("outputs", out)
	return out
}

// anyConv reads a convolution of any size.
func (s *scanner) anyConv(in, out int) Conv {
	s.layerName()
	rows := s.count("rows", maxFilterSize)
	columns := s.count("columns", maxFilterSize)
	out = s.channels(in, out)
	dilationY := s.integer()
	dilationX := s.integer()
	dilated := dilationY != 1 || dilationX != 1
	if dilated || rows != columns || rows%2 == 0 {
		s.unsupported("%s is dilated, or its window is not an odd square", s.layer)
	}
	return s.convWeights(rows, in, out)
}

// conv reads a convolution of 1x1 or 3x3, as all but the initial one must be.
func (s *scanner) conv(in, out int) Conv {
	c := s.anyConv(in, out)
	if c.Size > 3 {
		s.unsupported("%s has a window of %dx%[2]d", s.layer, c.Size)
	}
	return c
}

func (s *scanner) matrix(in, out int) Conv {
	s.layerName()
	out = s.channels(in, out)
	return s.convWeights(1, in, out)
}

// dense reads a matrix and its bias.
func (s *scanner) dense(in, out int) Dense {
	c := s.matrix(in, out)
	s.layerName()
	s.expect("channels", c.Out)
	return Dense{Conv: c, Norm: Norm{Scale: ones(c.Out), Bias: s.floats(c.Out)}}
}

// activatedDense reads a hidden layer: a matrix, its bias and its activation.
func (s *scanner) activatedDense(in int) Dense {
	d := s.dense(in, anyChannels)
	d.Activation = s.activation()
	return d
}

func (s *scanner) unbiasedDense(in, out int) Dense {
	c := s.matrix(in, out)
	return Dense{Conv: c, Norm: identityNorm(c.Out)}
}

func ones(n int) []float32 { return slices.Repeat([]float32{1}, n) }

func identityNorm(channels int) Norm {
	return Norm{Scale: ones(channels), Bias: make([]float32, channels)}
}

// norm reads a batch normalization, which it merges into a scale and a bias, and the
// activation after it.
func (s *scanner) norm(width int) Norm {
	s.layerName()
	s.expect("channels", width)
	epsilon := s.float()
	hasScale := s.integer() != 0
	hasBias := s.integer() != 0

	// Even the pass that only validates keeps these few, since they must merge to finite numbers.
	keep := s.keepWeights
	s.keepWeights = true
	mean := s.floats(width)
	variance := s.floats(width)
	n := identityNorm(width)
	if hasScale {
		n.Scale = s.floats(width)
	}
	if hasBias {
		n.Bias = s.floats(width)
	}
	s.keepWeights = keep

	for c := 0; c < width && s.err == nil; c++ {
		n.Scale[c] /= float32(math.Sqrt(float64(variance[c] + epsilon)))
		n.Bias[c] -= n.Scale[c] * mean[c]
		if sum := float64(n.Scale[c] + n.Bias[c]); math.IsNaN(sum) || math.IsInf(sum, 0) {
			s.damaged("channel %d has a variance of %g", c, variance[c])
		}
	}
	n.Activation = s.activation()
	return n
}

var activations = map[string]Activation{
	"ACTIVATION_IDENTITY": Identity,
	"ACTIVATION_RELU":     ReLU,
	"ACTIVATION_MISH":     Mish,
	"ACTIVATION_SILU":     SiLU,
}

func (s *scanner) activation() Activation {
	s.layerName()
	if s.version < 11 {
		return ReLU
	}
	word := s.word()
	a, known := activations[string(word)]
	if !known {
		s.unexpected(word, "a known activation")
	}
	return a
}
