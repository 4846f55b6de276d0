package puct

import (
	"math"
	"unsafe"

	"github.com/kishi/kishi/internal/baduk/network/position"
)

// index names a node. The root is nobody's child, so as a child it means none.
type index int32

const root index = 0

type edge struct {
	move  position.Move
	prior uint16 // its square root, out of the largest uint16, to keep small ones apart
	child index
}

func newEdge(m position.Move, prior float32) edge {
	return edge{move: m, prior: uint16(max(math.Sqrt(float64(prior))*math.MaxUint16, 1))}
}

func (e edge) chance() float64 {
	x := float64(e.prior) / math.MaxUint16
	return x * x
}

// tally sums up the evaluations at and below a node, for the side that moved into it.
type tally struct {
	visits          float64
	values, squares float64 // of the chance of winning less that of losing
	leads           float64
}

func (t *tally) add(value, lead float64) {
	t.visits, t.values, t.squares, t.leads = t.visits+1, t.values+value, t.squares+value*value, t.leads+lead
}

func (t tally) value() float64   { return t.values / t.visits }
func (t tally) lead() float64    { return t.leads / t.visits }
func (t tally) winrate() float64 { return min(max((1+t.value())/2, 0), 1) }

func (t tally) variance() float64 { return max(t.squares/t.visits-t.value()*t.value(), 0) }

// doubt is the standard error of the value. A few visits that agree prove little.
func (t tally) doubt() float64 { return math.Sqrt((t.variance() + 2/(t.visits*t.visits)) / t.visits) }

// node is a position. One without visits awaits its evaluation, and one with visits
// and no edges is the end of a game.
type node struct {
	tally
	underWay int32 // playouts that have passed through it and not yet come back
	count    int32
	edges    [breadth]edge
}

// tree holds a fixed number of nodes.
type tree struct {
	nodes []node
	free  []index
	// rootEdges has every move, in place of the root's own edges.
	rootEdges []edge
}

// leastNodes leaves room to search under a root that has every move of the largest board.
const leastNodes = 2048

func newTree(bytes int) tree {
	n := max(bytes/int(unsafe.Sizeof(node{})+unsafe.Sizeof(root)), leastNodes)
	return tree{nodes: make([]node, 1, n), free: make([]index, 0, n)}
}

func (t *tree) edges(i index) []edge {
	if i == root {
		return t.rootEdges
	}
	return t.nodes[i].edges[:t.nodes[i].count]
}

func (t *tree) room() int { return cap(t.nodes) - len(t.nodes) + len(t.free) }

// grow returns an empty node, for which there must be room.
func (t *tree) grow() (i index) {
	if n := len(t.free); n > 0 {
		i, t.free = t.free[n-1], t.free[:n-1]
		t.nodes[i] = node{}
		return i
	}
	t.nodes = append(t.nodes, node{})
	return index(len(t.nodes) - 1)
}

// cut frees all that hangs from some edges.
func (t *tree) cut(edges []edge) {
	for i := range edges {
		if child := edges[i].child; child != root {
			t.cut(t.edges(child))
			t.free, edges[i].child = append(t.free, child), root
		}
	}
}

// thin frees a quarter of a full tree, by cutting what is below its least visited
// nodes. These keep their tallies.
func (t *tree) thin() {
	for least := 2.0; t.room() < cap(t.nodes)/4 && least < 2*t.nodes[root].visits; least *= 2 {
		t.cutBelow(root, least)
	}
}

func (t *tree) cutBelow(i index, least float64) {
	if n := &t.nodes[i]; i != root && n.visits < least && n.underWay == 0 {
		t.cut(t.edges(i))
		return
	}
	for _, e := range t.edges(i) {
		if e.child != root {
			t.cutBelow(e.child, least)
		}
	}
}

func find(edges []edge, m position.Move) *edge {
	for i := range edges {
		if edges[i].move == m {
			return &edges[i]
		}
	}
	return nil
}

// clear forgets everything.
func (t *tree) clear() { t.nodes, t.free, t.rootEdges = t.nodes[:1], t.free[:0], nil }

// advance gives the tree a new root, which some moves lead to and which has the given
// edges and evaluation. It keeps what was found below those edges.
func (t *tree) advance(moves []position.Move, edges []edge, own tally) {
	old := t.rootEdges
	for _, m := range moves {
		if e := find(old, m); e != nil && e.child != root {
			old = t.edges(e.child)
		} else {
			old = nil
		}
	}
	for i := range old {
		if e := find(edges, old[i].move); e != nil && old[i].child != root {
			e.child, old[i].child = old[i].child, root
			kept := t.nodes[e.child].tally
			own = tally{own.visits + kept.visits, own.values - kept.values, own.squares + kept.squares, own.leads - kept.leads}
		}
	}
	if own.visits == 1 {
		t.clear()
	}
	t.cut(t.rootEdges)
	t.nodes[root], t.rootEdges = node{tally: own}, edges
}
