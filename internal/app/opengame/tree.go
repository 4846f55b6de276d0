package opengame

import (
	"iter"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

const noParent = -1

// tree is one record of a [collection], parsed, with the number of each node.
type tree struct {
	record *record.Record
	index  int // in the collection
	// isGame says that it was played here, or was a whole game before any edit.
	isGame bool
	// The stored nodes are numbered from root on, and the next to be added gets next.
	root, stored, next int

	nodes   []*sgf.Node // the stored ones, then those added
	parents []int32     // in the order of nodes
	addedAt map[int]int // the index in nodes of each added one, by its number
	ids     map[*sgf.Node]int32
	removed map[int]bool

	unsaved transaction
	history history
}

func newTree(r *record.Record, index, root int) *tree {
	t := &tree{
		record:  r,
		index:   index,
		root:    root,
		next:    root,
		addedAt: map[int]int{},
		ids:     map[*sgf.Node]int32{nil: noParent},
		removed: map[int]bool{},
	}
	t.number(r.Root, noParent)
	t.stored = len(t.nodes)
	return t
}

// preorder yields the nodes under a root in the order written, each with its parent.
func preorder(root *sgf.Node) iter.Seq2[*sgf.Node, *sgf.Node] {
	return func(yield func(n, parent *sgf.Node) bool) {
		type visit struct{ node, parent *sgf.Node }
		for pending := []visit{{node: root}}; len(pending) > 0; {
			at := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if !yield(at.node, at.parent) {
				return
			}
			for _, child := range slices.Backward(at.node.Children) {
				pending = append(pending, visit{child, at.node})
			}
		}
	}
}

// inFileOrder returns the nodes in the order in which they would now be written.
func (t *tree) inFileOrder() (nodes []*sgf.Node) {
	for n := range preorder(t.record.Root) {
		nodes = append(nodes, n)
	}
	return nodes
}

// number gives the next numbers to the nodes of a branch, which is a child of another node.
func (t *tree) number(branch *sgf.Node, above int) {
	for n, parent := range preorder(branch) {
		if n != branch {
			above = t.id(parent)
		}
		t.ids[n] = int32(t.next)
		t.nodes = append(t.nodes, n)
		t.parents = append(t.parents, int32(above))
		t.next++
	}
}

// indexOf returns where a node is in nodes, or -1 if it is another record's.
func (t *tree) indexOf(node int) int {
	if node >= t.root && node < t.root+t.stored {
		return node - t.root
	}
	if i, added := t.addedAt[node]; added {
		return i
	}
	return -1
}

func (t *tree) id(n *sgf.Node) int      { return int(t.ids[n]) }
func (t *tree) node(node int) *sgf.Node { return t.nodes[t.indexOf(node)] }
func (t *tree) parent(node int) int     { return int(t.parents[t.indexOf(node)]) }

// rank returns a node's place among its parent's children, from 0.
func (t *tree) rank(node int) int { return slices.Index(t.node(t.parent(node)).Children, t.node(node)) }

// nearestKept returns a node, or its nearest ancestor that has not been removed.
func (t *tree) nearestKept(node int) int {
	for at := node; at != noParent; at = t.parent(at) {
		if t.removed[at] {
			node = t.parent(at)
		}
	}
	return node
}

func (t *tree) has(node int) bool { return t.indexOf(node) >= 0 && t.nearestKept(node) == node }

// path returns the nodes from the root to a node.
func (t *tree) path(node int) (path []*sgf.Node) {
	for at := node; at != noParent; at = t.parent(at) {
		path = append(path, t.node(at))
	}
	slices.Reverse(path)
	return path
}

// line returns the path to a node, and on by first children to the end, less any end mark.
func (t *tree) line(node int) []*sgf.Node {
	line := slices.AppendSeq(t.path(t.parent(node)), t.node(node).MainLine())
	if last := len(line) - 1; t.isEndMark(t.id(line[last])) {
		return line[:last]
	}
	return line
}

func (t *tree) stateAt(node int) game.State { return t.record.StateAt(t.path(node)) }

// shownLine returns the node to show for one that may be removed or an end mark, and the
// line through it. That goes on toward another node, if it can.
func (t *tree) shownLine(node int, toward *int) (int, []*sgf.Node) {
	node = t.nearestKept(node)
	if t.isEndMark(node) {
		return t.parent(node), t.line(node)
	}
	if toward != nil && t.has(*toward) {
		line := t.line(*toward)
		if slices.Contains(line, t.node(node)) {
			return node, line
		}
	}
	return node, t.line(node)
}

// lastPlayable returns a node, or the last before it to which the game can be played if
// an illegal move stops it. Both show the same position.
func (t *tree) lastPlayable(node int) int {
	cursor := t.record.Cursor()
	if _, goesOn := cursor.State().(game.MoveForcer); goesOn {
		return node
	}
	playable := node
	for _, n := range t.path(node) {
		if t.record.SetsUp(n) {
			playable = node // play begins afresh
		}
		err := cursor.Enter(n)
		_, moved := t.record.Move(n)
		if err != nil && moved && n != t.record.Root && playable == node {
			playable = t.parent(t.id(n))
		}
	}
	return playable
}

// follows reports whether a node, removed or not, is one of some others or below one.
func (t *tree) follows(node int, others []int) bool {
	if t.indexOf(node) < 0 {
		return false
	}
	for at := node; at != noParent; at = t.parent(at) {
		if slices.Contains(others, at) {
			return true
		}
	}
	return false
}
