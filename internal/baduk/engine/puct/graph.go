package puct

import (
	"math"
	"unsafe"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/compute/hugepages"
)

// index names a node. The root is nobody's child, so as a child it means none.
type index int32

const (
	root index = 0
	// pending is the child of an edge whose first playout is in flight.
	pending index = -1
)

// edge is a move. Its visits are fewer than its child's if other edges lead there too.
type edge struct {
	move      position.Move
	sqrtPrior uint16 // out of the largest uint16, to keep small ones apart
	child     index
	visits    uint32
}

func newEdge(m position.Move, prior float32) edge {
	return edge{move: m, sqrtPrior: uint16(min(max(math.Sqrt(float64(prior)), 1./math.MaxUint16), 1) * math.MaxUint16)}
}

func (e *edge) prior() float64 {
	x := float64(e.sqrtPrior) / math.MaxUint16
	return x * x
}

// stats is a weighted mean of evaluations, for the side to move.
type stats struct {
	// value is the chance of winning less that of losing, and square the mean of its square.
	value, square float64
	lead          float64
	// bias is the correction of the utility.
	bias float64
}

func (s *stats) variance() float64 { return max(s.square-s.value*s.value, 0) }

// flipped returns the stats for the other side.
func (s *stats) flipped() stats { return stats{-s.value, s.square, -s.lead, -s.bias} }

// add adds a share of other stats.
func (s *stats) add(other stats, share float64) {
	s.value += share * other.value
	s.square += share * other.square
	s.lead += share * other.lead
	s.bias += share * other.bias
}

// node is a position. One without edges is the end of a game.
type node struct {
	key  uint64
	next index // in its bucket, or in the list of free nodes
	// own is the position's evaluation, which stands for the visits that no edge has. mean
	// takes in the children too.
	own, mean stats
	pattern   patternShare
	visits    uint32
	inFlight  int32 // playouts that have passed through it, each a virtual loss
	count     int16
	toMove    baduk.Color
	marked    bool
	edges     [breadth]edge
}

// sign is 1 if a side is to move at the node, and otherwise -1.
func (n *node) sign(side baduk.Color) float64 {
	if n.toMove == side {
		return 1
	}
	return -1
}

// graph holds a fixed number of nodes, which it finds by their keys. A key includes the
// number of moves played, so the graph has no cycle. Nodes that the root no longer
// reaches stay until their room is needed, and serve as a cache.
type graph struct {
	nodes   []node
	buckets []index
	free    index
	used    int
	// rootEdges has every move, in place of the root's own edges.
	rootEdges []edge
}

// leastNodes leaves room to search under a root that has every move of the largest board.
const leastNodes = 2048

// nodeBytes is what a node takes, with its bucket and its part of the table of biases.
const nodeBytes = int(unsafe.Sizeof(node{}) + unsafe.Sizeof(root) + unsafe.Sizeof(patternError{})/nodesForPattern)

// newGraph returns a graph that lasts as long as its engine.
func newGraph(e *Engine, bytes int) graph {
	n := max(bytes/nodeBytes, leastNodes)
	return graph{nodes: hugepages.Unmanaged[node](e, n)[:1], buckets: make([]index, n), used: 1}
}

func (g *graph) edges(i index) []edge {
	if i == root {
		return g.rootEdges
	}
	return g.nodes[i].edges[:g.nodes[i].count]
}

func (g *graph) room() int { return cap(g.nodes) - g.used }

func (g *graph) bucket(key uint64) *index { return &g.buckets[(key>>16)%uint64(len(g.buckets))] }

// find returns the node with a key, or the root if there is none.
func (g *graph) find(key uint64) index {
	i := *g.bucket(key)
	for i != root && g.nodes[i].key != key {
		i = g.nodes[i].next
	}
	return i
}

// add stores a node, for which there must be room.
func (g *graph) add(n *node) index {
	i := g.free
	if i == root {
		i = index(len(g.nodes))
		g.nodes = g.nodes[:i+1]
	} else {
		g.free = g.nodes[i].next
	}
	g.nodes[i] = *n
	g.link(i)
	return i
}

func (g *graph) link(i index) {
	bucket := g.bucket(g.nodes[i].key)
	g.nodes[i].next = *bucket
	*bucket = i
	g.used++
}

func (g *graph) unlinkAll() {
	for i := range g.nodes {
		*g.bucket(g.nodes[i].key) = root
	}
	g.free, g.used = root, 1
}

// clear forgets everything.
func (g *graph) clear() {
	if g.nodes != nil {
		g.unlinkAll()
		g.nodes, g.rootEdges = g.nodes[:1], nil
	}
}

// collect frees a quarter of a full graph: first what the root does not reach, and then
// what is below the least visited nodes.
func (g *graph) collect() {
	for least := uint64(1); g.room() < cap(g.nodes)/4 && least < 4*uint64(g.nodes[root].visits); least *= 2 {
		g.mark(root, least)
		g.unlinkAll()
		for i := index(len(g.nodes) - 1); i > root; i-- {
			if n := &g.nodes[i]; n.marked {
				n.marked = false
				g.link(i)
			} else {
				n.next = g.free
				g.free = i
			}
		}
	}
}

// mark marks what a node reaches. One with under so many visits loses its children, and
// takes what they found for its own evaluation.
func (g *graph) mark(i index, least uint64) {
	n, edges := &g.nodes[i], g.edges(i)
	n.marked = true
	prune := i != root && uint64(n.visits) < least && n.inFlight == 0
	if prune {
		n.own = n.mean
	}
	for k := range edges {
		if e := &edges[k]; prune {
			e.child, e.visits = root, 0
		} else if e.child > root && !g.nodes[e.child].marked {
			g.mark(e.child, least)
		}
	}
}

func findEdge(edges []edge, m position.Move) *edge {
	for i := range edges {
		if edges[i].move == m {
			return &edges[i]
		}
	}
	return nil
}

// setRoot puts a new root in place, with what is known already below its edges.
func (g *graph) setRoot(n *node, edges []edge) {
	known := g.rootEdges
	if n.key != g.nodes[root].key {
		known = nil
		if i := g.find(n.key); i != root {
			known = g.edges(i)
		}
	}
	g.nodes[root], g.rootEdges = *n, edges
	for _, old := range known {
		if e := findEdge(edges, old.move); e != nil {
			e.child, e.visits = old.child, old.visits
			g.nodes[root].visits += old.visits
		}
	}
}
