package network

import (
	"math"
	"math/bits"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Evaluator is all that a search or a count needs of a network. It is for one goroutine at a time.
type Evaluator interface {
	// Evaluate answers for each input, all of one size of board.
	Evaluate(inputs []position.Input, outputs []Output)
}

// evaluator is one thread's room for running a network. It allocates only when the
// board changes or a batch is larger than any before.
type evaluator struct {
	network *Network
	*plan
	width, height, area int
	room, batch         int // positions

	// These have a row for each point of each position. Most layers read current and
	// write it too. Each stack of blocks adds to a stream of its own.
	current, spare kernel.Matrix
	streams        []kernel.Matrix
	// empty is the first layer's result for a board with no feature.
	empty kernel.Matrix
	// band has the sums of a few points, and bytes whatever has been quantized.
	band, meanError kernel.Matrix
	bytes           []byte
	// These have a row for each position.
	pooled, hidden, result kernel.Matrix

	// slots holds the tiles while they are transformed. Their points are at the places
	// in entries, with their borders, and in exits.
	slots          []float32
	entries, exits []int32
}

// NewEvaluator returns an evaluator that runs the network on the processor.
func (n *Network) NewEvaluator() Evaluator { return &evaluator{network: n} }

func (e *evaluator) Evaluate(inputs []position.Input, outputs []Output) {
	if in := &inputs[0]; in.Width != e.width || in.Height != e.height || len(inputs) > e.room {
		e.resize(in.Width, in.Height, max(len(inputs), BatchSize(in.Width, in.Height)))
	}
	e.batch = len(inputs)

	// Step 1. The trunk.
	e.begin(inputs)
	e.stack(e.blocks, 0, &e.tip)

	// Step 2. The value head, while current still has the trunk's result.
	values := e.streams[0]
	e.convolve(values, e.current, nil, e.value.conv, &e.value.norm)
	e.pool(values, len(e.value.norm.Scale), true)
	e.dense(e.hidden, e.pooled, &e.summary)
	e.dense(e.result, e.hidden, &e.outcome)
	e.dense(e.result.From(0, kernel.Step), e.hidden, &e.score)
	for i := range inputs {
		outputs[i].readValue(e.network.model, &inputs[i], e.result.Row(i, 2*kernel.Step))
	}
	e.convolve(e.spare, values, nil, e.ownership.conv, &e.ownership.norm)
	for i := range inputs {
		outputs[i].readOwnership(&inputs[i], e.spare.From(i*e.area, 0))
	}

	// Step 3. The policy head.
	e.poolingHalf(&e.policy)
	e.convolve(e.spare, e.current, nil, e.policy.last, &e.logits)
	passes := e.pooled
	for i := range e.pass {
		to := [...]kernel.Matrix{e.hidden, e.result}[i]
		e.dense(to, passes, &e.pass[i])
		passes = to
	}
	for i := range inputs {
		outputs[i].readPolicy(e.network.model, &inputs[i], e.spare.From(i*e.area, 0), passes.Row(i, 2))
	}
}

func (e *evaluator) resize(width, height, room int) {
	e.plan = e.network.planFor(width, height)
	e.width, e.height, e.area, e.room = width, height, width*height, room
	// Beyond the board, tiles read from a row of zeros and write to one that nobody reads.
	zeros, waste := room*e.area, room*e.area+1
	e.current, e.spare, e.empty, e.streams = e.matrix(waste+1), e.matrix(waste+1), e.matrix(e.area), nil
	for range e.nesting {
		e.streams = append(e.streams, e.matrix(waste+1))
	}
	e.pooled, e.hidden, e.result = e.matrix(room), e.matrix(room), e.matrix(room)
	e.entries, e.exits = e.places(1, zeros), e.places(0, waste)
	e.slots = e.matrix(len(e.entries) + len(e.entries)/e.tiling.Slots() + e.tiling.Slots() + 1).Data
	e.band = e.matrix(bandRows)
	e.meanError = e.matrix(1)
	if e.eightBit != nil {
		e.bytes = make([]byte, max(len(e.entries)+2*e.tiling.Slots(), bandRows)*kernel.RowBytes(e.widest))
	}
	for at := range e.area {
		e.stampAt(e.empty, at, 0)
	}
}

// cacheLine is in numbers. Rows that are a large power of two apart would contend for
// the same few lines of the cache, so they are set one line further apart.
const cacheLine = 16

func strideFor(channels int) int {
	if channels%(8*cacheLine) == 0 {
		return channels + cacheLine
	}
	return channels
}

func (e *evaluator) matrix(rows int) kernel.Matrix {
	stride := strideFor(max(e.widest, 2*kernel.Step))
	return kernel.Matrix{Data: make([]float32, rows*stride), Stride: stride}
}

// places lists where the points of each tile begin, with so wide a border.
func (e *evaluator) places(border, outside int) (places []int32) {
	side := e.tiling.Side
	span, across := side+2*border, e.tiling.Tiles(e.width)
	tiles := across * e.tiling.Tiles(e.height)
	for tile := range e.room * tiles {
		for i := range span * span {
			x, y, row := tile%across*side+i%span-border, tile%tiles/across*side+i/span-border, outside
			if x >= 0 && x < e.width && y >= 0 && y < e.height {
				row = tile/tiles*e.area + y*e.width + x
			}
			places = append(places, int32(row*e.current.Stride))
		}
	}
	return places
}

// begin runs the first layer into the first stream.
func (e *evaluator) begin(inputs []position.Input) {
	channels := e.fromGlobals.Out
	for i := range inputs {
		globals := e.pooled.Row(i, kernel.Padded(model.Globals))
		clear(globals[copy(globals, inputs[i].Globals[:]):])
	}
	e.kernels.Multiply(e.hidden, e.pooled, e.batch, e.fromGlobals, false)
	for i := range inputs {
		in, board := &inputs[i], e.streams[0].From(i*e.area, 0)
		copy(board.Data, e.empty.Data)
		e.kernels.Add(board, kernel.Matrix{Data: e.hidden.Row(i, channels)}, e.area, channels)
		for at, planes := range in.Planes[:e.area] {
			for ; planes != 0; planes &= planes - 1 {
				e.stampAt(board, turn(in, at), bits.TrailingZeros32(planes))
			}
		}
	}
	e.normalize(e.current, e.streams[0], e.batch*e.area, &e.blocks[0].pre)
}

func (e *evaluator) stampAt(board kernel.Matrix, at, plane int) {
	x, y, reach := at%e.width, at/e.width, e.window/2
	stamp := kernel.Matrix{Data: e.stamps[plane], Stride: e.fromGlobals.Out}
	left, right := max(x-reach, 0), min(x+reach+1, e.width)
	for row := max(y-reach, 0); row < min(y+reach+1, e.height); row++ {
		e.kernels.Add(board.From(row*e.width+left, 0), stamp.From((row-y+reach)*e.window+left-x+reach, 0), right-left, stamp.Stride)
	}
}

// stack runs blocks on a stream. Current has that through the first block's norm, and
// is left with it through the norm that comes after.
func (e *evaluator) stack(blocks []block, depth int, after *norm) {
	for i := range blocks {
		b, next := &blocks[i], after
		if i+1 < len(blocks) {
			next = &blocks[i+1].pre
		}
		switch {
		case b.inner != nil:
			for row := range e.batch * e.area {
				clear(e.streams[depth+1].Row(row, b.first.out))
			}
			e.convolve(e.current, e.current, e.streams[depth+1].Data, b.first, &b.inner[0].pre)
			e.stack(b.inner, depth+1, &b.mid)
		case b.toBias != nil:
			e.poolingHalf(b)
		default:
			e.convolve(e.current, e.current, nil, b.first, &b.mid)
		}
		e.convolve(e.current, e.current, e.streams[depth].Data, b.last, next)
	}
}

// poolingHalf runs a pooling block up to its last convolution.
func (e *evaluator) poolingHalf(b *block) {
	own := b.split.bent
	e.convolve(e.spare, e.current, nil, b.first, &b.split)
	e.pool(e.spare.From(0, own), len(b.split.Scale)-own, false)
	e.kernels.Multiply(e.hidden, e.pooled, e.batch, *b.toBias, false)
	for i := range e.batch {
		shifted := b.mid
		shifted.Bias = e.hidden.Row(i, own)
		for c, x := range shifted.Bias {
			shifted.Bias[c] = x*b.mid.Scale[c] + b.mid.Bias[c]
		}
		e.normalize(e.current.From(i*e.area, 0), e.spare.From(i*e.area, 0), e.area, &shifted)
	}
}

func (e *evaluator) dense(dst, src kernel.Matrix, l *dense) {
	e.kernels.Multiply(dst, src, e.batch, l.weights, false)
	e.normalize(dst, dst, e.batch, &l.norm)
}

func (e *evaluator) normalize(dst, src kernel.Matrix, rows int, n *norm) {
	e.kernels.Normalize(dst, src, rows, n.Norm)
	e.bend(dst, rows, n)
}

func (e *evaluator) bend(m kernel.Matrix, rows int, n *norm) {
	if n.curve != nil {
		e.kernels.Bend(m.From(0, n.bent), rows, len(n.Scale)-n.bent, *n.curve)
	}
}

// pool gives each channel of each position three numbers: its mean, that times the
// board's size, and its maximum or, for the value head, its mean times the size squared.
func (e *evaluator) pool(src kernel.Matrix, channels int, forValue bool) {
	size := float32(math.Sqrt(float64(e.area))-14) / 10
	for i := range e.batch {
		row := e.pooled.Row(i, 3*channels)
		means, scaled, third := row[:channels], row[channels:2*channels], row[2*channels:]
		e.kernels.Pool(means, third, src.From(i*e.area, 0), e.area)
		for c := range means {
			means[c] /= float32(e.area)
			scaled[c] = means[c] * size
			if forValue {
				third[c] = means[c] * (size*size - 0.1)
			}
		}
	}
}
