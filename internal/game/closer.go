package game

import "github.com/kishi/kishi/sgf"

// Closer is a Game whose records can say that a line stops at a node, with or without
// a result, as KIF's closing words do.
type Closer interface {
	Closes(n *sgf.Node) bool
}
