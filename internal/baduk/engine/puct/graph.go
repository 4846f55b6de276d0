package puct

import (
	"unsafe"

	"github.com/kishi/kishi/internal/compute/hugepages"
)

// graph is a fixed pool of nodes, with a transposition table that finds them by their keys. A key
// includes the number of moves played, so the graph has no cycle. Nodes that the root no longer
// reaches stay until their room is needed, and serve as a cache of evaluations.
type graph struct {
	nodes    []node
	buckets  []index // each the head of a chain
	freeList index
	used     int
	// rootEdges has every move, in place of the root's own edges.
	rootEdges []edge
}

// minNodes leaves room to search under a root that has every move of the largest board.
const minNodes = 2048

// nodeBytes is what a node takes, with its bucket and its part of the bias table.
const nodeBytes = int(unsafe.Sizeof(node{}) + unsafe.Sizeof(index(0)) + unsafe.Sizeof(biasEntry{})/nodesPerBiasEntry)

// newGraph returns a graph that lasts as long as its engine.
func newGraph(e *Engine, bytes int) graph {
	n := max(bytes/nodeBytes, minNodes)
	return graph{
		nodes:   hugepages.Unmanaged[node](e, n)[:1],
		buckets: make([]index, n),
		used:    1, // the root
	}
}

func (g *graph) edges(i index) []edge {
	if i == root {
		return g.rootEdges
	}
	return g.nodes[i].edges[:g.nodes[i].edgeCount]
}

func (g *graph) freeNodes() int { return cap(g.nodes) - g.used }

func (g *graph) bucket(key uint64) *index { return &g.buckets[(key>>16)%uint64(len(g.buckets))] }

// find returns the node with a key, or none.
func (g *graph) find(key uint64) index {
	i := *g.bucket(key)
	for i != none && g.nodes[i].key != key {
		i = g.nodes[i].next
	}
	return i
}

// add stores a node, for which there must be room.
func (g *graph) add(n *node) index {
	i := g.freeList
	if i == none {
		i = index(len(g.nodes))
		g.nodes = g.nodes[:i+1]
	} else {
		g.freeList = g.nodes[i].next
	}
	g.nodes[i] = *n
	g.link(i)
	return i
}

// link enters a node in the transposition table.
func (g *graph) link(i index) {
	bucket := g.bucket(g.nodes[i].key)
	g.nodes[i].next = *bucket
	*bucket = i
	g.used++
}

// unlinkAll empties the transposition table and the free list.
func (g *graph) unlinkAll() {
	for i := range g.nodes {
		*g.bucket(g.nodes[i].key) = none
	}
	g.freeList = none
	g.used = 1
}

// clear forgets everything.
func (g *graph) clear() {
	if g.nodes != nil {
		g.unlinkAll()
		g.nodes = g.nodes[:1]
		g.rootEdges = nil
	}
}

// setRoot puts a new root in place. Its edges take over what the graph already has below the position.
func (g *graph) setRoot(n *node, edges []edge) {
	var oldEdges []edge
	if n.key == g.nodes[root].key {
		oldEdges = g.rootEdges
	} else if i := g.find(n.key); i != none {
		oldEdges = g.edges(i)
	}

	g.nodes[root] = *n
	g.rootEdges = edges
	for _, old := range oldEdges {
		if e := findEdge(edges, old.move); e != nil {
			e.child = old.child
			e.visits = old.visits
			g.nodes[root].visits += old.visits
		}
	}
}

// collectGarbage frees a quarter of a full graph by mark and sweep: first what the root does not reach,
// and then what is below the least visited nodes.
func (g *graph) collectGarbage() {
	giveUpAt := 4 * uint64(g.nodes[root].visits)
	for minVisits := uint64(1); g.freeNodes() < cap(g.nodes)/4 && minVisits < giveUpAt; minVisits *= 2 {
		g.mark(root, minVisits)
		g.sweep()
	}
}

// mark marks what a node reaches. One with under minVisits loses its children, and
// takes what they found for its own evaluation.
func (g *graph) mark(i index, minVisits uint64) {
	n := &g.nodes[i]
	n.marked = true
	edges := g.edges(i)

	if i != root && uint64(n.visits) < minVisits && n.inFlight == 0 {
		n.own = n.mean
		for k := range edges {
			edges[k].child = none
			edges[k].visits = 0
		}
		return
	}
	for _, e := range edges {
		if e.child != none && e.child != pending && !g.nodes[e.child].marked {
			g.mark(e.child, minVisits)
		}
	}
}

// sweep rebuilds the transposition table from the marked nodes, and the free list from the rest.
func (g *graph) sweep() {
	g.unlinkAll()
	for i := index(len(g.nodes) - 1); i > root; i-- {
		n := &g.nodes[i]
		if n.marked {
			n.marked = false
			g.link(i)
		} else {
			n.next = g.freeList
			g.freeList = i
		}
	}
}
