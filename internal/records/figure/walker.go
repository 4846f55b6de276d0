package figure

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// numbering is the value of PM.
type numbering string

const (
	unnumbered numbering = "0"
	modulo100  numbering = "2" // a figure that begins at move 154 begins at 54
)

// flags is the number in FG. Each bit turns something off.
type flags int

const (
	noCoordinates flags = 1
	noName        flags = 2
	noNotes       flags = 4
	noRemoval     flags = 256 // of captured stones
	noStars       flags = 512
	ignoreFlags   flags = 32768

	defaultFlags = noRemoval
)

// flagsOf returns the flags of a node's FG.
func flagsOf(n *sgf.Node) flags {
	value, _ := n.Get("FG")
	text, _, _ := strings.Cut(value, ":")
	number, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || number < 0 || flags(number)&ignoreFlags != 0 {
		return defaultFlags
	}
	return flags(number)
}

// inherited is what holds from a node down, until another changes it.
type inherited struct {
	numbering numbering
	view      []string // the cells of VW, or nil
	dimmed    []record.Mark
	// next is the number of the next move.
	next int
}

// walker goes down a record. A copy of it is a bookmark, for [walker.returnTo].
type walker struct {
	record *record.Record
	cursor *record.Cursor
	depth  int // the cursor's
	inherited
	inVariation bool
	// faults are those met since they were last taken.
	faults []record.Fault
}

func newWalker(r *record.Record) *walker {
	return &walker{record: r, cursor: r.Cursor(), inherited: inherited{next: 1}}
}

func (w *walker) returnTo(bookmark walker) {
	for range w.depth - bookmark.depth {
		w.cursor.Leave()
	}
	*w = bookmark
}

func (w *walker) board() game.View { return w.cursor.State().View() }

// branch begins a variation, whose stones count from 1. A list of moves keeps the game's numbers.
func (w *walker) branch() {
	if !hasPieces(w.board()) {
		w.next = 1
	}
	w.inVariation = true
}

// setUp enters all of a node but its move.
func (w *walker) setUp(n *sgf.Node) {
	rest, move := record.SplitMove(n)
	rest.Children = slices.Concat([]*sgf.Node{move}, n.Children) // a game may look ahead for whose turn it is
	if len(move.Properties) == 0 {
		rest = n
	}
	w.enter(rest)

	if value, set := n.Get("PM"); set {
		w.numbering = numbering(strings.TrimSpace(value))
	}
	value, _ := n.Get("MN")
	if number, err := strconv.Atoi(strings.TrimSpace(value)); err == nil && number > 0 && number <= largestNumber {
		w.next = number
	}
	if values := n.Values("VW"); values != nil {
		w.view = nil
		for _, m := range w.dimming(values) {
			w.view = append(w.view, m.Cell)
		}
	}
	if values := n.Values("DD"); values != nil {
		w.dimmed = w.dimming(values)
	}
}

const largestNumber = 99_999

// dimming reads any list of points as DD's is read.
func (w *walker) dimming(points []sgf.Value) []record.Mark {
	return w.record.Marks(&sgf.Node{Properties: []sgf.Property{{ID: "DD", Values: points}}})
}

// play makes the move of a node that has been set up, and returns it, or nil if there is none.
func (w *walker) play(n *sgf.Node, style game.MoveStyle) *Move {
	played, moved := w.record.Move(n)
	if !moved {
		return nil
	}
	m := named(w.cursor.State(), played, style)
	m.Number = w.next
	m.Annotation = record.AnnotationOf(n)
	w.next++
	_, move := record.SplitMove(n)
	w.enter(move)
	return m
}

// named returns a move that is about to be made in a state.
func named(s game.State, m game.Move, style game.MoveStyle) *Move {
	return &Move{Move: m, Name: game.NameLine(s, []string{m.Text}, style)[0]}
}

func (w *walker) enter(n *sgf.Node) {
	w.depth++
	if err := w.cursor.Enter(n); err != nil && !errors.Is(err, record.ErrUnreached) {
		fault := record.Fault{Node: n, Number: w.cursor.Moves(), InVariation: w.inVariation, Err: err}
		w.faults = append(w.faults, fault)
	}
}

func (w *walker) takeFaults() (faults []record.Fault) {
	faults, w.faults = w.faults, nil
	return faults
}

// ownMarks returns the marks that last only as long as their node.
func ownMarks(r *record.Record, n *sgf.Node) []record.Mark {
	return slices.DeleteFunc(r.Marks(n), func(m record.Mark) bool { return m.Kind == "dimmed" })
}

// commentOf returns a node's comment, under its name unless that is in the caption.
func commentOf(n *sgf.Node, caption string) string {
	name := record.NameOf(n)
	if name == caption {
		name = ""
	}
	return strings.TrimSpace(name + "\n" + strings.TrimSpace(record.Comment(n)))
}
