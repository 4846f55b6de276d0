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

// tree is one record of a [collection], parsed, with the number of each node.
type tree struct {
	record *record.Record
	index  int // in the collection
	// The stored nodes are numbered from root on, and the next to be added gets next.
	root, stored, next int

	nodes   []*sgf.Node // the stored ones, then those added
	parents []int32     // in the order of nodes
	addedAt map[int]int // the index in nodes of each added one, by its number
	ids     map[*sgf.Node]int32
	removed map[int]bool

	// The edits not yet saved, and the ways to take them back.
	edits []store.Edit
	undo  []func()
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

// inFileOrder returns the nodes in the order in which they would now be written.
func (t *tree) inFileOrder() (nodes []*sgf.Node) {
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
	for _, n := range t.path(node) {
		err := cursor.Enter(n)
		_, moved := t.record.Move(n)
		if err != nil && moved && n != t.record.Root {
			return t.parent(t.id(n))
		}
	}
	return node
}

// recordEdit logs an edit that is about to change one node, and the way to undo it.
func (t *tree) recordEdit(action string, node int, properties []sgf.Property, changed *sgf.Node) {
	e := store.Edit{Action: action, Node: node}
	if len(properties) > 0 {
		e.SGF = sgf.Format(&sgf.Node{Properties: properties})
	}
	t.edits = append(t.edits, e)

	before := *changed
	count := len(t.nodes)
	next := t.next
	changed.Children = slices.Clone(changed.Children)
	t.undo = append(t.undo, func() {
		for _, n := range t.nodes[count:] {
			delete(t.addedAt, t.id(n))
			delete(t.ids, n)
		}
		delete(t.removed, node)
		t.next = next
		t.nodes = t.nodes[:count]
		t.parents = t.parents[:count]
		*changed = before
	})
}

// commit keeps the edits made since the last commit or rollback.
func (t *tree) commit() {
	t.edits = nil
	t.undo = nil
}

// rollBack undoes them.
func (t *tree) rollBack() {
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
	t.commit()
}

func (t *tree) add(parent int, properties []sgf.Property) int {
	above := t.node(parent)
	n := &sgf.Node{Properties: properties}
	t.recordEdit(addEdit, parent, properties, above)
	above.Children = append(above.Children, n)
	t.addedAt[t.next] = len(t.nodes)
	return t.number(n, parent)
}

// set lets edit change a node's properties.
func (t *tree) set(node int, edit func(*sgf.Node)) {
	n := t.node(node)
	copied := &sgf.Node{Properties: slices.Clone(n.Properties)}
	edit(copied)
	t.recordEdit(setEdit, node, copied.Properties, n)
	n.Properties = copied.Properties
}

// rearrange removes or promotes a node that is not a root.
func (t *tree) rearrange(action string, node int) {
	above := t.node(t.parent(node))
	n := t.node(node)
	t.recordEdit(action, node, nil, above)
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
