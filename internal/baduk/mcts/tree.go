package mcts

import (
	"iter"
	"math"
	"sync"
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

	children link
	move     playout.Point
	chance   uint16 // the upper half of a float32
}

func (n *node) prior() float32 { return math.Float32frombits(uint32(n.chance) << 16) }

// link is the place of a block in the tree, or one of the states below. Storing a place
// publishes the block.
type link struct{ atomic.Uint32 }

const (
	open      = iota // there are moves without nodes
	expanding        // a thread is adding some
	complete
	firstPlace
)

// block is some of a node's children, the likeliest first. A node starts with one, and
// gets more as it is visited. Blocks are all of a size so that any can replace any other.
type block struct {
	nodes [blockSize]node
	next  link
	size  uint32
}

const blockSize = 21 // which makes 512 bytes

func (b *block) all() []node { return b.nodes[:b.size] }

// tree is a fixed store of blocks that the threads share.
type tree struct {
	root   node
	blocks []block

	mu    sync.Mutex
	fresh uint32 // the first place that has never been used
	// discarded are blocks that nothing links to. What they link to is discarded in turn when
	// they are used again, so that dropping any part of the tree takes no time.
	discarded []uint32
	full      atomic.Bool
}

func newTree(megabytes int) *tree {
	n := megabytes << 20 / int(unsafe.Sizeof(block{}))
	return &tree{blocks: make([]block, n), fresh: firstPlace, discarded: make([]uint32, 0, n)}
}

// at returns the block that a link leads to, or nil.
func (t *tree) at(l *link) *block {
	if place := l.Load(); place >= firstPlace {
		return &t.blocks[place]
	}
	return nil
}

// childrenOf yields nothing for a leaf.
func (t *tree) childrenOf(n *node) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for b := t.at(&n.children); b != nil; b = t.at(&b.next) {
			for i := range b.all() {
				if !yield(&b.nodes[i]) {
					return
				}
			}
		}
	}
}

// reserve returns the place of an empty block, and whether there was one.
func (t *tree) reserve() (place uint32, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last := len(t.discarded) - 1; last >= 0 {
		place, t.discarded = t.discarded[last], t.discarded[:last]
		b := &t.blocks[place]
		for i := range b.all() {
			t.cut(&b.nodes[i].children)
		}
		t.cut(&b.next)
		b.size = 0
		return place, true
	}
	if int(t.fresh) == len(t.blocks) {
		t.full.Store(true)
		return 0, false
	}
	t.fresh++
	return t.fresh - 1, true
}

// cut discards what a link leads to. Like the methods below, it is not for a tree that
// threads are searching.
func (t *tree) cut(l *link) {
	if place := l.Load(); place >= firstPlace {
		t.discarded = append(t.discarded, place)
		t.full.Store(false)
	}
	l.Store(open)
}

// reset empties the tree.
func (t *tree) reset() {
	t.cut(&t.root.children)
	t.root.own.Store(0)
}

// advance makes the root's child for a move the root, and reports whether there was one.
func (t *tree) advance(move playout.Point) bool {
	for child := range t.childrenOf(&t.root) {
		if child.move == move {
			below := child.children.Swap(open)
			t.cut(&t.root.children)
			t.root.children.Store(below)
			t.root.own.Store(child.own.Load())
			return true
		}
	}
	return false
}

// recycle frees at least half of the tree, by making leaves of its least visited nodes.
// They keep their results, and grow again if the search comes back to them.
func (t *tree) recycle() {
	// A search that has filled the tree has spent about that many visits on each block.
	least := max(t.root.own.visits()/uint64(len(t.blocks)), 1)
	for kept := len(t.blocks); kept > len(t.blocks)/2; {
		least *= 2
		kept = t.prune(&t.root, least)
	}
}

// prune cuts off the children of the nodes below n that have too few visits, and counts
// the blocks that it keeps.
func (t *tree) prune(n *node, least uint64) (kept int) {
	for b := t.at(&n.children); b != nil; b = t.at(&b.next) {
		kept++
		for i := range b.all() {
			if child := &b.nodes[i]; child.own.visits() >= least {
				kept += t.prune(child, least)
			} else {
				t.cut(&child.children)
			}
		}
	}
	return kept
}
