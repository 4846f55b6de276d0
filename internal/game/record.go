package game

import (
	"errors"
	"iter"
	"strings"

	"github.com/kishi/kishi/sgf"
)

// ErrOtherGame says that a record is sound, but not of the game asked.
var ErrOtherGame = errors.New("the record is of another game")

// PropertyError blames a property of a tree, so that its line can be given.
type PropertyError struct {
	ID  string
	Err error
}

func (e *PropertyError) Error() string { return e.ID + ": " + e.Err.Error() }
func (e *PropertyError) Unwrap() error { return e.Err }

// Notation translates between the values of one tree and the game's own text.
//
// Whatever file it came from, a record is an SGF tree whose GM names the game.
// Moves are B and W. Players, results, comments, clocks and markup have their
// FF[4] names, and what SGF has no name for is a private property. Package
// record does everything that is the same for all games.
type Notation interface {
	// Start returns the state before the root's setup and move.
	Start() State
	// ApplySetup returns the state after the stones that a node sets up, and leaves
	// s alone. It returns s itself if the node changes none. With an error it
	// still returns a state, from which it has left out what is at fault.
	ApplySetup(s State, n *sgf.Node) (State, error)
	// IsSetup reports whether a property changes the position without a move.
	IsSetup(id string) bool
	// WriteSetup makes a node set up one state from another, in place of any setup that it had.
	WriteSetup(n *sgf.Node, from, to State)
	ReadMove(value string) (string, error)
	WriteMove(move string) string
	// ReadPoints returns the cells that a value names, as [View] does.
	ReadPoints(value string) []string
	WritePoint(cell string) string
	// Facts returns the game's own settings, such as komi, by their JSON names.
	Facts() map[string]any
}

// IsStoneSetup is [Notation.IsSetup] for a game of stones.
func IsStoneSetup(id string) bool { return id == "AB" || id == "AW" || id == "AE" || id == "PL" }

// WriteStoneSetup is [Notation.WriteSetup] for a game of stones.
func WriteStoneSetup(notation Notation, n *sgf.Node, from, to State) {
	points := map[Side][]string{}
	before := from.View().Cells
	for i, cell := range to.View().Cells {
		if cell.Side != before[i].Side {
			points[cell.Side] = append(points[cell.Side], notation.WritePoint(cell.Name))
		}
	}
	n.Set("AB", points[Black]...)
	n.Set("AW", points[White]...)
	n.Set("AE", points[Nobody]...)
	if len(points) > 0 || from.ToMove() != to.ToMove() {
		n.Set("PL", MoveID(to.ToMove()))
	} else {
		n.Set("PL")
	}
}

// Format is a kind of file.
type Format struct {
	Name string // as people write it: "KIF"
	// Extensions are in lower case, with the dot. Files are saved with the first.
	Extensions []string
	// Encoding is the one that files are saved in, if that is not UTF-8. Write
	// may leave it to its caller to replace characters that the encoding lacks.
	Encoding string
	// Detect and Read are nil for SGF, and for a format that an earlier one reads.
	// Their text is in UTF-8 with no byte-order mark and no quoting of a mail,
	// and has "\n" for line ends.
	Detect func(text string) bool
	// Read yields each game of a text, or why it is unreadable, and yields at least once.
	Read func(text string) iter.Seq2[ParsedGame, error]
	// Write returns a file of one game or more, with a warning for each kind of
	// thing that the format cannot hold. It is nil for a format that is only read.
	Write func(roots []*sgf.Node) (text string, warnings []string, err error)
	// Separator joins two texts that Write returned into one file.
	Separator string
}

// ParsedGame is one game of a file, with what had to be assumed about it.
type ParsedGame struct {
	Root     *sgf.Node
	Warnings []string
}

// SGF returns the format that holds the trees as they are.
func SGF(extensions ...string) Format {
	write := func(roots []*sgf.Node) (string, []string, error) { return sgf.Format(roots...), nil, nil }
	return Format{Name: "SGF", Extensions: extensions, Write: write}
}

// ReadSide reads the value of PL, which FF[1] wrote as a number.
func ReadSide(value string) Side {
	switch strings.ToUpper(strings.TrimSpace(value)) {
	case "B", "1":
		return Black
	case "W", "2":
		return White
	}
	return Nobody
}

// MoveID returns the property that holds a side's moves.
func MoveID(side Side) string { return "BW"[side : side+1] }
