package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/record"
	"github.com/kishi/kishi/internal/store"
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

// tree gives the nodes of some records numbers that never change: those of the
// stored SGF in the order written, then those added by edits.
type tree struct {
	records []*record.Record
	roots   []int
	nodes   []*sgf.Node
	parents []int32
	ids     map[*sgf.Node]int32
	removed map[int]bool

	// The edits not yet saved, and the ways to take them back.
	edits []store.Edit
	undo  []func()
}

func loadTree(games []game.Game, saved *store.Game) (*tree, error) {
	roots, err := sgf.Parse(string(saved.SGF))
	if err != nil {
		return nil, err
	}
	t := &tree{ids: map[*sgf.Node]int32{}, removed: map[int]bool{}}
	for _, root := range roots {
		r, err := record.Open(games, root)
		if err != nil {
			return nil, err
		}
		t.records, t.roots = append(t.records, r), append(t.roots, len(t.nodes))
		type visit struct {
			node   *sgf.Node
			parent int
		}
		for pending := []visit{{root, noParent}}; len(pending) > 0; {
			at := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			id := t.number(at.node, at.parent)
			for _, child := range slices.Backward(at.node.Children) {
				pending = append(pending, visit{child, id})
			}
		}
	}
	for i, e := range saved.Edits {
		if err := t.replay(e); err != nil {
			return nil, fmt.Errorf("edit %d: %w", i+1, err)
		}
		t.finish(true)
	}
	return t, nil
}

func (t *tree) number(n *sgf.Node, parent int) int {
	t.ids[n] = int32(len(t.nodes))
	t.nodes, t.parents = append(t.nodes, n), append(t.parents, int32(parent))
	return len(t.nodes) - 1
}

func (t *tree) id(n *sgf.Node) int  { return int(t.ids[n]) }
func (t *tree) parent(node int) int { return int(t.parents[node]) }

// survivor returns a node, or its nearest ancestor that has not been removed.
func (t *tree) survivor(node int) int {
	for at := node; at != noParent; at = t.parent(at) {
		if t.removed[at] {
			node = t.parent(at)
		}
	}
	return node
}

func (t *tree) exists(node int) bool { return node >= 0 && node < len(t.nodes) }
func (t *tree) has(node int) bool    { return t.exists(node) && t.survivor(node) == node }

// path returns the index of a node's record, and the nodes from its root to it.
func (t *tree) path(node int) (index int, path []*sgf.Node) {
	for at := node; at != noParent; at = t.parent(at) {
		path = append(path, t.nodes[at])
	}
	slices.Reverse(path)
	index, _ = slices.BinarySearch(t.roots, t.id(path[0]))
	return index, path
}

// line returns the path to a node, and on by first children to the end.
func (t *tree) line(node int) (index int, line []*sgf.Node) {
	index, path := t.path(node)
	return index, slices.AppendSeq(path[:len(path)-1], t.nodes[node].MainLine())
}

func (t *tree) stateAt(node int) (*record.Record, game.State) {
	index, path := t.path(node)
	return t.records[index], t.records[index].StateAt(path)
}

// note records an edit that is about to change one node.
func (t *tree) note(action string, node int, properties []sgf.Property, changed *sgf.Node) {
	e := store.Edit{Action: action, Node: node}
	if len(properties) > 0 {
		e.SGF = sgf.Format(&sgf.Node{Properties: properties})
	}
	before, count := *changed, len(t.nodes)
	changed.Children = slices.Clone(changed.Children)
	t.edits, t.undo = append(t.edits, e), append(t.undo, func() {
		for _, n := range t.nodes[count:] {
			delete(t.ids, n)
		}
		delete(t.removed, node)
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
	above, n := t.nodes[parent], &sgf.Node{Properties: properties}
	t.note(addEdit, parent, properties, above)
	above.Children = append(above.Children, n)
	return t.number(n, parent)
}

// set lets edit change a node's properties.
func (t *tree) set(node int, edit func(*sgf.Node)) {
	n := t.nodes[node]
	copied := &sgf.Node{Properties: slices.Clone(n.Properties)}
	edit(copied)
	t.note(setEdit, node, copied.Properties, n)
	n.Properties = copied.Properties
}

// rearrange removes or promotes a node that is not a root.
func (t *tree) rearrange(action string, node int) {
	above, n := t.nodes[t.parent(node)], t.nodes[node]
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
	case !t.exists(e.Node):
		return errors.New("its node is missing")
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
