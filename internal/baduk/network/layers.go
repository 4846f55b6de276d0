package network

import (
	"math"
	"math/bits"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// onBoardPlane is the input plane that is 1 at every point. Inputs leave it out.
const onBoardPlane = 0

// runInputLayer begins the trunk's residual stream as the initial convolution of the input planes
// plus a bias from the global inputs. The planes are binary and sparse, so it adds up what each set bit
// contributes.
func (e *evaluator) runInputLayer(inputs []position.Input) {
	for i := range inputs {
		globals := e.pooled.Row(i, kernel.Padded(model.Globals))
		copy(globals, inputs[i].Globals[:])
		clear(globals[model.Globals:])
	}
	e.kernels.Multiply(e.hidden, e.pooled, e.batch, e.initialMatMul, false)
	if e.metadataLayers != nil {
		e.addMetadataBias(inputs)
	}

	channels := e.initialMatMul.Out
	for i := range inputs {
		in := &inputs[i]
		board := e.residuals[0].From(i*e.area, 0)
		copy(board.Data, e.emptyBoard.Data)
		bias := kernel.Matrix{Data: e.hidden.Row(i, channels)}
		e.kernels.Add(board, bias, e.area, channels)
		for at, planes := range in.Planes[:e.area] {
			for ; planes != 0; planes &= planes - 1 {
				e.addFeature(board, in.Transform(at), bits.TrailingZeros32(planes))
			}
		}
	}
	e.normalize(e.current, e.residuals[0], e.batch*e.area, &e.blocks[0].preNorm)
}

// addFeature adds what a plane's bit at one point contributes to the initial convolution.
func (e *evaluator) addFeature(board kernel.Matrix, at, plane int) {
	x, y := at%e.width, at/e.width
	radius := e.initialSize / 2
	channels := e.initialMatMul.Out
	filter := kernel.Matrix{Data: e.initialFilters[plane], Stride: channels}

	left := max(x-radius, 0)
	right := min(x+radius+1, e.width)
	for row := max(y-radius, 0); row < min(y+radius+1, e.height); row++ {
		tap := (row-y+radius)*e.initialSize + left - x + radius
		e.kernels.Add(board.From(row*e.width+left, 0), filter.From(tap, 0), right-left, channels)
	}
}

// runBlocks runs pre-activation residual blocks on the residual stream of a depth of nesting. Each norm
// is fused into the convolution before it. So current must have the stream through the first block's
// preNorm, and is left with the stream through lastNorm.
func (e *evaluator) runBlocks(blocks []block, depth int, lastNorm *norm) {
	for i := range blocks {
		b := &blocks[i]
		switch {
		case b.inner != nil: // a nested bottleneck block
			innerResidual := e.residuals[depth+1]
			for row := range e.batch * e.area {
				clear(innerResidual.Row(row, b.firstConv.out))
			}
			e.convolve(e.current, e.current, innerResidual.Data, b.firstConv, &b.inner[0].preNorm)
			e.runBlocks(b.inner, depth+1, &b.midNorm)
		case b.poolToBias != nil: // a global pooling block
			e.runGlobalPoolingBias(b)
		case b.attention != nil:
			e.divideByRMS(e.residuals[depth], b.rms)
			e.runAttention(b)
		case b.rms != nil: // a feed-forward block
			e.divideByRMS(e.residuals[depth], b.rms)
			e.runSwiGLU(b)
		default:
			e.convolve(e.current, e.current, nil, b.firstConv, &b.midNorm)
		}

		nextNorm := lastNorm
		if i+1 < len(blocks) {
			nextNorm = &blocks[i+1].preNorm
		}
		e.convolve(e.current, e.current, e.residuals[depth].Data, b.finalConv, nextNorm)
	}
}

// runGlobalPoolingBias runs a global pooling block up to its final convolution: the pooled
// channels give a bias to the regular ones.
func (e *evaluator) runGlobalPoolingBias(b *block) {
	regular := len(b.midNorm.Scale)
	e.convolve(e.scratch, e.current, nil, b.firstConv, &b.firstNorm)
	e.globalPool(e.scratch.From(0, regular), len(b.firstNorm.Scale)-regular, trunkPooling)
	e.kernels.Multiply(e.hidden, e.pooled, e.batch, *b.poolToBias, false)

	// Each position's bias is folded into the norm that follows.
	for i := range e.batch {
		biased := b.midNorm
		biased.Bias = e.hidden.Row(i, regular)
		for c, bias := range biased.Bias {
			biased.Bias[c] = bias*b.midNorm.Scale[c] + b.midNorm.Bias[c]
		}
		e.normalize(e.current.From(i*e.area, 0), e.scratch.From(i*e.area, 0), e.area, &biased)
	}
}

// pooling is a kind of global pooling. With size = (sqrt(area) - 14)/10, each gives three numbers
// for a channel.
type pooling int

const (
	trunkPooling pooling = iota // mean, mean*size and the maximum; also in the policy head
	valuePooling                // mean, mean*size and mean*(size^2 - 0.1)
)

// globalPool pools each position of src into its row of pooled.
func (e *evaluator) globalPool(src kernel.Matrix, channels int, kind pooling) {
	size := float32(math.Sqrt(float64(e.area))-14) / 10
	for i := range e.batch {
		row := e.pooled.Row(i, 3*channels)
		means := row[:channels]
		scaledMeans := row[channels : 2*channels]
		third := row[2*channels:]
		e.kernels.Pool(means, third, src.From(i*e.area, 0), e.area)
		for c := range means {
			means[c] /= float32(e.area)
			scaledMeans[c] = means[c] * size
			if kind == valuePooling {
				third[c] = means[c] * (size*size - 0.1)
			}
		}
	}
}

func (e *evaluator) runDense(dst, src kernel.Matrix, layer *dense) {
	e.kernels.Multiply(dst, src, e.batch, layer.weights, false)
	e.normalize(dst, dst, e.batch, &layer.norm)
}

// normalize applies a norm and its activation.
func (e *evaluator) normalize(dst, src kernel.Matrix, rows int, n *norm) {
	e.kernels.Normalize(dst, src, rows, n.Norm)
	e.activate(dst, rows, n)
}

// activate applies a norm's activation, if that is more than the ReLU which the kernels fuse into it.
func (e *evaluator) activate(m kernel.Matrix, rows int, n *norm) {
	if n.activation != nil {
		e.kernels.Activate(m.From(0, n.firstActivated), rows, len(n.Scale)-n.firstActivated, *n.activation)
	}
}
