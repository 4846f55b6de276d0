package network

import (
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Evaluator is all that a search or a count needs of a network. It is for one goroutine at a time.
type Evaluator interface {
	// Evaluate runs a batch of inputs, all of one size of board, through the network.
	Evaluate(inputs []position.Input, outputs []Output)
}

// evaluator is one thread's buffers for running a network. It allocates only when the
// board changes or a batch is larger than any before.
type evaluator struct {
	network *Network
	*plan
	width, height, area int
	batch, maxBatch     int // positions

	// These have a row for each point of each position. Most layers read current and write it too.
	current, scratch kernel.Matrix
	// residuals has the residual stream of the trunk, and of each level of nested blocks.
	residuals []kernel.Matrix

	// These have a row for each position.
	pooled, hidden, result kernel.Matrix

	// emptyBoard is the initial convolution of a board with no feature but its points.
	emptyBoard kernel.Matrix
	// band has a 1x1 convolution's sums for a few points, and correction its bias correction.
	band, correction kernel.Matrix
	// quantized has the inputs of an int8 convolution.
	quantized []byte

	// transformed holds the Winograd tiles between their input and output transforms.
	transformed []float32
	// These are where each tile's points begin in a matrix: with the tile's border, and without.
	inputOffsets, outputOffsets []int32

	head headBuffers // for attention
}

// NewEvaluator returns an evaluator that runs the network on the processor.
func (n *Network) NewEvaluator() Evaluator { return &evaluator{network: n} }

func (e *evaluator) Evaluate(inputs []position.Input, outputs []Output) {
	e.runTrunk(inputs)
	// Both heads read the trunk's output from current, which the policy head overwrites.
	e.runValueHead(inputs, outputs)
	e.runPolicyHead(inputs, outputs)
}

// runTrunk leaves the trunk's output in current.
func (e *evaluator) runTrunk(inputs []position.Input) {
	width, height := inputs[0].Width, inputs[0].Height
	if width != e.width || height != e.height || len(inputs) > e.maxBatch {
		e.allocate(e.network.planFor(width, height), width, height, max(len(inputs), BatchSize(width, height)))
		e.emptyBoard = e.newMatrix(e.area)
		for at := range e.area {
			e.addFeature(e.emptyBoard, at, onBoardPlane)
		}
	}
	e.batch = len(inputs)

	e.runInputLayer(inputs)
	e.runBlocks(e.blocks, 0, &e.tipNorm)
	if e.tipRMS != nil {
		e.divideByRMS(e.residuals[0], e.tipRMS)
		e.normalize(e.current, e.current, e.batch*e.area, &e.rmsNorm)
	}
}

// runValueHead fills in the outcome, the score and the ownership.
func (e *evaluator) runValueHead(inputs []position.Input, outputs []Output) {
	features := e.residuals[0] // the trunk is done with it
	e.convolve(features, e.current, nil, e.value.conv, &e.value.norm)

	e.globalPool(features, len(e.value.norm.Scale), valuePooling)
	e.runDense(e.hidden, e.pooled, &e.valueHidden)
	e.runDense(e.result, e.hidden, &e.outcome)
	scores := e.result.From(0, kernel.ChannelStep)
	e.runDense(scores, e.hidden, &e.score)
	for i := range inputs {
		outputs[i].readOutcome(&inputs[i], e.result.Row(i, kernel.ChannelStep))
		outputs[i].readScore(e.network.model, scores.Row(i, kernel.ChannelStep))
		outputs[i].readUncertainty(e.network.model, scores.Row(i, kernel.ChannelStep))
	}

	e.convolve(e.scratch, features, nil, e.ownership.conv, &e.ownership.norm)
	for i := range inputs {
		outputs[i].readOwnership(&inputs[i], e.scratch.From(i*e.area, 0))
	}
}

// runPolicyHead fills in the policy.
func (e *evaluator) runPolicyHead(inputs []position.Input, outputs []Output) {
	e.runGlobalPoolingBias(&e.policyHead)
	e.convolve(e.scratch, e.current, nil, e.policyHead.finalConv, &e.logitNorm)

	passLogits := e.pooled
	destinations := [...]kernel.Matrix{e.hidden, e.result}
	for i := range e.passLayers {
		e.runDense(destinations[i], passLogits, &e.passLayers[i])
		passLogits = destinations[i]
	}

	for i := range inputs {
		outputs[i].readPolicy(e.network.model, &inputs[i], e.scratch.From(i*e.area, 0), passLogits.Row(i, 2))
	}
}

// allocate makes the buffers for a plan and a size of board.
func (e *evaluator) allocate(p *plan, width, height, maxBatch int) {
	e.plan = p
	e.width, e.height = width, height
	e.area = width * height
	e.maxBatch = maxBatch

	// Beyond the board, tiles read from a row of zeros and write to a row that nobody reads.
	zeroRow := maxBatch * e.area
	discardRow := zeroRow + 1
	rows := discardRow + 1
	e.current = e.newMatrix(rows)
	e.scratch = e.newMatrix(rows)
	e.residuals = make([]kernel.Matrix, e.maxNesting)
	for i := range e.residuals {
		e.residuals[i] = e.newMatrix(rows)
	}

	e.pooled = e.newMatrix(maxBatch)
	e.hidden = e.newMatrix(maxBatch)
	e.result = e.newMatrix(maxBatch)
	e.band = e.newMatrix(bandRows)
	e.correction = e.newMatrix(1)

	if e.maxHeadWidth > 0 {
		e.head = newHeadBuffers(e.area, e.maxHeadWidth, e.kernels.PanelWidth())
	}

	e.inputOffsets = e.tileOffsets(1, zeroRow)
	e.outputOffsets = e.tileOffsets(0, discardRow)
	// These leave room for the padding of strideFor, and for the extra element of multiplyTiles.
	tiles := maxBatch * e.tiling.Tiles(width, height)
	elements := e.tiling.Elements()
	e.transformed = e.newMatrix((tiles + 1) * (elements + 1)).Data
	if e.int8Kernels != nil {
		e.quantized = kernel.NewInt8Matrix(max((tiles+2)*elements, bandRows), e.maxChannels).Data
	}
}

// strideFor pads a row. Rows that are a large power of two apart would contend for
// the same few cache sets, so they are set one cache line further apart.
func strideFor(channels int) int {
	const cacheLine = 16 // floats
	if channels%(8*cacheLine) == 0 {
		return channels + cacheLine
	}
	return channels
}

// newMatrix allocates rows that are wide enough for any layer.
func (e *evaluator) newMatrix(rows int) kernel.Matrix {
	stride := strideFor(max(e.maxChannels, 2*kernel.ChannelStep))
	return kernel.Matrix{Data: make([]float32, rows*stride), Stride: stride}
}

// tileOffsets lists where the points of each tile of each position begin in a matrix, with so wide
// a border. Points beyond the board go to outsideRow.
func (e *evaluator) tileOffsets(border, outsideRow int) (offsets []int32) {
	side := e.tiling.Side
	addTile := func(firstRow, left, top int) {
		for y := top - border; y < top+side+border; y++ {
			for x := left - border; x < left+side+border; x++ {
				row := outsideRow
				if x >= 0 && x < e.width && y >= 0 && y < e.height {
					row = firstRow + y*e.width + x
				}
				offsets = append(offsets, int32(row*e.current.Stride))
			}
		}
	}
	for i := range e.maxBatch {
		for top := 0; top < e.height; top += side {
			for left := 0; left < e.width; left += side {
				addTile(i*e.area, left, top)
			}
		}
	}
	return offsets
}
