package baduk

import (
	"fmt"
	"strconv"
	"strings"
)

// The least and greatest width or height of a board.
const (
	MinSize = 2
	MaxSize = 25
)

// Color is a side, or the lack of a stone.
type Color uint8

// What a point can hold.
const (
	Empty Color = iota
	Black
	White
	offBoard
)

// Other returns the opponent of Black or White.
func (c Color) Other() Color { return c ^ 3 }

// String returns "empty", "black" or "white".
func (c Color) String() string { return [...]string{"empty", "black", "white", "off the board"}[c&3] }

// Point is an intersection, or Pass. It means the same on every size of board.
type Point uint16

// Pass is the move that places no stone.
const Pass Point = 0

// Points lie on a grid with an unused border, so that each has four neighbours.
const (
	stride    = MaxSize + 1
	gridCells = (MaxSize+2)*stride + 1
)

// Pt returns the point in column x and row y, both from 0 at A1, the lower
// left corner, and both below MaxSize.
func Pt(x, y int) Point { return Point((y+1)*stride + x + 1) }

// XY returns the column and row that were given to [Pt].
func (p Point) XY() (x, y int) { return int(p)%stride - 1, int(p)/stride - 1 }

func (p Point) neighbours() [4]Point { return [4]Point{p - stride, p - 1, p + 1, p + stride} }

// columnLetters omits I, as printed boards do.
const columnLetters = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

var pointNames = func() (names [gridCells]string) {
	names[Pass] = "pass"
	for x := range MaxSize {
		for y := range MaxSize {
			names[Pt(x, y)] = columnLetters[x:x+1] + strconv.Itoa(y+1)
		}
	}
	return names
}()

// String returns a GTP vertex, such as "D4" or "pass".
func (p Point) String() string {
	if p < gridCells && pointNames[p] != "" {
		return pointNames[p]
	}
	return fmt.Sprintf("Point(%d)", uint16(p))
}

// ParsePoint reads a GTP vertex, in either case.
func ParsePoint(text string) (Point, error) {
	if len(text) >= 2 && text[1] != '+' {
		x := strings.IndexByte(columnLetters, text[0]&^('a'-'A'))
		if row, err := strconv.Atoi(text[1:]); x >= 0 && err == nil && row >= 1 && row <= MaxSize {
			return Pt(x, row-1), nil
		}
	}
	if strings.EqualFold(text, "pass") {
		return Pass, nil
	}
	return Pass, fmt.Errorf("%.20q is not a Go point such as D4, or pass", text)
}

// Move is a stone placed, or a pass.
type Move struct {
	Color Color
	Point Point
}

// String returns the move as in "black D4".
func (m Move) String() string { return m.Color.String() + " " + m.Point.String() }
