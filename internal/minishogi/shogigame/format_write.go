package shogigame

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/sgf"
)

// translated holds the properties that KIF says in its own way, or that speak only of an SGF file.
var translated = map[string]bool{
	"B": true, "W": true, "C": true, "N": true, "GM": true, "FF": true, "CA": true, startID: true,
	headersID: true, spentID: true, totalID: true, pieceID: true, bookmarksID: true, notesID: true,
	endingID: true, outOfTurnID: true, summaryID: true, endTimesID: true,
}

// recordBuilder turns one tree into a record.
type recordBuilder struct {
	root      *sgf.Node
	increment time.Duration
	comments  map[*kifu.Node][]string
	// leftOut names what a format without notes cannot hold of the tree. It is nil for the other formats.
	leftOut map[string]bool
}

// branch is a node of the tree that is yet to be added below parent.
type branch struct {
	node   *sgf.Node
	parent *kifu.Node
	toMove minishogi.Color
	left   [2]time.Duration // on each clock; unknown if negative
}

var fischerIncrement = regexp.MustCompile(`(?i)^\+([\d.]+)s?$|([\d.]+)s? *(?:fischer|increment)`)

// fromTree returns a tree as a record to be written in a format, and notes what it has had to leave out.
func fromTree(root *sgf.Node, format kifu.Format, leftOut map[string]bool) (*kifu.Record, error) {
	sfen, _ := root.Get(startID)
	start, err := minishogi.ParseProblem(cmp.Or(sfen, minishogi.StartSFEN))
	if err != nil {
		return nil, err
	}
	r := &kifu.Record{Start: start, Headers: headersOf(root)}
	b := recordBuilder{root: root, comments: map[*kifu.Node][]string{}}
	if format == kifu.USI || format == kifu.SFEN {
		b.leftOut = leftOut
	}
	overtime, _ := root.Get("OT")
	if m := fischerIncrement.FindStringSubmatch(overtime); m != nil {
		b.increment, _ = parseSeconds(m[1] + m[2]) // none if it is no number
	}
	mainTime, ok := secondsIn(root, "TM")
	if !ok {
		mainTime = -1
	}

	clocks := [2]time.Duration{mainTime, mainTime}
	pending := []branch{{node: root, parent: &r.Root, toMove: start.ToMove(), left: clocks}}
	for len(pending) > 0 {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if err := b.add(&at); err != nil {
			return nil, err
		}
		for _, child := range slices.Backward(at.node.Children) {
			at.node = child
			pending = append(pending, at)
		}
	}

	for n, parts := range b.comments {
		n.Comment = strings.Join(parts, "\n")
	}
	result, _ := root.Get("RE")
	reconcileResult(r, strings.TrimSpace(result), format)
	return r, nil
}

// add adds a node's move and closing word, and leaves at ready for its children.
// KIF has no node without either, so what such a node says goes to the move before it.
func (b *recordBuilder) add(at *branch) error {
	moved, err := b.addMove(at)
	if err != nil {
		return err
	}
	holder := at.parent
	word, _ := at.node.Get(endingID)
	others := at.node.Children[min(1, len(at.node.Children)):]
	if word == "" && len(at.parent.Children) == 0 && slices.ContainsFunc(others, hasMoveOrEnding) {
		word = string(kifu.Interrupted) // if the line stops here, a variation must not be taken for it
	}
	// A line that goes on is not closed, whatever was said before its moves were added.
	if word != "" && (len(at.node.Children) == 0 || !hasMoveOrEnding(at.node.Children[0])) {
		n := &kifu.Node{Ending: kifu.Ending(word)}
		_, n.OutOfTurn = at.node.Get(outOfTurnID)
		n.Summary, _ = at.node.Get(summaryID)
		if times := texts(at.node, endTimesID); len(times) == 2 {
			n.Spent, n.Timed = parseSeconds(times[0])
			n.Total, _ = parseSeconds(times[1]) // zero has it added up
		}
		at.parent.Children = append(at.parent.Children, n)
		if !moved && at.node != b.root {
			holder = n
		}
	}

	if comment := texts(at.node, "C"); comment != nil {
		b.comments[holder] = append(b.comments[holder], comment...)
	}
	b.addNotes(holder, at.node)
	return nil
}

// addNotes adds a node's bookmarks, and as notes the properties that KIF has no name for.
func (b *recordBuilder) addNotes(to *kifu.Node, from *sgf.Node) {
	const marks = "marks and annotations"
	if b.leftOut != nil && record.AnswerOf(from) != "" {
		b.leftOut[marks] = true
	} else {
		to.Bookmarks = append(to.Bookmarks, texts(from, "N")...)
	}
	to.Bookmarks = append(to.Bookmarks, texts(from, bookmarksID)...)
	to.Notes = append(to.Notes, texts(from, notesID)...)

	for _, p := range from.Properties {
		isInfo := slices.ContainsFunc(infoFields, func(f infoField) bool { return f.id == p.ID })
		inHead := from == b.root && (p.ID == "RE" || isInfo)
		switch {
		case translated[p.ID] || inHead:
		case b.leftOut == nil:
			to.Notes = append(to.Notes, noteOf(p))
		case record.IsMarkup(p):
			b.leftOut[marks] = true
		default:
			b.leftOut["other SGF properties"] = true
		}
	}
}

// EndsLine implements [game.Game].
func (Game) EndsLine(n *sgf.Node) bool {
	word, _ := n.Get(endingID)
	return word != ""
}

// hasMoveOrEnding reports whether a move or a closing word comes in a node or below it.
func hasMoveOrEnding(n *sgf.Node) bool {
	isMoveOrEnding := func(p sgf.Property) bool { return p.ID == "B" || p.ID == "W" || p.ID == endingID }
	for pending := []*sgf.Node{n}; len(pending) > 0; {
		at := pending[len(pending)-1]
		if slices.ContainsFunc(at.Properties, isMoveOrEnding) {
			return true
		}
		pending = append(pending[:len(pending)-1], at.Children...)
	}
	return false
}

func (b *recordBuilder) addMove(at *branch) (moved bool, err error) {
	for side := minishogi.Sente; side <= minishogi.Gote; side++ {
		id := game.MoveID(game.Side(side))
		text, ok := at.node.Get(id)
		if !ok {
			continue
		}
		n := &kifu.Node{OutOfTurn: side != at.toMove}
		n.Move, err = minishogi.ParseMove(strings.TrimSpace(text))
		if err != nil {
			return false, fmt.Errorf("%w, so the record can be saved only as .sgf", err)
		}
		if letters, ok := at.node.Get(pieceID); ok {
			n.Piece = kindSpelled(letters)
		}

		n.Spent, n.Timed = secondsIn(at.node, spentID)
		n.Total, _ = secondsIn(at.node, totalID) // zero has it added up
		// A clock that is in overtime, or was not read before, does not tell what a move took.
		left, read := secondsIn(at.node, id+"L")
		if _, overtime := at.node.Get("O" + id); !read || overtime {
			left = -1
		}
		if !n.Timed && left >= 0 && at.left[side] > 0 {
			n.Spent = max(at.left[side]+b.increment-left, 0)
			n.Timed = true
		}

		at.parent.Children = append(at.parent.Children, n)
		at.parent = n
		at.toMove = side.Other()
		at.left[side] = left
		return true, nil
	}
	return false, nil
}

func kindSpelled(letters string) minishogi.Kind {
	for kind := minishogi.Pawn; kind <= minishogi.King; kind++ {
		if letters == kind.String() {
			return kind
		}
		if kind < minishogi.Gold && letters == kind.Promoted().String() {
			return kind.Promoted()
		}
	}
	return minishogi.NoKind
}

func secondsIn(n *sgf.Node, id string) (time.Duration, bool) {
	text, ok := n.Get(id)
	if !ok {
		return 0, false
	}
	return parseSeconds(text)
}

func parseSeconds(text string) (time.Duration, bool) {
	const longest = 4e9 // seconds; two of them still fit a Duration
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(value >= 0 && value <= longest) {
		return 0, false
	}
	return time.Duration(value*1000+0.5) * time.Millisecond, true
}
