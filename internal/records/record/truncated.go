package record

import (
	"strings"

	"github.com/kishi/kishi/sgf"
)

// recoverTruncated returns what can be read of a tree that runs to the end of its text and
// stops inside a value, as after a broken download. It offers no root alone.
func recoverTruncated(source string, broken sgf.Tree) (sgf.Tree, bool) {
	text := source[broken.Start:]
	open := -1 // the "[" that is not closed
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '[' && open < 0:
			open = at
		case c == ']':
			open = -1
		case c == '\\' && open >= 0:
			at++
		}
	}
	if open < 0 {
		return broken, false
	}
	whole := strings.TrimRightFunc(text[:open], func(r rune) bool { return r != ']' })
	// The lines before the tree are kept, so that its repairs name the right ones.
	for tree, err := range sgf.Trees(strings.Repeat("\n", broken.Line-1) + whole) {
		if err == nil && len(tree.Root.Children) > 0 {
			line := broken.Line + lineBreaks(text[:open])
			const warning = "the file ends in the middle of a value, which was left out"
			tree.Repairs = append(tree.Repairs, &sgf.SyntaxError{Line: line, Cause: warning})
			return tree, true
		}
		break
	}
	return broken, false
}

func lineBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
