package opengame

import (
	"fmt"
	"iter"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/sgf"
)

// The actions of a [store.Edit]. They are a stored format.
const (
	addEdit     = "add"     // a last child, with the properties in SGF
	setEdit     = "set"     // all of a node's properties
	removeEdit  = "remove"  // a node and what follows it
	promoteEdit = "promote" // a node to be its parent's first child
)

const noParent = -1

// tree is one game of a [collection], parsed, with the number of each node.
type tree struct {
	record *record.Record
	index  int // in the collection
	// The stored nodes are numbered from root on, and the next to be added gets next.
	root, stored, next int

	nodes   []*sgf.Node // the stored ones, then those added
	parents []int32     // in the order of nodes
	places  map[int]int // in nodes, of those added
	ids     map[*sgf.Node]int32
	removed map[int]bool

	// The edits not yet saved, and the ways to take them back.
	edits []store.Edit
	undo  []func()
}

func newTree(r *record.Record, index, root int) *tree {
	t := &tree{record: r, index: index, root: root, next: root, places: map[int]int{}, removed: map[int]bool{}}
	t.ids = map[*sgf.Node]int32{nil: noParent}
	for n, parent := range preorder(r.Root) {
		t.number(n, t.id(parent))
	}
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

// written returns the nodes in the order in which they would now be written.
func (t *tree) written() (nodes []*sgf.Node) {
	for n := range preorder(t.record.Root) {
		nodes = append(nodes, n)
	}
	return nodes
}

func (t *tree) number(n *sgf.Node, parent int) int {
	t.ids[n] = int32(t.next)
	t.nodes = append(t.nodes, n)
	t.parents = append(t.parents, int32(parent))
	t.next++
	return t.id(n)
}

// place returns where a node is in nodes, or -1 if it is another game's.
func (t *tree) place(node int) int {
	if node >= t.root && node < t.root+t.stored {
		return node - t.root
	}
	if place, added := t.places[node]; added {
		return place
	}
	return -1
}

func (t *tree) id(n *sgf.Node) int      { return int(t.ids[n]) }
func (t *tree) node(node int) *sgf.Node { return t.nodes[t.place(node)] }
func (t *tree) parent(node int) int     { return int(t.parents[t.place(node)]) }

// survivor returns a node, or its nearest ancestor that has not been removed.
func (t *tree) survivor(node int) int {
	for at := node; at != noParent; at = t.parent(at) {
		if t.removed[at] {
			node = t.parent(at)
		}
	}
	return node
}

func (t *tree) has(node int) bool { return t.place(node) >= 0 && t.survivor(node) == node }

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

// lastReached returns a node, or the last before it to which the game can be played if
// an illegal move stops it. Both show the same position.
func (t *tree) lastReached(node int) int {
	cursor := t.record.Cursor()
	if _, goesOn := cursor.State().(game.MoveForcer); goesOn {
		return node
	}
	for _, n := range t.path(node) {
		err := cursor.Enter(n)
		if _, moved := t.record.Move(n); err != nil && moved && n != t.record.Root {
			return t.parent(t.id(n))
		}
	}
	return node
}

// note records an edit that is about to change one node.
func (t *tree) note(action string, node int, properties []sgf.Property, changed *sgf.Node) {
	e := store.Edit{Action: action, Node: node}
	if len(properties) > 0 {
		e.SGF = sgf.Format(&sgf.Node{Properties: properties})
	}
	before, count, next := *changed, len(t.nodes), t.next
	changed.Children = slices.Clone(changed.Children)
	t.edits, t.undo = append(t.edits, e), append(t.undo, func() {
		for _, n := range t.nodes[count:] {
			delete(t.places, t.id(n))
			delete(t.ids, n)
		}
		delete(t.removed, node)
		t.next = next
		*changed, t.nodes, t.parents = before, t.nodes[:count], t.parents[:count]
	})
}

// finish keeps the edits made since it was last called, or takes them back.
func (t *tree) finish(keep bool) {
	for i := len(t.undo) - 1; i >= 0 && !keep; i-- {
		t.undo[i]()
	}
	t.edits, t.undo = nil, nil
}

func (t *tree) add(parent int, properties []sgf.Property) int {
	above, n := t.node(parent), &sgf.Node{Properties: properties}
	t.note(addEdit, parent, properties, above)
	above.Children = append(above.Children, n)
	t.places[t.next] = len(t.nodes)
	return t.number(n, parent)
}

// set lets edit change a node's properties.
func (t *tree) set(node int, edit func(*sgf.Node)) {
	n := t.node(node)
	copied := &sgf.Node{Properties: slices.Clone(n.Properties)}
	edit(copied)
	t.note(setEdit, node, copied.Properties, n)
	n.Properties = copied.Properties
}

// rearrange removes or promotes a node that is not a root.
func (t *tree) rearrange(action string, node int) {
	above, n := t.node(t.parent(node)), t.node(node)
	t.note(action, node, nil, above)
	above.Children = slices.DeleteFunc(above.Children, func(child *sgf.Node) bool { return child == n })
	if action == removeEdit {
		t.removed[node] = true
	} else {
		above.Children = slices.Insert(above.Children, 0, n)
	}
}

func (t *tree) replay(e store.Edit) error {
	var properties []sgf.Property
	if e.SGF != "" {
		nodes, err := sgf.Parse(e.SGF)
		if err != nil {
			return err
		}
		properties = nodes[0].Properties
	}
	switch {
	case e.Action == addEdit:
		t.add(e.Node, properties)
	case e.Action == setEdit:
		t.set(e.Node, func(n *sgf.Node) { n.Properties = properties })
	case (e.Action == removeEdit || e.Action == promoteEdit) && t.parent(e.Node) != noParent:
		t.rearrange(e.Action, e.Node)
	default:
		return fmt.Errorf("%.20q cannot be done to node %d", e.Action, e.Node)
	}
	return nil
}
