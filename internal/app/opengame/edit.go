package opengame

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/sgf"
)

// The actions of a [store.Edit]. They are a stored format, as are the markers of history.go.
const (
	addEdit     = "add"     // a last child, with its properties and all below it in SGF
	setEdit     = "set"     // all of a node's properties
	removeEdit  = "remove"  // a node and what follows it
	promoteEdit = "promote" // a node to be its parent's first child
	placeEdit   = "place"   // a node, removed or not, to be its parent's child of the rank given
)

// transaction is the edits of a [tree] that are not yet saved.
type transaction struct {
	edits    []store.Edit
	inverses []inverse
	// added counts the nodes that they have numbered.
	added int
	// rearranged has the nodes whose setup has changed.
	rearranged []int
	// rulesEdited says that the record must read its rules again.
	rulesEdited bool
	// marker ends them if they can be undone.
	marker *marker
}

// inverse is the edit that takes another back.
type inverse struct {
	action     string
	node       int
	rank       int            // for placeEdit
	properties []sgf.Property // for setEdit
}

// ruleIDs are the properties that [record.Record.Reload] reads.
var ruleIDs = []string{"KM", "RU", "HA"}

func (t *tree) log(e store.Edit, undo inverse) {
	t.unsaved.edits = append(t.unsaved.edits, e)
	t.unsaved.inverses = append(t.unsaved.inverses, undo)
}

// formatBranch returns the SGF of an edit, which is "" for an empty node.
func formatBranch(n *sgf.Node) string {
	if len(n.Properties) == 0 && len(n.Children) == 0 {
		return ""
	}
	return sgf.Format(n)
}

func parseBranch(text string) (*sgf.Node, error) {
	if text == "" {
		return new(sgf.Node), nil
	}
	roots, err := sgf.Parse(text)
	if err != nil {
		return nil, err
	}
	return roots[0], nil
}

// nodesAdded returns how many nodes an edit numbers.
func nodesAdded(e store.Edit) int {
	if e.Action != addEdit {
		return 0
	}
	for branch := range record.Spans([]byte(e.SGF)) {
		return branch.Nodes
	}
	return 1
}

// add gives a node a last child, and returns its number.
func (t *tree) add(parent int, properties []sgf.Property) int {
	return t.addBranch(parent, &sgf.Node{Properties: properties})
}

// addBranch is add for a child that may have its own.
func (t *tree) addBranch(parent int, branch *sgf.Node) int {
	node := t.next
	first := len(t.nodes)
	t.number(branch, parent)
	for i := first; i < len(t.nodes); i++ {
		t.addedAt[t.id(t.nodes[i])] = i
	}
	t.unsaved.added += len(t.nodes) - first

	above := t.node(parent)
	above.Children = append(above.Children, branch)
	t.log(store.Edit{Action: addEdit, Node: parent, SGF: formatBranch(branch)}, inverse{action: removeEdit, node: node})
	return node
}

// set lets edit change a node's properties. It logs nothing if they stay as they were.
func (t *tree) set(node int, edit func(*sgf.Node)) {
	n := t.node(node)
	edited := &sgf.Node{Properties: slices.Clone(n.Properties)}
	edit(edited)
	text := formatBranch(edited)
	if text == formatBranch(&sgf.Node{Properties: n.Properties}) {
		return
	}

	if !reflect.DeepEqual(t.record.SetupOf(n), t.record.SetupOf(edited)) {
		t.unsaved.rearranged = append(t.unsaved.rearranged, node)
	}
	for _, id := range ruleIDs {
		if !slices.Equal(n.Values(id), edited.Values(id)) {
			t.unsaved.rulesEdited = true
		}
	}
	undo := inverse{action: setEdit, node: node, properties: n.Properties}
	t.log(store.Edit{Action: setEdit, Node: node, SGF: text}, undo)
	n.Properties = edited.Properties
}

// remove takes away a node that is not a root, with what follows it.
func (t *tree) remove(node int) {
	t.log(store.Edit{Action: removeEdit, Node: node}, t.detach(node))
	t.removed[node] = true
}

// place gives a node that is not a root another rank among its siblings, or brings it back.
func (t *tree) place(node, rank int) {
	e := store.Edit{Action: placeEdit, Node: node, SGF: strconv.Itoa(rank)}
	if rank == 0 && !t.removed[node] {
		e = store.Edit{Action: promoteEdit, Node: node}
	}
	t.log(e, t.detach(node))
	above := t.node(t.parent(node))
	above.Children = slices.Insert(above.Children, min(rank, len(above.Children)), t.node(node))
	delete(t.removed, node)
}

// detach takes a node from its parent's children, and returns the way back to how it stood.
func (t *tree) detach(node int) inverse {
	if t.removed[node] {
		return inverse{action: removeEdit, node: node}
	}
	rank := t.rank(node)
	above := t.node(t.parent(node))
	above.Children = slices.Concat(above.Children[:rank], above.Children[rank+1:])
	return inverse{action: placeEdit, node: node, rank: rank}
}

// revert takes some edits back by further edits.
func (t *tree) revert(inverses []inverse) {
	for _, undo := range slices.Backward(inverses) {
		switch undo.action {
		case removeEdit:
			t.remove(undo.node)
		case placeEdit:
			t.place(undo.node, undo.rank)
		case setEdit:
			t.set(undo.node, func(n *sgf.Node) { n.Properties = slices.Clone(undo.properties) })
		}
	}
}

// reloadRules has the record follow any edit of its rules.
func (t *tree) reloadRules() error {
	if !t.unsaved.rulesEdited {
		return nil
	}
	return t.record.Reload()
}

// commit keeps the edits made since the last commit or rollback.
func (t *tree) commit() {
	t.history.take(t.unsaved.marker, t.unsaved.inverses)
	t.unsaved = transaction{}
}

// rollBack leaves no trace of them.
func (t *tree) rollBack() {
	t.revert(t.unsaved.inverses)
	_ = t.reloadRules() // they were read before

	kept := len(t.nodes) - t.unsaved.added
	for _, n := range t.nodes[kept:] {
		delete(t.addedAt, t.id(n))
		delete(t.removed, t.id(n))
		delete(t.ids, n)
	}
	t.nodes = t.nodes[:kept]
	t.parents = t.parents[:kept]
	t.next -= t.unsaved.added
	t.unsaved = transaction{}
}

// replay makes an edit that was saved.
func (t *tree) replay(e store.Edit) error {
	isRoot := t.parent(e.Node) == noParent
	switch {
	case e.Action == addEdit || e.Action == setEdit:
		branch, err := parseBranch(e.SGF)
		if err != nil {
			return err
		}
		if e.Action == addEdit {
			t.addBranch(e.Node, branch)
		} else {
			t.set(e.Node, func(n *sgf.Node) { n.Properties = branch.Properties })
		}
	case e.Action == removeEdit && !isRoot:
		t.remove(e.Node)
	case e.Action == promoteEdit && !isRoot:
		t.place(e.Node, 0)
	case e.Action == placeEdit && !isRoot:
		rank, err := strconv.ParseUint(e.SGF, 10, 31)
		if err != nil {
			return err
		}
		t.place(e.Node, int(rank))
	case e.Action == stepMarker || e.Action == amendMarker:
		return t.replayMarker(e)
	default:
		return fmt.Errorf("%.20q cannot be done to node %d", e.Action, e.Node)
	}
	return nil
}
