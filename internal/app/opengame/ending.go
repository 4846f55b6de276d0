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
//
// That holds for a game that was played here or that came with its result, and not for a problem. A person
// who enters a game from paper may well type its result first, so a typed result fixes nothing.

var (
	errLate     = userError("error.late", "the game is over, so the move was not played")
	errFinished = userError("error.finished",
		`the game is over, so its main line stays as played: ask for a "copy" to change`)
)

// endsLine reports whether the record says of a node that its line stops there.
func (t *tree) endsLine(n *sgf.Node) bool {
	return t.record.Game.EndsLine(n)
}

// isBareEnd reports whether a node has nothing to show, and nothing after it.
func (t *tree) isBareEnd(n *sgf.Node) bool {
	if len(n.Children) > 0 {
		return false
	}
	if len(n.Properties) == 0 {
		return true
	}
	_, moved := t.record.Move(n)
	return t.endsLine(n) && !moved && record.Comment(n) == ""
}

// hasEndMark reports whether the line through a node stops there, while variations go on.
func (t *tree) hasEndMark(n *sgf.Node) bool {
	return len(n.Children) > 1 && t.isBareEnd(n.Children[0])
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

// finished reports whether the main line is a whole game, which stays as it was played.
func (t *tree) finished() bool { return t.isGame && t.statesEnd() }

// statesEnd reports whether the record says that nothing follows its main line.
func (t *tree) statesEnd() bool {
	main := t.record.MainPath()
	return t.record.ResultText() != "" || t.endsLine(main[len(main)-1])
}

// keepEnd prepares for a move to be added after a node: if a line has ended there, it adds the end mark.
func (t *tree) keepEnd(node int) {
	if len(t.node(node).Children) == 0 && t.gameEndsAt(node) {
		t.add(node, nil)
	}
}

// gameEndsAt reports whether a leaf is the end of a game, rather than only the last move so far.
func (t *tree) gameEndsAt(leaf int) bool {
	if t.endsLine(t.node(leaf)) {
		return true
	}
	return t.onMainLine(leaf) && (t.finished() || t.playedOut(leaf))
}

// playedOut reports whether the moves of a file end its game at a node, as two passes do.
func (t *tree) playedOut(node int) bool {
	return t.indexOf(node) < t.stored && t.stateAt(node).Outcome() != nil
}

// copyUnfinished stores the game of a node again without its result. It returns the
// copy's id, and the node's number in it.
func (og *Game) copyUnfinished(node int) (id int64, nodeInCopy int, err error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return 0, 0, err
	}
	r, err := og.copyRecord()
	if err != nil {
		return 0, 0, err
	}
	r.SetResult(nil)
	id, err = og.manager.save(r, nil)
	return id, slices.Index(og.tree.inFileOrder(), og.tree.node(node)), err
}

// doOnCopy carries out a command on a copy of the game, and returns a node view of that.
func (og *Game) doOnCopy(name string, c Command) (f *NodeView, err error) {
	id, node, err := og.copyUnfinished(og.NodeOr(c.Node))
	if err != nil {
		return nil, err
	}
	err = og.manager.With(id, func(copied *Game) error {
		request := NodeViewRequest{Node: &node, Overlays: c.Overlays}
		f, err = copied.Do(name, Command{NodeViewRequest: request, inCopy: true})
		return err
	})
	if err != nil {
		_ = og.manager.Delete(id) // the command's error is what matters
	}
	return f, err
}
