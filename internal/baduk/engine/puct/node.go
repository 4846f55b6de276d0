package puct

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// index is a node's place in the graph.
type index int32

const (
	root index = 0
	// none is an unvisited edge's child, and the end of a list. It can share the root's index,
	// since the root is nobody's child and in no list.
	none index = 0
	// pending is the child of an edge whose first playout is in flight.
	pending index = -1
)

// edge is a move. Its visits are fewer than its child's if other edges lead there too.
type edge struct {
	move      position.Move
	sqrtPrior uint16 // out of the largest uint16; the square root keeps small priors apart
	child     index
	visits    uint32
}

func newEdge(m position.Move, prior float32) edge {
	sqrtPrior := min(max(math.Sqrt(float64(prior)), 1./math.MaxUint16), 1)
	return edge{move: m, sqrtPrior: uint16(sqrtPrior * math.MaxUint16)}
}

func (e *edge) prior() float64 {
	x := float64(e.sqrtPrior) / math.MaxUint16
	return x * x
}

func findEdge(edges []edge, m position.Move) *edge {
	for i := range edges {
		if edges[i].move == m {
			return &edges[i]
		}
	}
	return nil
}

// stats is a weighted mean of evaluations, for the side to move.
type stats struct {
	value       float64 // P(win) - P(loss)
	valueSquare float64
	lead        float64 // in points
	bias        float64 // the subtree value bias correction of the utility
}

func newStats(value, lead float64) stats {
	return stats{value: value, valueSquare: value * value, lead: lead}
}

func (s *stats) winrate() float64 { return min(max((1+s.value)/2, 0), 1) }

// variance returns the variance of the value.
func (s *stats) variance() float64 { return max(s.valueSquare-s.value*s.value, 0) }

// flipped returns the stats for the other side.
func (s *stats) flipped() stats {
	return stats{value: -s.value, valueSquare: s.valueSquare, lead: -s.lead, bias: -s.bias}
}

// add adds other stats with a weight.
func (s *stats) add(other stats, weight float64) {
	s.value += weight * other.value
	s.valueSquare += weight * other.valueSquare
	s.lead += weight * other.lead
	s.bias += weight * other.bias
}

// node is a position.
type node struct {
	key  uint64
	next index // in its hash bucket, or in the free list
	// own is the position's evaluation, which stands for the visits that no edge has. mean
	// takes in the children too.
	own, mean stats
	bias      biasContribution
	visits    uint32
	inFlight  int32 // unfinished playouts that have passed through it, each a virtual loss
	edgeCount int16
	toMove    baduk.Color
	marked    bool           // by the garbage collector
	edges     [maxEdges]edge // the highest prior first
}

// terminal reports whether a node below the root is the end of a game.
func (n *node) terminal() bool { return n.edgeCount == 0 }

// sign is 1 if a side is to move at the node, and otherwise -1.
func (n *node) sign(side baduk.Color) float64 {
	if n.toMove == side {
		return 1
	}
	return -1
}
