// Package kifu reads and writes minishogi game records.
//
// [Parse] tells the format from the text and returns a [Record] for each game,
// and [Write] turns records back into text. Text is UTF-8 both ways: decoding and
// encoding Shift_JIS are the caller's.
//
// Start reading at record.go, then parse.go. Each format has a reader that hands the moves
// as they are written to the tree builder in reader.go, and board.go finds which move each
// one is. setup.go builds a starting position, ending.go has the closing words, and
// japanese.go the notation of KIF and KI2. names.go writes single moves for people to read.
//
// To add a format, give it a [Format], a lineReader in parse.go, evidence for [Detect] and a
// case in [Write]. The formats are in the files named after them, and follow:
//
//   - KIF and KI2: Yoshikazu Kakinoki, "棋譜ファイル KIF 形式".
//   - CSA: the Computer Shogi Association, "CSA標準棋譜ファイル形式", V2.2 and V3.0.
//   - MSK, which is CSA on a 5x5 board: the UEC Cup's "5五将棋用棋譜フォーマット".
//   - SFEN and move lists: the position command of the Universal Shogi Interface.
//   - PGN: as pychess exports it, in Fairy-Stockfish's algebraic notation.
package kifu

import (
	"iter"
	"time"

	"github.com/kishi/kishi/minishogi"
)

// Record is one game with its variations.
type Record struct {
	// Headers are in the order of the file, under KIF's names where KIF has one.
	Headers []Header
	// Start is the position before the first move.
	Start minishogi.Position
	// Root has no move. It holds the opening comment, and the first moves are its children.
	Root Node
	// Warnings say what Parse assumed in order to read the record.
	Warnings []string
}

// Header is one fact about a game, such as 先手 (sente's name) or 棋戦 (the event).
type Header struct{ Name, Value string }

// Node is a move, or the closing word that ends a line. A move need not be legal.
type Node struct {
	Move minishogi.Move
	// Piece is what the record says has moved, kept only if the move's origin is empty.
	Piece minishogi.Kind
	// OutOfTurn says that the move or closing word belongs to the side that is not to move.
	OutOfTurn bool
	// Timed says whether the record gives a time for this node.
	Timed bool
	// Spent is the time that the node took, and Total all that its side has used.
	// Write adds up a Total that is zero.
	Spent, Total time.Duration

	// Ending is the closing word of a node that has no move and no children.
	Ending Ending
	// Summary is the sentence that follows a closing word, less its opening
	// まで…手で, where that is not the one that Write would compose.
	Summary string

	Comment   string
	Bookmarks []string
	// Notes are the lines that KIF starts with #, which viewers do not show.
	Notes []string

	// Children are what may come next. The first continues the main line.
	Children []*Node
}

// Header returns the value of the first header that has one of the names, or "".
func (r *Record) Header(names ...string) string {
	for _, name := range names {
		for _, h := range r.Headers {
			if h.Name == name {
				return h.Value
			}
		}
	}
	return ""
}

// MainLine yields the moves of the main line, and then its closing word if it has one.
func (r *Record) MainLine() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for n := &r.Root; len(n.Children) > 0 && yield(n.Children[0]); {
			n = n.Children[0]
		}
	}
}

// nodes yields the root and every node below it.
func (r *Record) nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for pending := []*Node{&r.Root}; len(pending) > 0; {
			n := pending[len(pending)-1]
			if !yield(n) {
				return
			}
			pending = append(pending[:len(pending)-1], n.Children...)
		}
	}
}
