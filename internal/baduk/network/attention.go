package network

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// Attention is softmax(Q K^T / sqrt(width)) V. It is computed transposed, for one panel of queries at a time:
//
//	scores = K Q^T          a row for each key, and a column for each query
//	result = V^T softmax(scores)
//
// The scores then come out in the layout that the second product needs, stay in the L1 cache, and
// have their softmax down the columns, where vectors need no horizontal sum.

// attention is a [model.Attention] with its rotary embedding worked out.
type attention struct {
	*model.Attention
	// These have the rotation of each pair of the keys' channels, for each column and each row of a board.
	byColumn, byRow [baduk.MaxSize][]rotation
}

type rotation struct{ cos, sin float32 }

func (r rotation) apply(x, y float32) (float32, float32) { return x*r.cos - y*r.sin, x*r.sin + y*r.cos }

func newAttention(from *model.Attention) *attention {
	a := &attention{Attention: from}
	rotationBy := func(angle float32) rotation {
		sin, cos := math.Sincos(float64(angle))
		return rotation{cos: float32(cos), sin: float32(sin)}
	}
	for line := range baduk.MaxSize {
		for i := 0; i < len(from.Frequencies); i += 2 {
			a.byColumn[line] = append(a.byColumn[line], rotationBy(float32(line)*from.Frequencies[i]))
			a.byRow[line] = append(a.byRow[line], rotationBy(float32(line)*from.Frequencies[i+1]))
		}
	}
	return a
}

// depthStep divides the number of inputs of [kernel.Weights].
const depthStep = 8

func paddedDepth(n int) int { return (n + depthStep - 1) / depthStep * depthStep }

// headBuffers hold the work of one attention head. The padding of values and scores stays zero.
type headBuffers struct {
	rotations []rotation    // of each pair of channels, at each point
	keys      kernel.Matrix // a row for each point
	values    kernel.Matrix // transposed: a column for each point
	// These are panels, with a column for each query.
	queries, scores, results kernel.Matrix
	sums                     []float32
}

func newHeadBuffers(area, headWidth, panelWidth int) headBuffers {
	matrix := func(rows, stride int) kernel.Matrix {
		return kernel.Matrix{Data: make([]float32, rows*stride), Stride: stride}
	}
	return headBuffers{
		rotations: make([]rotation, area*headWidth/2),
		keys:      matrix(area, paddedDepth(headWidth)),
		values:    matrix(headWidth, paddedDepth(area)),
		queries:   matrix(paddedDepth(headWidth), panelWidth),
		scores:    matrix(paddedDepth(area), panelWidth),
		results:   matrix(headWidth, panelWidth),
		sums:      make([]float32, panelWidth),
	}
}

// runAttention runs an attention block up to its final convolution.
func (e *evaluator) runAttention(b *block) {
	a := b.attention
	e.convolve(e.scratch, e.current, nil, b.firstConv, &b.firstNorm)
	firstKey := kernel.Padded(a.Heads * a.KeyWidth)
	firstValue := firstKey + kernel.Padded(a.Key.Out)
	sharing := a.Heads / a.KeyHeads

	for keyHead := range a.KeyHeads {
		e.findRotations(a, keyHead)
		for top := 0; top < e.batch*e.area; top += e.area {
			e.loadKeys(a, e.scratch.From(top, firstKey+keyHead*a.KeyWidth))
			e.loadValues(a, e.scratch.From(top, firstValue+keyHead*a.ValueWidth))
			for head := keyHead * sharing; head < (keyHead+1)*sharing; head++ {
				e.attend(a, e.current.From(top, head*a.ValueWidth), e.scratch.From(top, head*a.KeyWidth))
			}
		}
	}
}

// findRotations adds each point's angle for its column to that for its row.
func (e *evaluator) findRotations(a *attention, keyHead int) {
	if a.Frequencies == nil {
		return
	}
	pairs := a.KeyWidth / 2
	for at := range e.area {
		byColumn := a.byColumn[at%e.width][keyHead*pairs:][:pairs]
		byRow := a.byRow[at/e.width][keyHead*pairs:][:pairs]
		rotations := e.head.rotations[at*pairs:][:pairs]
		for i, r := range byColumn {
			rotations[i].cos, rotations[i].sin = r.apply(byRow[i].cos, byRow[i].sin)
		}
	}
}

// embed copies a point's key or query to every stride-th number of dst, scaled and rotated.
func (e *evaluator) embed(a *attention, dst []float32, stride int, src []float32, at int, scale float32) {
	if a.Frequencies == nil {
		for i, x := range src {
			dst[i*stride] = x * scale
		}
		return
	}
	pairs := len(src) / 2
	for i, r := range e.head.rotations[at*pairs:][:pairs] {
		x, y := r.apply(src[2*i], src[2*i+1])
		dst[2*i*stride] = x * scale
		dst[(2*i+1)*stride] = y * scale
	}
}

func (e *evaluator) loadKeys(a *attention, keys kernel.Matrix) {
	scale := float32(1 / math.Sqrt(float64(a.KeyWidth)))
	for at := range e.area {
		row := e.head.keys.Row(at, paddedDepth(a.KeyWidth))
		e.embed(a, row, 1, keys.Row(at, a.KeyWidth), at, scale)
		clear(row[a.KeyWidth:]) // another block's keys may be wider
	}
}

func (e *evaluator) loadValues(a *attention, values kernel.Matrix) {
	transposed := e.head.values
	for at := range e.area {
		for c, x := range values.Row(at, a.ValueWidth) {
			transposed.Data[c*transposed.Stride+at] = x
		}
	}
}

// attend runs one head's queries against the keys and values that are loaded.
func (e *evaluator) attend(a *attention, dst, queries kernel.Matrix) {
	h := &e.head
	width := e.kernels.PanelWidth()
	queryPanel := kernel.Weights{In: paddedDepth(a.KeyWidth), Out: width, Data: h.queries.Data}
	scorePanel := kernel.Weights{In: paddedDepth(e.area), Out: width, Data: h.scores.Data}

	for first := 0; first < e.area; first += width {
		columns := min(width, e.area-first)
		for column := range columns {
			at := first + column
			e.embed(a, h.queries.Data[column:], width, queries.Row(at, a.KeyWidth), at, 1)
		}

		e.kernels.Multiply(h.scores, h.keys, e.area, queryPanel, false)
		e.kernels.Exponentiate(h.scores.Data, e.area, h.sums)
		e.kernels.Multiply(h.results, h.values, a.ValueWidth, scorePanel, false)

		for column, sum := range h.sums[:columns] {
			share := 1 / sum
			out := dst.Row(first+column, a.ValueWidth)
			for c := range out {
				out[c] = h.results.Data[c*width+column] * share
			}
		}
	}
}
