package guide

import (
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/compute/vector"
)

const (
	poolWidth  = 32 // of the layer that the position has; each node has a row
	poolScale  = 0.125
	shiftScale = 0.25
	meanScale  = 0.0625
	deepBlocks = 5
)

type row = vector.Row

// Depth chooses a network.
type Depth uint8

// The depths. The deep network takes about seven times as long.
const (
	Quick Depth = iota
	Deep
)

// weights is one network's, for one side to move. Each node sums the embeddings of its features.
// In the deep network these sums are a residual stream, to which each block adds
//
//	Self*x[i] + Neighbour*(the sum of x[j] beside i) + Global*(the sum of all x)*meanScale + bias
//
// where x is the stream after a ReLU. The nodes are then pooled into a view of the position, which gives the
// two heads and also shifts the row by which the moves are scored.
type weights []row

// Where the parts of the weights begin.
const (
	policyRow   = featureCount // after the embeddings
	poolRows    = policyRow + 1
	poolBiasRow = poolRows + poolWidth
	shiftRows   = poolBiasRow + 1
	headRows    = shiftRows + poolWidth // Win and Effort, each with its bias after poolWidth weights
	quickRows   = headRows + 2          // and here the blocks begin
	deepRows    = quickRows + deepBlocks*blockRows

	// Within a block.
	selfRows      = 0
	neighbourRows = selfRows + vector.Width
	globalRows    = neighbourRows + vector.Width
	biasRow       = globalRows + vector.Width
	blockRows     = biasRow + 1
)

func (w weights) blocks() int         { return (len(w) - quickRows) / blockRows }
func (w weights) block(i int) weights { return w[quickRows+i*blockRows:][:blockRows] }

// Network is the two networks.
type Network struct {
	quick [2][quickRows]row // by the side to move
	deep  [2][deepRows]row
}

func (n *Network) weights(depth Depth, side localboard.Side) weights {
	if depth == Deep {
		return n.deep[side][:]
	}
	return n.quick[side][:]
}

// Output is a network's evaluation of a position, for the side to move.
type Output struct {
	Win    float32                      // the log odds of winning
	Effort float32                      // the log of the nodes needed to solve it
	Moves  [localboard.MaxMoves]float32 // for each move, its policy logit

	// The activations, which training needs. Layer b is the input of block b, and the last is the heads'.
	nodes                  int
	stream, messages       [maxNodes]row
	layers                 [deepBlocks + 1][maxNodes]row
	means                  [deepBlocks]row
	pooled, policy, hidden row
}

// Evaluate is the forward pass, of the network that the features are for.
func (n *Network) Evaluate(f *Features, output *Output) {
	if f.graph != nil {
		n.weights(Deep, f.turn).evaluate(f, output)
	} else {
		n.weights(Quick, f.turn).evaluate(f, output)
	}
}

// of returns the features of a node that count.
func (f *Features) of(node int) []uint16 {
	switch {
	case node >= len(f.moves):
		return f.graph.others[node-len(f.moves)][:]
	case f.moves[node][0] == passFeature:
		return f.moves[node][:1]
	}
	return f.moves[node][:]
}

// itself picks a slice's first row.
var itself = []uint16{0}

func (w weights) evaluate(f *Features, out *Output) {
	var zero, shared row
	vector.Sum(&shared, &zero, w, f.position[:])
	out.nodes = len(f.moves)
	if w.blocks() == 0 {
		for i := range out.nodes {
			vector.Activate(&out.layers[0][i], &shared, w, f.of(i))
		}
	} else {
		out.nodes = f.graph.nodes
		for i := range out.nodes {
			vector.Sum(&out.stream[i], &shared, w, f.of(i))
			vector.Activate(&out.layers[0][i], &zero, out.stream[i:], itself)
		}
		for b := range w.blocks() {
			w.block(b).pass(f.graph, out, b)
		}
	}

	last := out.layers[w.blocks()][:out.nodes]
	out.pooled = row{}
	for i := range last {
		vector.AddScaled(&out.pooled, &last[i], poolScale)
	}
	for j := range poolWidth {
		out.hidden[j] = max(vector.Dot(&w[poolRows+j], &out.pooled)+w[poolBiasRow][j], 0)
	}
	out.hidden[poolWidth] = 1
	out.Win = vector.Dot(&out.hidden, &w[headRows])
	out.Effort = vector.Dot(&out.hidden, &w[headRows+1])

	var shift row
	vector.Combine(&shift, w[shiftRows:], out.hidden[:poolWidth])
	out.policy = w[policyRow]
	vector.AddScaled(&out.policy, &shift, shiftScale)
	for m := range f.moves {
		out.Moves[m] = vector.Dot(&last[m], &out.policy)
	}
}

// pass applies block b, whose weights are w.
func (w weights) pass(g *graph, out *Output, b int) {
	x := out.layers[b][:out.nodes]
	out.means[b] = row{}
	for i := range x {
		vector.AddScaled(&out.means[b], &x[i], meanScale)
		out.messages[i] = row{}
		vector.CombinePositive(&out.messages[i], w[neighbourRows:], &x[i])
	}
	global := w[biasRow]
	vector.CombinePositive(&global, w[globalRows:], &out.means[b])

	var zero row
	for i := range x {
		stream := &out.stream[i]
		vector.AddScaled(stream, &global, 1)
		vector.CombinePositive(stream, w[selfRows:], &x[i])
		if neighbours := g.neighbours(i); len(neighbours) > 0 {
			vector.Sum(stream, stream, out.messages[:], neighbours)
		}
		vector.Activate(&out.layers[b+1][i], &zero, out.stream[i:], itself)
	}
}
