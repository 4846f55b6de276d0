package network

import (
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// TrunkEvaluator is an [Evaluator] that also keeps the trunk's output, for a [HeadEvaluator].
type TrunkEvaluator struct {
	evaluator
	channels int
	rows     kernel.Matrix
}

// NewTrunkEvaluator returns an evaluator that leaves room for so many other features of each point.
func (n *Network) NewTrunkEvaluator(features int) *TrunkEvaluator {
	channels := n.model.InitialConv.Out
	return &TrunkEvaluator{
		evaluator: evaluator{network: n},
		channels:  channels,
		rows:      kernel.Matrix{Stride: kernel.Padded(channels + features)},
	}
}

// Evaluate implements [Evaluator].
func (t *TrunkEvaluator) Evaluate(inputs []position.Input, outputs []Output) {
	t.runTrunk(inputs)

	points := t.batch * t.area
	resized(&t.rows.Data, points*t.rows.Stride)
	for point := range points {
		copy(t.rows.Row(point, t.channels), t.current.Row(point, t.channels))
	}

	t.runValueHead(inputs, outputs)
	t.runPolicyHead(inputs, outputs)
}

// Rows returns a row for each point of a position of the last batch, in the order of
// [position.Input.Transform]. A row has the trunk's channels, and then the room for features.
func (t *TrunkEvaluator) Rows(i int) kernel.Matrix { return t.rows.From(i*t.area, 0) }

// HeadEvaluator runs a [model.Head] on one size of board, in floats. It is for one goroutine at a time.
type HeadEvaluator struct {
	layers                 evaluator
	initialConv, finalConv conv
}

// NewHeadEvaluator packs a head's weights, and allocates its buffers.
func NewHeadEvaluator(h *model.Head, width, height int) *HeadEvaluator {
	p := newPacker(&plan{kernels: kernel.Sets()[0], tiling: kernel.WinogradF4})
	e := &HeadEvaluator{
		initialConv: p.packFloats(h.InitialConv),
		finalConv:   p.packFloats(h.FinalConv),
	}
	p.blocks = p.packBlocks(h.Blocks, 1)
	p.tipNorm = newNorm(h.TipNorm)
	p.logitNorm = identityNorm(kernel.ChannelStep)

	e.layers.allocate(p.plan, width, height, 1)
	e.layers.batch = 1
	return e
}

// Evaluate writes a finite number to outputs for each of a position's [TrunkEvaluator.Rows].
func (h *HeadEvaluator) Evaluate(rows kernel.Matrix, outputs []float64) {
	e := &h.layers
	residual := e.residuals[0].Data
	clear(residual)
	e.convolve(e.current, rows, residual, h.initialConv, &e.blocks[0].preNorm)
	e.runBlocks(e.blocks, 0, &e.tipNorm)
	e.convolve(e.scratch, e.current, nil, h.finalConv, &e.logitNorm)
	for point := range e.area {
		outputs[point] = clampOutput(e.scratch.Row(point, 1)[0])
	}
}
