package model

import "math"

// RMS is root-mean-square normalization: x / sqrt(mean(x^2) + Epsilon).
type RMS struct {
	Channels int
	Epsilon  float32
	// WholeBoard takes the mean over all points together, and not over each point's channels.
	WholeBoard bool
}

// Attention is multi-head self-attention among the points of a board. Heads that are
// next to each other share keys and values, if there are fewer of those (grouped-query attention).
type Attention struct {
	Heads, KeyHeads      int
	KeyWidth, ValueWidth int // channels of one head
	Key, Value           Conv
	// Frequencies is the rotary position embedding (RoPE), if there is one. For each key head and each pair
	// of its channels, it has an x and a y: at a point, the pair turns by column*x + row*y radians.
	Frequencies []float32
}

func (s *scanner) attentionBlock(width int) (b Block) {
	s.layerName()
	a := &Attention{
		Heads:      s.count("heads", maxChannels),
		KeyHeads:   s.count("key heads", maxChannels),
		KeyWidth:   s.count("channels", maxChannels),
		ValueWidth: s.count("channels", maxChannels),
	}
	rotary := s.option()
	learned := s.option()
	switch {
	case s.err != nil:
	case a.Heads*max(a.KeyWidth, a.ValueWidth) > maxChannels:
		s.fail("the network is too large: the heads of %s have over %d channels", s.layer, maxChannels)
	case a.Heads%a.KeyHeads != 0:
		s.damaged("its %d heads cannot share %d keys", a.Heads, a.KeyHeads)
	case rotary && a.KeyWidth%2 != 0:
		s.damaged("it rotates pairs of %d channels", a.KeyWidth)
	}
	if s.err != nil {
		return b
	}

	b.Attention = a
	b.RMS, b.PreNorm = s.rmsNorm(width)
	b.FirstConv = s.matrix(width, a.Heads*a.KeyWidth)
	a.Key = s.matrix(width, a.KeyHeads*a.KeyWidth)
	a.Value = s.matrix(width, a.KeyHeads*a.ValueWidth)
	b.FinalConv = s.matrix(a.Heads*a.ValueWidth, width)
	switch {
	case rotary && learned:
		a.Frequencies = s.learnedFrequencies(a)
	case rotary:
		a.Frequencies = s.fixedFrequencies(a)
	}
	return b
}

func (s *scanner) learnedFrequencies(a *Attention) []float32 {
	s.layerName()
	s.expect("key heads", a.KeyHeads)
	s.expect("pairs", a.KeyWidth/2)
	s.expect("axes", 2)
	return s.floats(a.KeyHeads * a.KeyWidth)
}

// fixedFrequencies reads a base, theta. The first half of the pairs turn with the row and the others
// with the column, and within a half the i-th has the frequency theta^(-2i/pairs).
func (s *scanner) fixedFrequencies(a *Attention) (frequencies []float32) {
	s.layerName()
	theta := float64(s.positive())
	pairs := a.KeyWidth / 2
	frequency := func(i int) float32 { return float32(math.Pow(theta, -2*float64(i)/float64(pairs))) }
	for range a.KeyHeads {
		for i := range pairs / 2 {
			frequencies = append(frequencies, 0, frequency(i))
		}
		for i := range pairs - pairs/2 {
			frequencies = append(frequencies, frequency(i), 0)
		}
	}
	return frequencies
}

func (s *scanner) feedForwardBlock(width int) (b Block) {
	s.layerName()
	s.expect("channels", width)
	hidden := s.count("channels", maxChannels)
	if !s.option() {
		s.unsupported("%s is a feed-forward block without SwiGLU", s.layer)
	}

	b.RMS, b.PreNorm = s.rmsNorm(width)
	b.FirstConv = s.matrix(width, hidden)
	b.Gate = new(s.matrix(width, hidden))
	b.MidNorm = identityNorm(hidden)
	b.MidNorm.Activation = SiLU
	b.FinalConv = s.matrix(hidden, width)
	return b
}

// rmsNorm reads the norm that begins a half of a transformer layer, which has no bias or activation.
func (s *scanner) rmsNorm(width int) (*RMS, Norm) {
	s.layerName()
	s.expect("channels", width)
	rms := &RMS{Channels: width, Epsilon: s.positive()}
	return rms, Norm{Scale: s.floats(width)}
}

func (s *scanner) tipRMSNorm(width int) (*RMS, Norm) {
	s.layerName()
	s.expect("channels", width)
	rms := &RMS{Channels: width, Epsilon: s.positive(), WholeBoard: s.option()}
	s.reserved(1) // the size of a group of channels
	return rms, Norm{Scale: s.floats(width), Bias: s.floats(width), Activation: s.activation()}
}

func (s *scanner) positive() float32 {
	x := s.float()
	if x <= 0 {
		s.unexpected(s.text, "a positive number")
	}
	return x
}
