package model

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// anyWidth stands for a number of channels that a layer is free to choose.
const anyWidth = 0

func (s *scanner) model() *Model {
	m := &Model{ScoreScale: 20, SpreadScale: 20, LeadScale: 20}
	s.header(m)

	s.begin()
	blocks, width := s.count("blocks", maxBlocks), s.count("channels", maxChannels)
	for range 4 {
		s.integer() // the widths within blocks, which each layer repeats
	}
	if s.version >= 15 {
		if s.integer() != 0 {
			s.unsupported("its trunk ends in an RMS norm, as transformers do; Kishi runs convolutional networks")
		}
		s.reserved(5)
	}
	m.FromPlanes, m.FromGlobals = s.window(Planes, width), s.matrix(Globals, width)
	m.Blocks = s.stack(blocks, width, 1)
	m.Tip = s.norm(width)
	s.policyHead(m, width)
	s.valueHead(m, width)
	return m
}

func (s *scanner) header(m *Model) {
	if _, err := s.in.Peek(1); err != nil {
		s.fail("%w", trouble(err, s.layer))
		return
	}
	m.Name = strings.TrimPrefix(string(s.word()), "\ufeff")
	version, err := strconv.Atoi(string(s.word()))
	switch odd := func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }; {
	case err != nil || version < 0 || strings.ContainsFunc(m.Name, odd):
		s.err = errors.New("this is not a KataGo network: it does not begin with a name and a model version")
	case version < oldestVersion || version > newestVersion:
		s.unsupported("it has model version %d, and Kishi reads %d to %d", version, oldestVersion, newestVersion)
	}
	m.Version, s.version = version, version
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
		m.ScoreScale, m.SpreadScale, m.LeadScale = scales[1], scales[2], scales[3]
	}
	if version >= 15 {
		if s.integer() != 0 {
			s.unsupported("it imitates human players, and needs their ranks as input")
		}
		m.LifeWithSuicide = s.integer() != 0
		s.reserved(6)
	}
}

func (s *scanner) stack(n, width, depth int) (blocks []Block) {
	if depth > maxNesting {
		s.unsupported("its blocks are nested over %d deep", maxNesting)
	}
	s.blocks += n
	if s.blocks > maxBlocks {
		s.fail("the network is too large: it has over %d blocks", maxBlocks)
	}
	for len(blocks) < n && s.err == nil {
		before := s.padded
		blocks = append(blocks, s.block(width, depth))
		// Blocks are nearly alike, so the first tells of a network far too large.
		if len(blocks) == 1 && (s.padded-before)/2 > MaxWeights/n {
			s.fail("the network is too large: its %d blocks need room for over %d million weights", n, MaxWeights/1_000_000)
		}
	}
	return blocks
}

func (s *scanner) block(width, depth int) (b Block) {
	kind, inner := string(s.word()), 0
	switch {
	case strings.HasPrefix(kind, "transformer"):
		s.unsupported("it is a transformer; Kishi runs convolutional networks")
	case kind != "ordinary_block" && kind != "gpool_block" && kind != "nested_bottleneck_block":
		s.unexpected([]byte(kind), "a known kind of block")
	}
	s.begin()
	if kind == "nested_bottleneck_block" {
		inner = s.count("blocks", maxBlocks)
	}
	b.Pre, b.First = s.norm(width), s.conv(width, anyWidth)
	if kind == "gpool_block" {
		b.Pool = s.pool(b.First)
	} else if inner > 0 {
		b.Inner = s.stack(inner, b.First.Out, depth+1)
	}
	b.Mid, b.Last = s.norm(b.First.Out), s.conv(b.First.Out, width)
	return b
}

// pool reads the branch that runs beside a convolution.
func (s *scanner) pool(beside Conv) *Pool {
	p := &Pool{Conv: s.conv(beside.In, anyWidth)}
	if p.Conv.Size != beside.Size {
		s.unsupported("%s has another window than the layer beside it", s.layer)
	}
	p.Norm, p.ToBias = s.norm(p.Conv.Out), s.matrix(3*p.Conv.Out, beside.Out)
	return p
}

func (s *scanner) policyHead(m *Model, width int) {
	s.begin()
	if s.version >= 17 {
		s.integer() // its outputs, which the last layers repeat
		s.reserved(3)
	}
	b := &m.Policy
	b.First = s.conv(width, anyWidth)
	b.Pool = s.pool(b.First)
	b.Mid, b.Last = s.norm(b.First.Out), s.conv(b.First.Out, anyWidth)
	in := b.Pool.ToBias.In
	if s.version >= 15 {
		hidden := s.dense(in, anyWidth)
		hidden.Activation = s.activation()
		m.Pass, in = append(m.Pass, hidden), hidden.Out
	}
	last := s.matrix(in, b.Last.Out)
	m.Pass = append(m.Pass, Dense{last, Norm{Scale: ones(last.Out), Bias: make([]float32, last.Out)}})
}

func (s *scanner) valueHead(m *Model, width int) {
	s.begin()
	if s.version >= 17 {
		s.reserved(3)
	}
	m.Value = s.conv(width, anyWidth)
	m.ValueNorm = s.norm(m.Value.Out)
	m.Summary = s.dense(3*m.Value.Out, anyWidth)
	m.Summary.Activation = s.activation()
	scores := 6
	if s.version == 8 {
		scores = 4
	}
	m.Outcome, m.Score = s.dense(m.Summary.Out, 3), s.dense(m.Summary.Out, scores)
	m.Ownership = s.conv(m.Value.Out, 1)
}

// channels reads how many inputs and outputs a layer has.
func (s *scanner) channels(in, out int) int {
	s.expect("inputs", in)
	if out == anyWidth {
		return s.count("channels", maxChannels)
	}
	s.expect("outputs", out)
	return out
}

// window reads a convolution of any size.
func (s *scanner) window(in, out int) Conv {
	s.begin()
	rows, columns := s.count("rows", maxWindow), s.count("columns", maxWindow)
	out = s.channels(in, out)
	if down, across := s.integer(), s.integer(); down != 1 || across != 1 || rows != columns || rows%2 == 0 {
		s.unsupported("%s is dilated, or its window is not an odd square", s.layer)
	}
	return s.layerOf(rows, in, out)
}

// conv reads a convolution of a size that may follow the first.
func (s *scanner) conv(in, out int) Conv {
	c := s.window(in, out)
	if c.Size > 3 {
		s.unsupported("%s has a window of %dx%[2]d", s.layer, c.Size)
	}
	return c
}

func (s *scanner) matrix(in, out int) Conv {
	s.begin()
	out = s.channels(in, out)
	return s.layerOf(1, in, out)
}

// dense reads a matrix and its bias.
func (s *scanner) dense(in, out int) Dense {
	c := s.matrix(in, out)
	s.begin()
	s.expect("channels", c.Out)
	return Dense{c, Norm{Scale: ones(c.Out), Bias: s.floats(c.Out)}}
}

func ones(n int) []float32 { return slices.Repeat([]float32{1}, n) }

// norm reads a batch normalization, which it reduces to a scale and a bias, and the
// activation after it.
func (s *scanner) norm(width int) Norm {
	s.begin()
	s.expect("channels", width)
	epsilon, scaled, biased := s.float(), s.integer() != 0, s.integer() != 0
	// These few are kept by the reading that only checks, too, since they must fit together.
	keep := s.keep
	s.keep = true
	mean, variance := s.floats(width), s.floats(width)
	n := Norm{Scale: ones(width), Bias: make([]float32, width)}
	if scaled {
		n.Scale = s.floats(width)
	}
	if biased {
		n.Bias = s.floats(width)
	}
	s.keep = keep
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
	"ACTIVATION_IDENTITY": Identity, "ACTIVATION_RELU": ReLU, "ACTIVATION_MISH": Mish, "ACTIVATION_SILU": SiLU,
}

func (s *scanner) activation() Activation {
	s.begin()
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
