package opengame

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// maxCheckedNodes is the most that are played through on each click of a setup. Above more, it makes a variation.
const maxCheckedNodes = 10_000

// setUp arranges a position at a node, or in a new child of it, and returns the node that has it.
func (og *Game) setUp(node int, c Command) (int, error) {
	t := og.tree
	now := t.stateAt(node)
	wanted, err := arrange(t.record.Game, now, c)
	if err != nil || record.SamePosition(now, wanted) {
		return node, err
	}

	path := t.path(node)
	edited := &sgf.Node{Properties: slices.Clone(t.node(node).Properties), Children: t.node(node).Children}
	t.record.SetUp(path[:len(path)-1], edited, wanted)
	if t.takesSetup(node, wanted.ToMove() != now.ToMove()) && t.keepsMovesLegal(node, edited) {
		t.set(node, func(n *sgf.Node) { n.Properties = edited.Properties })
		if node != t.root && isEmpty(t.node(node)) {
			return t.removeBranch(node), nil
		}
		return node, nil
	}

	if len(path) > game.MaxMoves {
		return 0, errTooLong
	}
	child := new(sgf.Node)
	t.record.SetUp(path, child, wanted)
	if !t.record.SetsUp(child) { // it was only the next move that gave the other side the turn
		child.Set("PL", game.MoveID(wanted.ToMove()))
	}
	t.keepEnd(node)
	return t.add(node, child.Properties), nil
}

// arrange returns the state that a command's view and side describe. Either may be left as it is now.
func arrange(g game.Game, now game.State, c Command) (game.State, error) {
	side, err := c.sideOr(now.ToMove())
	if err != nil {
		return nil, err
	}
	view := describeUncounted(now).View
	if c.View != nil {
		sameCell := func(a, b game.Cell) bool { return a.Name == b.Name }
		if !slices.EqualFunc(view.Cells, c.View.Cells, sameCell) {
			return nil, withDetail("error.other", errors.New("the view is of another board"))
		}
		view.Cells = c.View.Cells
		view.Hands = c.View.Hands
	}

	setup, err := g.Compose(now.Setup(), view, side)
	var s game.State
	if err == nil {
		s, err = Start(g, setup)
	}
	return s, withDetail("editor.invalid."+view.Style, err)
}

// takesSetup reports whether a node can be changed in place. SGF lets no node have both setup and a
// move, a finished game stays as it was played, and the moves that follow a node fix whose turn it is.
func (t *tree) takesSetup(node int, changesTurn bool) bool {
	n := t.node(node)
	switch {
	case t.hasMove(n), t.endsLine(n):
		return false
	case t.onMainLine(node) && t.finished():
		return false
	case changesTurn:
		return !slices.ContainsFunc(t.line(node)[len(t.path(node))-1:], t.hasMove)
	}
	return true
}

// keepsMovesLegal reports whether all that is legal below a node would be so after its edited form.
func (t *tree) keepsMovesLegal(node int, edited *sgf.Node) bool {
	if !record.HasAtMost(edited, maxCheckedNodes) {
		return false
	}
	above := t.path(t.parent(node))
	wasIllegal := map[*sgf.Node]bool{}
	for fault := range t.faults(above, t.node(node)) {
		wasIllegal[fault.Node] = true
	}
	for fault := range t.faults(above, edited) {
		if !wasIllegal[fault.Node] {
			return false
		}
	}
	return true
}

// Draft is a position that is being arranged in the position editor. It need not be legal yet.
type Draft struct {
	View game.View `json:"view"`
	Side game.Side `json:"side"`
	// Cleared says that it no longer has the comment and marks of its node.
	Cleared bool `json:"cleared"`
}

// Draft returns the draft that was begun at a node, or nil.
func (og *Game) Draft(node int) (draft *Draft, _ error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	text, err := og.manager.db.Draft(og.entry.ID, node)
	if err != nil || text == "" {
		return nil, err
	}
	err = json.Unmarshal([]byte(text), &draft)
	return draft, err
}

// SaveDraft replaces the draft of a node, or deletes it if it is nil.
func (og *Game) SaveDraft(node int, draft *Draft) error {
	og.mu.Lock()
	defer og.mu.Unlock()
	if !og.stored.exists(node) {
		return badCommand("there is no node %d", node)
	}
	if draft == nil {
		return withDetail("error.save", og.manager.db.DeleteDraft(og.entry.ID, node))
	}
	text, _ := json.Marshal(draft) // it was read from JSON
	return withDetail("error.save", og.manager.db.SaveDraft(og.entry.ID, node, string(text)))
}
