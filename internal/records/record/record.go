// Package record is a game record of any game, whatever file it came from.
//
// A [Record] is an SGF tree with its game, as [game.Notation] describes, so that
// nothing is lost between loading and saving.
//
// No file format is defined here. To add one, give its game another [game.Format] in its
// Formats method, in package gogame, shogigame or wudaogame. Reading, writing, folders
// and the library then take it up. The help of "kishi convert --to" lists those that are written.
//
//   - Reading: a [Reader] (read.go) finds the encoding and the format of a file (detect.go).
//     walk.go reads folders and archives, stream.go reads a long file in chunks, which
//     spans.go finds, and truncated.go recovers a file that is cut short.
//   - Playing through: [Cursor] (cursor.go), and illegal_moves.go.
//   - Properties: info.go has the players and comments, result.go the result, markup.go the marks,
//     annotation.go what is said of moves, answers and figures, and setup.go the stones set up.
//   - Writing: [Encode] (encode.go) for some games, and a [Writer] (writer.go) for any number.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Record is one game with its variations. Its tree may be edited, except for the
// properties of the root that say what game it is and on what board. A change to its
// rules or komi takes effect with [Record.Reload].
type Record struct {
	Game game.Game
	Root *sgf.Node
	// Format and Encoding describe the file, if it came from one.
	Format, Encoding string
	// Warnings say what had to be assumed to read it.
	Warnings []string

	notation game.Notation
}

// Open returns the record of a tree, which belongs to one of the games.
func Open(games []game.Game, root *sgf.Node) (*Record, error) {
	for _, g := range games {
		notation, warnings, err := g.Notation(root)
		if errors.Is(err, game.ErrOtherGame) {
			continue
		}
		if err != nil {
			return nil, err
		}
		r := &Record{Game: g, Root: root, Warnings: warnings, notation: notation}
		if err := r.normalise(); err != nil {
			return nil, err
		}
		return r, nil
	}
	kind, _ := root.Get("GM")
	err := fmt.Errorf("the record is of game %.20q, which Kishi does not play", kind)
	return nil, &game.PropertyError{ID: "GM", Err: err}
}

// Reload reads the rules, the komi and the handicap again. Unlike [Open] it adds nothing to the root.
func (r *Record) Reload() error {
	root := &sgf.Node{Properties: slices.Clone(r.Root.Properties), Children: r.Root.Children}
	notation, _, err := r.Game.Notation(root)
	if err == nil {
		r.notation = notation
	}
	return err
}

// normalise checks the length of every line, and gives each move its own node.
func (r *Record) normalise() error {
	type place struct {
		node  *sgf.Node
		moves int
	}
	split := false
	for pending := []place{{node: r.Root}}; len(pending) > 0; {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		count := countMoves(at.node)
		if count > 1 {
			split = splitMoves(at.node) || split
		}
		at.moves += min(count, 1)
		if at.moves > game.MaxMoves {
			return fmt.Errorf("a line of the game is longer than the limit of %d moves", game.MaxMoves)
		}
		for _, child := range at.node.Children {
			pending = append(pending, place{child, at.moves})
		}
	}
	if split {
		r.Warnings = append(r.Warnings, "a node has several moves, which were taken in the order written")
	}
	return nil
}

func isMove(p sgf.Property) bool { return (p.ID == "B" || p.ID == "W") && len(p.Values) > 0 }

func countMoves(n *sgf.Node) (count int) {
	for _, p := range n.Properties {
		if isMove(p) {
			count += len(p.Values)
		}
	}
	return count
}

// splitMoves puts all but the first of a node's moves in new nodes below it. A
// move that is merely written twice is one move.
func splitMoves(n *sgf.Node) bool {
	var moves []sgf.Property
	for _, p := range n.Properties {
		for i := 0; isMove(p) && i < len(p.Values) && len(moves) <= game.MaxMoves; i++ {
			moves = append(moves, sgf.Property{ID: p.ID, Values: []sgf.Value{p.Values[i]}})
		}
	}
	same := func(a, b sgf.Property) bool { return a.ID == b.ID && a.Values[0] == b.Values[0] }
	moves = slices.CompactFunc(moves, same)
	n.Properties = append(slices.DeleteFunc(n.Properties, isMove), moves[0])
	for _, move := range slices.Backward(moves[1:]) {
		n.Children = []*sgf.Node{{Properties: []sgf.Property{move}, Children: n.Children}}
	}
	return len(moves) > 1
}

// SplitMove returns two new nodes without children: one with all but the move of a node,
// and one with only that. A cursor that enters them in turn stops before the move.
func SplitMove(n *sgf.Node) (rest, move *sgf.Node) {
	rest, move = new(sgf.Node), new(sgf.Node)
	for _, p := range n.Properties {
		if isMove(p) {
			move.Properties = append(move.Properties, p)
		} else {
			rest.Properties = append(rest.Properties, p)
		}
	}
	return rest, move
}

// FromState returns the record of a game as it stands, with its result if it is over.
func FromState(g game.Game, s game.State) *Record {
	root := g.NewRoot(game.Beginning(s))
	notation, _, err := g.Notation(root)
	if err != nil {
		panic(fmt.Sprintf("%s cannot read its own root: %v", g.Info().Name, err))
	}
	r := &Record{Game: g, Root: root, notation: notation}
	r.setHeader()
	last := root
	for _, m := range s.Moves() {
		last = r.Add(last, m)
	}
	r.SetResult(s.Outcome())
	return r
}

// Facts returns the game's own settings, such as komi, by their JSON names.
func (r *Record) Facts() map[string]any { return r.notation.Facts() }

// moveValue returns the side and the value of a node's move, or Nobody.
func moveValue(n *sgf.Node) (game.Side, sgf.Value) {
	for _, p := range n.Properties {
		if isMove(p) {
			if p.ID == "B" {
				return game.Black, p.Values[0]
			}
			return game.White, p.Values[0]
		}
	}
	return game.Nobody, ""
}

// Move returns a node's move, if it has one. The text of an unreadable move is
// the value as written.
func (r *Record) Move(n *sgf.Node) (game.Move, bool) {
	side, value := moveValue(n)
	if side == game.Nobody {
		return game.Move{Side: side}, false
	}
	text, err := r.notation.ReadMove(value.Text())
	if err != nil {
		text = value.Text()
	}
	return game.Move{Side: side, Text: text}, true
}

// Add returns the child of parent that has the move, and makes it the last
// variation if there is none. The caller has checked the move by playing it.
func (r *Record) Add(parent *sgf.Node, m game.Move) *sgf.Node {
	for _, child := range parent.Children {
		if had, ok := r.Move(child); ok && had.Side == m.Side && strings.EqualFold(had.Text, m.Text) {
			return child
		}
	}
	child := new(sgf.Node)
	child.Add(game.MoveID(m.Side), r.notation.WriteMove(m.Text))
	parent.Children = append(parent.Children, child)
	return child
}

// Length returns the number of moves in the main line, illegal ones included.
func (r *Record) Length() (moves int) {
	for n := range r.Root.MainLine() {
		if side, _ := moveValue(n); side != game.Nobody {
			moves++
		}
	}
	return moves
}

// HasAtMost reports whether a branch has no more than so many nodes. It visits no more than that.
func HasAtMost(branch *sgf.Node, most int) bool {
	found := 1
	for pending := []*sgf.Node{branch}; len(pending) > 0 && found <= most; {
		last := len(pending) - 1
		found += len(pending[last].Children)
		pending = append(pending[:last], pending[last].Children...)
	}
	return found <= most
}
