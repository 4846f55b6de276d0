package opengame

import (
	"fmt"

	"github.com/kishi/kishi/internal/system/store"
)

// A record has one history, which all its pages share. The log of edits only grows: an undo is saved as
// the edits that take a step back. A marker follows the edits of each command, so that reading the log
// rebuilds the history. Edits with no marker, such as the moves of a game in progress, end it.

// The actions of a marker. Its node is where the command was given, and its text has the
// command's name, the number of its edits, and the node that it led to.
const (
	stepMarker  = "step"
	amendMarker = "amend" // its edits join the last step
)

const (
	undoCommand = "undo-edit"
	redoCommand = "redo-edit"
)

var (
	errNothingToUndo = userError("error.nothingToUndo", "there is no edit to undo")
	errNothingToRedo = userError("error.nothingToRedo", "there is no edit to redo")
)

// step is what one command did to a record.
type step struct {
	command string
	// It was given at one node, which undo shows, and led to another, which redo shows.
	from, to int
	inverses []inverse
}

type marker struct {
	step
	amends bool
	edits  int
}

// history has the steps that can be undone and redone, each with the next one last.
type history struct{ done, undone []step }

// take follows some edits that have been saved, given their inverses and any marker after them.
func (h *history) take(m *marker, inverses []inverse) {
	marked := 0
	if m != nil {
		marked = m.edits
	}
	if len(inverses) > marked {
		*h = history{}
	}
	if m == nil {
		return
	}

	s := m.step
	s.inverses = inverses[max(len(inverses)-marked, 0):]
	switch {
	case s.command == undoCommand:
		transfer(&h.done, &h.undone, s.inverses)
	case s.command == redoCommand:
		transfer(&h.undone, &h.done, s.inverses)
	case m.amends && len(h.done) > 0:
		last := &h.done[len(h.done)-1]
		last.inverses = append(last.inverses, s.inverses...)
	default:
		h.done = append(h.done, s)
		h.undone = nil
	}
}

// transfer moves a step that has been taken back to the other stack, with the way to take that back.
func transfer(from, to *[]step, inverses []inverse) {
	last := len(*from) - 1
	if last < 0 {
		return
	}
	s := (*from)[last]
	s.inverses = inverses
	*from = (*from)[:last]
	*to = append(*to, s)
}

// endsWith reports whether the last thing done was the same command at the same node.
func (h *history) endsWith(s step) bool {
	if len(h.done) == 0 || len(h.undone) > 0 {
		return false
	}
	last := h.done[len(h.done)-1]
	return last.command == s.command && last.from == s.from
}

// endStep makes the unsaved edits one step of the history, or with amend a part of the last.
func (t *tree) endStep(s step, amend bool) {
	m := &marker{step: s, amends: amend && t.history.endsWith(s), edits: len(t.unsaved.inverses)}
	if m.edits == 0 && s.command != undoCommand && s.command != redoCommand {
		return
	}
	e := store.Edit{Action: stepMarker, Node: s.from, SGF: fmt.Sprintln(s.command, m.edits, s.to)}
	if m.amends {
		e.Action = amendMarker
	}
	t.unsaved.edits = append(t.unsaved.edits, e)
	t.unsaved.marker = m
}

func (t *tree) replayMarker(e store.Edit) error {
	m := &marker{amends: e.Action == amendMarker}
	m.from = e.Node
	var edits uint32
	if _, err := fmt.Sscan(e.SGF, &m.command, &edits, &m.to); err != nil {
		return err
	}
	m.edits = int(edits)
	t.history.take(m, t.unsaved.inverses)
	t.unsaved = transaction{rulesEdited: t.unsaved.rulesEdited} // they are read once, after the last edit
	return nil
}

func (og *Game) undoEdit(int, Command) (int, error) {
	s, err := og.tree.revertLast(og.tree.history.done, errNothingToUndo)
	return s.from, err
}

func (og *Game) redoEdit(int, Command) (int, error) {
	s, err := og.tree.revertLast(og.tree.history.undone, errNothingToRedo)
	return s.to, err
}

// revertLast takes back the last of some steps. It leaves the history as it is until the edits are saved.
func (t *tree) revertLast(steps []step, ifNone error) (step, error) {
	if len(steps) == 0 {
		return step{}, ifNone
	}
	last := steps[len(steps)-1]
	t.revert(last.inverses)
	return last, nil
}
