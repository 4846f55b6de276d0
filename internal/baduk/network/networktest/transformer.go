package networktest

// Transformer returns a transformer with every kind of attention, inside a nested block and outside.
// Its trunk ends in an RMS norm, of each point or of the whole board.
func Transformer(wholeBoardRMS bool) []byte {
	w := newWriter(17, false)
	w.endsInRMS = true
	w.start(5)
	w.attention(trunk, attention{heads: 4, keyHeads: 2, keyWidth: 10, valueWidth: 3, rotary: true, learned: true})
	w.feedForward(trunk)
	w.nested(3, func() {
		w.attention(inner, attention{heads: 2, keyHeads: 2, keyWidth: 6, valueWidth: 17, rotary: true})
		w.feedForward(inner)
		w.block(inner, false)
	})
	w.block(trunk, true)
	w.attention(trunk, attention{heads: 3, keyHeads: 1, keyWidth: 5, valueWidth: 4})

	w.line(w.name(), trunk, 0.01)
	w.option(17, wholeBoardRMS)
	w.zeros(17, 1)
	w.floats(trunk, 1, 0.3)
	w.floats(trunk, 0, 0.3)
	w.activation()
	w.policyHead()
	w.valueHead()
	return w.Bytes()
}

type attention struct {
	heads, keyHeads, keyWidth, valueWidth int
	rotary, learned                       bool
}

func (w *writer) attention(width int, a attention) {
	w.line("transformer_attention_block", w.name(), a.heads, a.keyHeads, a.keyWidth, a.valueWidth)
	w.option(17, a.rotary)
	w.option(17, a.learned)
	w.rmsNorm(width)
	// Large queries make attention selective, so that a wrong rotation shows.
	w.line(w.name(), width, a.heads*a.keyWidth)
	w.floats(width*a.heads*a.keyWidth, 0, 2)
	w.matrix(width, a.keyHeads*a.keyWidth)
	w.matrix(width, a.keyHeads*a.valueWidth)
	w.matrix(a.heads*a.valueWidth, width)
	switch {
	case a.learned:
		w.line(w.name(), a.keyHeads, a.keyWidth/2, 2)
		w.floats(a.keyHeads*a.keyWidth, 0, 1)
	case a.rotary:
		w.line(w.name(), 100)
	}
}

func (w *writer) feedForward(width int) {
	const hidden = 35
	w.line("transformer_ffn_block", w.name(), width, hidden, 1)
	w.rmsNorm(width)
	w.matrix(width, hidden)
	w.matrix(width, hidden)
	w.matrix(hidden, width)
}

func (w *writer) rmsNorm(width int) {
	w.line(w.name(), width, 0.01)
	w.floats(width, 1, 0.3)
}
