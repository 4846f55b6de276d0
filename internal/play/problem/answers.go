package problem

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// answer is a move in a file's answer tree, or the diagram at its root. The sides alternate.
type answer struct {
	move string
	Note
	next   []*answer
	label  label // of the line that it is on
	said   label // by its own comment or annotation
	closes bool  // the file calls the problem solved here
	good   bool  // it is annotated as a good move
	named  bool  // it has its label from Kishi's editor
}

// label is what a file makes of a line.
type label uint8

const (
	unlabelled label = iota // it is listed, without a word on whether it works
	right
	wrong
)

var (
	rightWords = regexp.MustCompile(`^\W*(?i:(also )?correct|right[.!]|solved|success)|\bRIGHT\b|` +
		`^\s*(正解|正答|正确|正確|정해|정답)|(?i:^\s*right\s*$)`)
	wrongWords = regexp.MustCompile(`^\W*(?i:wrong|incorrect|fail(ure|ed|s)?|bad)\b|\bWRONG\b|^\s*(失败|失敗|不行|不正解|실패|오답)`)
	// sideFails is wrong only of the player's side.
	sideFails = [2]*regexp.Regexp{regexp.MustCompile(`^\s*[黑黒](失败|失敗|不行)`), regexp.MustCompile(`^\s*白(失败|失敗|不行)`)}
	// siteWords are the instructions that goproblems.com keeps in comments.
	siteWords = regexp.MustCompile(`\b(RIGHT|CHOICE|FORCE|NOTTHIS)\b`)
)

// readAnswers reads a record's tree by the first convention that fits:
//
//  1. Some nodes are called "Correct" or the like: the lines through them are right, and the others wrong.
//  2. The file lists only right lines, or the editor has named the wrong ones: every line is
//     right, unless it is called wrong.
//  3. The moves annotated as good are right, or else the main line, and the solver is asked about the others.
func readAnswers(r *record.Record, player game.Side, listsOnlyRight func(Note) bool) *answer {
	root := &answer{}
	root.read(r, r.Root, player, 0)
	root.said = unlabelled
	if !root.labelByComments(0) {
		namesWrong := root.contains(func(a *answer) bool { return a.named })
		root.labelByPlace(namesWrong || listsOnlyRight(root.Note), 0)
	}
	return root
}

// contains reports whether any move below a passes a test.
func (a *answer) contains(test func(*answer) bool) bool {
	return slices.ContainsFunc(a.next, func(next *answer) bool { return test(next) || next.contains(test) })
}

// maxDepth is where a line of a file is cut off.
const maxDepth = 150

// read adds a node that has no move, or that has a's, and all below it. A branch ends
// where a side moves twice or stones are set up, which no try can follow.
func (a *answer) read(r *record.Record, n *sgf.Node, toMove game.Side, depth int) {
	comment := record.Comment(n)
	name, _ := n.Get("N")
	a.named = a.named || record.AnswerOf(n) != ""
	a.good = a.good || has(n, "TE") && depth%2 == 1
	switch {
	case record.AnswerOf(n) == record.Correct:
		a.said = right
	case record.AnswerOf(n) == record.Wrong:
		a.said = wrong
	case wrongWords.MatchString(comment), wrongWords.MatchString(name):
		a.said = wrong
	case sideFails[toMove^game.Side(depth%2)].MatchString(comment), has(n, "WV"), has(n, "BM") && depth%2 == 1:
		a.said = wrong
	case rightWords.MatchString(comment) || rightWords.MatchString(name):
		a.said = right
	}

	shown := strings.TrimSpace(siteWords.ReplaceAllString(comment, ""))
	a.Note = a.Note.Then(Note{Comment: shown, Marks: r.Marks(n)})
	for _, child := range n.Children {
		switch move, moved := r.Move(child); {
		case depth > 0 && changesBoard(r, child), depth == maxDepth:
		case moved && move.Side == toMove:
			next := &answer{move: move.Text}
			next.read(r, child, toMove.Other(), depth+1)
			a.next = append(a.next, next)
		case !moved && len(n.Children) == 1:
			a.read(r, child, toMove, depth)
		case !moved: // a heading over a variation
			heading := &answer{}
			heading.read(r, child, toMove, depth)
			for _, next := range heading.next {
				if next.said == unlabelled {
					next.said = heading.said
				}
			}
			a.next = append(a.next, heading.next...)
		}
	}
}

func changesBoard(r *record.Record, n *sgf.Node) bool {
	return slices.ContainsFunc(r.SetupOf(n), func(p sgf.Property) bool { return p.ID != "PL" })
}

func has(n *sgf.Node, ids ...string) bool {
	return slices.ContainsFunc(n.Properties, func(p sgf.Property) bool { return slices.Contains(ids, p.ID) })
}

// labelByComments reports whether a line through a is called right.
func (a *answer) labelByComments(depth int) bool {
	a.label = wrong
	for _, next := range a.next {
		if next.labelByComments(depth+1) && a.said != wrong {
			a.label = right
		}
	}
	if a.said == right {
		// The word ends a line, except that on the first move it may head one.
		a.closes = a.label != right && (depth > 1 || len(a.next) == 0)
		if a.label != right && !a.closes {
			a.labelByPlace(false, depth)
		}
		a.label = right
	}
	return a.label == right
}

// labelByPlace labels a right line's branches, where no comment calls any right.
func (a *answer) labelByPlace(allRight bool, depth int) {
	a.label = right
	someGood := slices.ContainsFunc(a.next, func(next *answer) bool { return next.good && !next.calledWrong() })
	for _, next := range a.next {
		isMain := !someGood && (a.first(right) == nil || a.first(right) == next)
		switch {
		case depth%2 == 0 && next.calledWrong():
			next.labelAll(wrong)
		case allRight || depth%2 == 1 || next.good || isMain:
			next.labelByPlace(allRight, depth+1)
		default:
			next.labelAll(unlabelled)
		}
	}
}

// calledWrong reports whether every line through a is called wrong.
func (a *answer) calledWrong() bool {
	notWrong := func(next *answer) bool { return !next.calledWrong() }
	return a.said == wrong || len(a.next) > 0 && !slices.ContainsFunc(a.next, notWrong)
}

func (a *answer) labelAll(w label) {
	a.label = w
	for _, next := range a.next {
		next.labelAll(w)
	}
}

// cutUnplayable ends each line before a move that the board does not allow, such as one on
// a stone. A ko may be retaken at once, as if after a threat. It changes s, the state at a.
func (a *answer) cutUnplayable(s game.State) {
	branches := len(a.next) > 1
	a.next = slices.DeleteFunc(a.next, func(next *answer) bool {
		from := s
		if branches {
			from = s.Clone()
		}
		after, err := game.PlayAnyway(from, next.move)
		if err == nil {
			next.cutUnplayable(after)
		}
		return err != nil
	})
}

func (a *answer) first(w label) *answer {
	if i := slices.IndexFunc(a.next, func(next *answer) bool { return next.label == w }); i >= 0 {
		return a.next[i]
	}
	return nil
}

// find returns the node after some moves, or nil. Of variations that begin alike, it
// prefers a right one.
func (a *answer) find(moves []string) (found *answer) {
	if len(moves) == 0 {
		return a
	}
	for _, next := range a.next {
		if strings.EqualFold(next.move, moves[0]) {
			if end := next.find(moves[1:]); end != nil && (found == nil || end.label == right && found.label != right) {
				found = end
			}
		}
	}
	return found
}
