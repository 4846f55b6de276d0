package opengame

import (
	"slices"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// A game that has ended stays as it was played. SGF takes a node's first child for the
// main line, so a move tried after the last one goes beside an empty node, the end mark:
//
//	;B[last](;)(;W[tried])
//
// Pages never stand on an end mark: a line stops at the node above it.

var (
	errLate     = refuse("error.late", "the game is over, so the move was not played")
	errFinished = refuse("error.finished", `the game is over, so its main line stays as played: ask for a "copy" to change`)
)

// closes reports whether the record says of a node that its line stops there.
func (t *tree) closes(n *sgf.Node) bool {
	return t.record.Game.EndsLine(n)
}

// saysOnlyEnd reports whether a node has nothing to show, and nothing after it.
func (t *tree) saysOnlyEnd(n *sgf.Node) bool {
	if len(n.Children) > 0 {
		return false
	}
	_, moved := t.record.Move(n)
	return len(n.Properties) == 0 || t.closes(n) && !moved && record.Comment(n) == ""
}

// hasEndMark reports whether the line through a node stops there, while variations go on.
func (t *tree) hasEndMark(n *sgf.Node) bool {
	return len(n.Children) > 1 && t.saysOnlyEnd(n.Children[0])
}

func (t *tree) isEndMark(node int) bool {
	if node == t.root {
		return false
	}
	above := t.node(t.parent(node))
	return t.hasEndMark(above) && above.Children[0] == t.node(node)
}

func (t *tree) onMainLine(node int) bool {
	for at := node; at != t.root; at = t.parent(at) {
		if t.node(t.parent(at)).Children[0] != t.node(at) {
			return false
		}
	}
	return true
}

// finished reports whether the record says that its main line is the whole game.
func (t *tree) finished() bool {
	main := t.record.MainPath()
	return t.record.ResultText() != "" || t.closes(main[len(main)-1])
}

// keepEnd prepares for a move to be added after a node, so that no line that has ended grows.
func (t *tree) keepEnd(node int) {
	n := t.node(node)
	if len(n.Children) == 0 && (t.closes(n) || t.onMainLine(node) && (t.finished() || t.playedOut(node))) {
		t.add(node, nil)
	}
}

// playedOut reports whether the moves of a file end its game at a node, as two passes do.
func (t *tree) playedOut(node int) bool {
	return t.place(node) < t.stored && t.stateAt(node).Outcome() != nil
}

// copyUnfinished stores the game of a node again without its result. It returns the
// copy's id, and the node's number in it.
func (t *Table) copyUnfinished(node int) (id int64, twin int, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.reach(node); err != nil {
		return 0, 0, err
	}
	r, err := t.copyRecord()
	if err != nil {
		return 0, 0, err
	}
	r.SetResult(nil)
	id, err = t.hall.save(r, nil)
	return id, slices.Index(t.tree.written(), t.tree.node(node)), err
}

// doOnCopy carries out a command on a copy of the game, and returns a frame of that.
func (t *Table) doOnCopy(name string, c Command) (f *Frame, err error) {
	id, node, err := t.copyUnfinished(t.NodeOr(c.Node))
	if err != nil {
		return nil, err
	}
	err = t.hall.With(id, func(copied *Table) error {
		f, err = copied.Do(name, Command{Look: Look{Node: &node, Overlays: c.Overlays}, inCopy: true})
		return err
	})
	if err != nil {
		_ = t.hall.Delete(id) // the refusal is what matters
	}
	return f, err
}
