package mcts

import (
	"sync/atomic"
	"unsafe"

	"github.com/kishi/kishi/internal/baduk/playout"
)

// tally counts playouts in its top 28 bits and sums their rewards in the rest,
// so that one atomic addition records a result.
type tally struct{ atomic.Uint64 }

const (
	visitShift = 36
	oneVisit   = 1 << visitShift
	// fullReward is the reward for a win by the whole board.
	fullReward = 255
	// maxPlayouts stops a search well before a tally overflows.
	maxPlayouts = 1 << 27
)

// read returns the playouts and how many of them were won.
func (t *tally) read() (visits, wins float32) {
	n := t.Load()
	return float32(int64(n >> visitShift)), float32(int64(n%oneVisit)) * (1.0 / fullReward)
}

func (t *tally) visits() uint64 { return t.Load() >> visitShift }

func (t *tally) winrate() float64 { return winrateOf(t.Load()) }

func winrateOf(n uint64) float64 {
	if n < oneVisit {
		return 0.5
	}
	return float64(n%oneVisit) / float64(n>>visitShift*fullReward)
}

// node is a move in the tree. Its results are for the side that makes the move.
type node struct {
	own  tally // of the playouts through this node
	rave tally // of those through its parent in which the side had this point first

	priorVisits, priorWins float32
	// first is the place of the first child in the tree, or one of the states
	// below. Storing it publishes the children and their number.
	first    atomic.Uint32
	children uint16
	move     playout.Point
}

// The states of a node without children. No child has these places.
const (
	leaf = iota
	expanding
	firstPlace
)

// tree is a fixed store of nodes that the threads share. When it is full the
// search goes on with the leaves that it has.
type tree struct {
	nodes []node
	used  atomic.Int64
}

func newTree(megabytes int) *tree {
	return &tree{nodes: make([]node, megabytes<<20/int(unsafe.Sizeof(node{})))}
}

// reset empties the tree and returns its root.
func (t *tree) reset() *node {
	t.used.Store(firstPlace)
	t.nodes[0] = node{}
	return &t.nodes[0]
}

// threshold returns the visits that a leaf needs to get children. It doubles
// each time half of the remaining room goes, so that a long search keeps room
// for its main lines.
func (t *tree) threshold() uint64 {
	room := max(int64(len(t.nodes))-t.used.Load(), 1)
	return uint64(expandVisits * int64(len(t.nodes)) / room)
}

// reserve returns the place of n unused nodes, and whether there was room.
func (t *tree) reserve(n int) (first int, ok bool) {
	end := t.used.Add(int64(n))
	return int(end) - n, end <= int64(len(t.nodes))
}

// childrenOf returns nothing for a leaf.
func (t *tree) childrenOf(n *node) []node {
	if first := n.first.Load(); first >= firstPlace {
		return t.nodes[first : first+uint32(n.children)]
	}
	return nil
}

// mostUrgent returns the child with the best blend of its own results and its
// RAVE results, weighted as in Gelly and Silver's minimum-error schedule. The
// priors and RAVE leave no need for an exploration term.
func mostUrgent(children []node) *node {
	best, bestValue := 0, float32(-1)
	for i := range children {
		child := &children[i]
		visits, wins := child.own.read()
		raveVisits, raveWins := child.rave.read()
		weight := 1 + raveVisits*(1.0/raveEquivalence)
		value := ((wins+child.priorWins)*weight + raveWins) / ((visits+child.priorVisits)*weight + raveVisits)
		if value > bestValue {
			best, bestValue = i, value
		}
	}
	return &children[best]
}
