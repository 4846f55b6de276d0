// Package figure turns records into figures, as books print them.
//
// A figure of stones has its moves numbered on the board, keeps the stones that they capture, and
// lists in notes the moves that it cannot show: "20 at 12". A figure of pieces lists all its moves.
// FG, PM, MN, VW and DD are read as in the SGF FF[4] specification. No words are made here.
//
//	figure.go    Figure and Options; start here
//	divide.go    a record's lines, cut into figures
//	position.go  one position of a record, and whether a record is a problem
//	scene.go     a position with lines that are not in a record, such as an engine's
//	walker.go    the way down a record, with the properties that nodes inherit
//	draft.go     a figure being gathered, and numbering.go, which numbers it
//	crop.go      the part of the board that is shown
//	range.go     ranges such as 1-50
package figure

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/diagram"
	"github.com/kishi/kishi/internal/records/record"
)

// Figure is a diagram with what is printed under it.
type Figure struct {
	diagram.Diagram
	// Number counts the figures of the main line from 1, and apart from them those of the variations.
	Number      int
	InVariation bool
	// Name is from the record: FG's, or else that of a variation's first node.
	Name string
	// Answer is what the record calls the figure's line, or "".
	Answer record.Answer
	// Unnamed says that the record wants no caption at all.
	Unnamed bool
	// First and Last are the whole numbers of its moves, or 0 if it has none.
	First, Last int

	// From is the figure that a variation leaves, or that it goes on from. Replaces is the number
	// printed there on the move that it replaces, or 0.
	From     *Figure
	Replaces int

	// Moves lists the moves of pieces, and Notes those of stones that the diagram cannot show.
	Moves    []Move
	Notes    []Note
	Comments []Comment
	// Faults are the record's illegal moves, and stones that cannot be set up.
	Faults []record.Fault
}

// HasPieces reports whether the figure is of pieces in squares, rather than stones.
func (f *Figure) HasPieces() bool { return hasPieces(f.View) }

// Move is a move as it is printed.
type Move struct {
	game.Move
	// Number is 0 where moves are not numbered.
	Number int
	// Name is in the players' notation.
	Name       string
	Annotation record.Annotation
}

// Note says where some moves or marks are, as in "20, 26 at 12".
type Note struct {
	Subjects []string
	// Place is a number, a letter or a mark on the diagram, or else a cell's name, or [game.Pass].
	Place string
}

// Comment is what a record says at a node. It may be only the move's annotation.
type Comment struct {
	Move *Move // or nil at a node without one
	Text string
}

// Options choose figures. The zero value is the whole record, divided and cropped as suits it.
type Options struct {
	// Moves are counted from the first of the record, whatever MN says.
	Moves Range
	// Every is the most moves in a figure. With 0 the record's FG decides, or else its board and its marks.
	Every                    int
	Crop                     Crop
	Notation                 game.MoveStyle
	NoComments, NoVariations bool
}
