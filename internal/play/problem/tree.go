package problem

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Tree is the answers that a problem's file gives, in any game.
type Tree struct{ root *answer }

// ReadTree reads the answers to the diagram that a record begins with. listsOnlyRight says,
// from the diagram's note, whether the file follows a convention in which every line is right.
func ReadTree(r *record.Record, start game.State, listsOnlyRight func(Note) bool) Tree {
	root := readAnswers(r, start.ToMove(), listsOnlyRight)
	root.cutUnplayable(start.Clone())
	return Tree{root}
}

// Note returns what the file says of the diagram.
func (t Tree) Note() Note { return t.root.Note }

// Lists reports whether the tree has these moves as a line.
func (t Tree) Lists(moves []string) bool { return t.root.find(moves) != nil }

// marked reports whether the file calls any move right, wrong or good.
func (t Tree) marked() bool {
	return t.root.contains(func(a *answer) bool { return a.said != unlabelled || a.good })
}

// RightMoves returns the first moves that are right.
func (t Tree) RightMoves() (moves []string) {
	for _, next := range t.root.next {
		if next.label == right {
			moves = append(moves, next.move)
		}
	}
	return moves
}

// Line returns the first right line after some moves, or nil.
func (t Tree) Line(moves []string) (steps []Step) {
	if node := t.root.find(moves); node != nil {
		for node = node.first(right); node != nil; node = node.first(right) {
			steps = append(steps, Step{Move: node.move, Note: node.Note})
		}
	}
	return steps
}

// Judge answers the last of some moves. The file has the last word, and bySolver is asked where
// it is silent. That reports whether it could tell.
func (t Tree) Judge(moves []string, bySolver func() (Judgement, bool)) Judgement {
	node := t.root.find(moves)
	written := t.byFile(node)
	// A file that stops at the first move, or gives no refutation, leaves the rest to the solver.
	bare := node != nil && len(node.next) == 0 && !node.closes && (len(moves) == 1 || node.label != right)
	if node != nil && node.label != unlabelled && !bare {
		return written
	}

	proved, ok := bySolver()
	if !ok {
		return written
	}
	if node == nil {
		return proved
	}
	if node.label != unlabelled && (node.label == right) != (proved.Outcome != Wrong) {
		return written
	}

	proved.Note = node.Note
	if proved.Reply == written.Reply {
		proved.Note = written.Note
	}
	return proved
}

// byFile judges by the answer tree alone. The node is nil for a move that is not in it.
func (t Tree) byFile(node *answer) Judgement {
	switch {
	case node == nil && t.root.first(right) == nil:
		return Judgement{Outcome: Unjudged}
	case node == nil:
		return Judgement{Outcome: Unlisted}
	case node.closes && node.label == right:
		return Judgement{Outcome: Solved, Note: node.Note}
	}

	j := Judgement{Outcome: Wrong, Note: node.Note}
	reply := node.first(right)
	if node.label == right {
		j.Outcome = Solved
		if reply != nil && !reply.closes && reply.first(right) != nil {
			j.Outcome = InProgress
		}
	} else if len(node.next) > 0 {
		reply = node.next[0]
	}
	if reply != nil {
		j.Reply = reply.move
		j.Note = node.Note.Then(reply.Note)
	}
	if j.Outcome == Wrong && j.Comment == "" { // the reason is often at the end of the refutation
		for reply != nil && len(reply.next) > 0 {
			reply = reply.next[0]
		}
		if reply != nil && len(reply.Marks) == 0 {
			j.Comment = reply.Comment
		}
	}
	return j
}
