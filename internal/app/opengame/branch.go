package opengame

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// The commands that delete, reorder, copy and paste a branch: a node with all that follows it.

var (
	errNoBranch    = userError("error.noBranch", "no branch has been copied")
	errNoVariation = userError("error.noVariation", "there is no variation to change places with")
	errOtherBoard  = userError("error.otherBoard", "the branch is from another game or another size of board")
	errOtherTurn   = userError("error.otherTurn", "the branch begins with a move of the side that is not to move")
	errTooLong     = badCommand("a game can have at most %d moves", game.MaxMoves)
	errRecordSize  = badCommand("a record can have at most %d MB", record.MaxSize>>20)
)

func isEmpty(n *sgf.Node) bool { return len(n.Properties) == 0 && len(n.Children) == 0 }

// keepsMainLine reports whether a command must leave the main line as it is, where a node is on it.
func (t *tree) keepsMainLine(node int, c Command) bool {
	return t.onMainLine(node) && t.finished() && !c.inCopy
}

func (og *Game) remove(node int, c Command) (int, error) {
	if node == og.tree.root {
		return 0, errNotNow
	}
	if og.tree.keepsMainLine(node, c) {
		return 0, errFinished
	}
	return og.tree.removeBranch(node), nil
}

// removeBranch also removes an end mark that has no more use. It returns the parent.
func (t *tree) removeBranch(node int) int {
	parent := t.parent(node)
	t.remove(node)
	left := t.node(parent).Children
	if len(left) == 1 && isEmpty(left[0]) {
		t.remove(t.id(left[0]))
	}
	return parent
}

// promote makes the line through a node the main one.
func (og *Game) promote(node int, c Command) (int, error) {
	t := og.tree
	if !t.onMainLine(node) && t.keepsMainLine(t.root, c) {
		return 0, errFinished
	}
	for at := node; at != t.root; at = t.parent(at) {
		t.putFirst(at)
	}
	return node, nil
}

// putFirst makes a node its parent's first child, in place of any end mark.
func (t *tree) putFirst(node int) {
	first := t.id(t.node(t.parent(node)).Children[0])
	if first == node {
		return
	}
	if t.isEndMark(first) {
		t.remove(first)
	}
	t.place(node, 0)
}

func (og *Game) raise(node int, c Command) (int, error) { return node, og.tree.shift(node, -1, c) }
func (og *Game) lower(node int, c Command) (int, error) { return node, og.tree.shift(node, +1, c) }

// shift has the variation that a node is in change places with the one before or after it.
func (t *tree) shift(node, way int, c Command) error {
	for node != t.root && len(t.node(t.parent(node)).Children) == 1 {
		node = t.parent(node)
	}
	if node == t.root {
		return errNoVariation
	}
	siblings := t.node(t.parent(node)).Children
	later := max(t.rank(node), t.rank(node)+way)
	switch {
	case later == 0 || later == len(siblings):
		return errNoVariation
	case later > 1:
		t.place(t.id(siblings[later]), later-1)
	case t.keepsMainLine(t.parent(node), c):
		return errFinished
	default:
		t.putFirst(t.id(siblings[later]))
	}
	return nil
}

// CopyBranch puts a node and all that follows it on the clipboard, which all games share. Of a
// root it copies what follows.
func (og *Game) CopyBranch(node int) error {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return err
	}
	r := og.tree.record
	copied := r.Game.NewRoot(r.Cursor().State()) // which says what game and board they are of
	copied.Children = []*sgf.Node{og.tree.node(node)}
	if node == og.tree.root {
		copied.Children = slices.DeleteFunc(slices.Clone(r.Root.Children), og.tree.isBareEnd)
	}
	if len(copied.Children) == 0 {
		return errNotNow
	}
	return withDetail("error.save", og.manager.db.SetClipboard(sgf.Format(copied)))
}

// paste adds the clipboard's branches after a node, as its last variations.
func (og *Game) paste(node int, _ Command) (int, error) {
	t := og.tree
	text, err := og.manager.db.Clipboard()
	switch {
	case err != nil:
		return 0, err
	case text == "":
		return 0, errNoBranch
	case og.stored.mostBytes(t.index)+len(text) > record.MaxSize:
		return 0, errRecordSize
	}
	copied, err := parseRecord(og.manager.games, text)
	if err != nil {
		return 0, err
	}
	if !sameBoard(copied, t.record) {
		return 0, errOtherBoard
	}

	for _, branch := range copied.Root.Children {
		if err := t.checkBranch(node, branch); err != nil {
			return 0, err
		}
	}
	t.keepEnd(node)
	first := t.next
	for _, branch := range copied.Root.Children {
		dropGameInfo(branch)
		t.addBranch(node, branch)
	}
	return first, nil
}

func sameBoard(a, b *record.Record) bool {
	first := a.Cursor().State().View()
	second := b.Cursor().State().View()
	return a.Game.Info().Name == b.Game.Info().Name &&
		slices.Equal(first.Columns, second.Columns) &&
		slices.Equal(first.Rows, second.Rows)
}

// checkBranch plays through every line of a branch as if it followed a node.
func (t *tree) checkBranch(node int, branch *sgf.Node) error {
	if move, moved := t.record.Move(branch); moved && !t.mayMove(node, move.Side) {
		return errOtherTurn
	}
	path := t.path(node)
	if len(path)+height(branch) > game.MaxMoves {
		return errTooLong
	}
	for fault := range t.faults(path, branch) {
		return withDetail("error.paste", errors.New(fault.String()))
	}
	return nil
}

// height returns the number of nodes in the longest line of a branch.
func height(branch *sgf.Node) (levels int) {
	for level := []*sgf.Node{branch}; len(level) > 0; levels++ {
		var below []*sgf.Node
		for _, n := range level {
			below = append(below, n.Children...)
		}
		level = below
	}
	return levels
}

// faults yields what is illegal in a branch that follows a path. Its moves are numbered from the branch's first.
func (t *tree) faults(path []*sgf.Node, branch *sgf.Node) iter.Seq[record.Fault] {
	return func(yield func(record.Fault) bool) {
		cursor := t.record.Cursor()
		for _, n := range path {
			_ = cursor.Enter(n) // that is not the branch's fault
		}
		movesBefore := cursor.Moves()

		var entered []*sgf.Node
		for n, parent := range preorder(branch) {
			for len(entered) > 0 && entered[len(entered)-1] != parent {
				entered = entered[:len(entered)-1]
				cursor.Leave()
			}
			entered = append(entered, n)
			err := cursor.Enter(n)
			if err != nil && !yield(record.Fault{Node: n, Number: cursor.Moves() - movesBefore, Err: err}) {
				return
			}
		}
	}
}

// mayMove reports whether a side is to move at a node, or has a variation there.
func (t *tree) mayMove(node int, side game.Side) bool {
	bySide := func(child *sgf.Node) bool {
		move, _ := t.record.Move(child)
		return move.Side == side
	}
	return t.stateAt(node).ToMove() == side || slices.ContainsFunc(t.node(node).Children, bySide)
}

// gameInfoIDs are the properties of a whole game. SGF lets them stand below the root, once in each line.
var gameInfoIDs = strings.Fields("AN BR BT CP DT EV GC GN HA KM ON OT PB PC PW RE RO RU SO SZ TM US WR WT")

func dropGameInfo(branch *sgf.Node) {
	isInfo := func(p sgf.Property) bool { return slices.Contains(gameInfoIDs, p.ID) }
	for n := range preorder(branch) {
		n.Properties = slices.DeleteFunc(n.Properties, isInfo)
	}
}
