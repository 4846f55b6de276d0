package pattern

import (
	"encoding/binary"
	"iter"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

// Index is the [library.Index] of Go.
type Index struct{}

// Event is a change to one point. A game's line has the events of its main line, in two bytes
// each, so that a search needs no rules. A pass, and a node that changes nothing, have an
// event with no point.
type Event uint16

const (
	noPoint    = 1<<colorShift - 1
	colorShift = 10

	isMove     Event = 1 << 12
	atPosition Event = 1 << 13 // the board before it is a position of the game
	newNode    Event = 1 << 14

	maxEvents = 65_000
)

// Point counts row by row from the top left. It is past the board if the event has none.
func (e Event) Point() int { return int(e & noPoint) }

// Color returns what stands on the point afterwards, or who passed.
func (e Event) Color() baduk.Color { return baduk.Color(e >> colorShift & 3) }

// IsMove reports whether it is a move, and not a capture or a stone that is set up.
func (e Event) IsMove() bool { return e&isMove != 0 }

// AtPosition reports whether the board just before the event is a position of the game.
func (e Event) AtPosition() bool { return e&atPosition != 0 }

func eventAt(line []byte, i int) Event { return Event(binary.LittleEndian.Uint16(line[2*i : 2*i+2])) }

// Events yields the events of a line, with their numbers.
func Events(line []byte) iter.Seq2[int, Event] {
	return func(yield func(int, Event) bool) {
		for i := 0; i < len(line)/2 && yield(i, eventAt(line, i)); i++ {
		}
	}
}

// PointAt returns the point that has a number on a board.
func PointAt(b library.Board, point int) baduk.Point {
	return baduk.Pt(point%b.Width, b.Height-1-point/b.Width)
}

// BoardOf returns the stones of a game of Go.
func BoardOf(s game.State) (baduk.Board, error) {
	rows, _, _ := strings.Cut(s.Position(), " ")
	return baduk.ParseBoard(rows)
}
