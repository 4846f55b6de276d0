// Package pattern finds a shape of stones in the Go games of a library.
//
// A [Pattern] (this file) becomes a [Query] (query.go), which lays it on a board in every
// orientation and place. A search has two stages. prefilter.go rules out nearly all of those
// places, for 64 games at a time, from when each point was first and last played. scan.go
// then decides each of the rest exactly, in one of two ways (replay.go and history.go), from
// the game's events (line.go), which digest.go writes.
//
// Wildcards, and a hit for each place where a pattern stands, are as in Ulrich Görtz's Kombilo.
package pattern

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/records/library"
)

// Edges is a set of a pattern's sides, which must lie on the edge of the board.
type Edges = grid.Edges

// The sides, and their usual sets.
const (
	Top    = grid.Top
	Bottom = grid.Bottom
	Left   = grid.Left
	Right  = grid.Right

	Anywhere Edges = 0
	Side           = Top
	Corner         = Top | Left
	Board          = Top | Bottom | Left | Right
)

// letters has the letter of each set of colours, in which bit n stands for [baduk.Color] n.
const letters = "?.XxOo?*"

// Pattern is a rectangle of points, each of which allows some colours.
type Pattern struct {
	Width, Height int
	// Cells has a letter for each point, row by row from the top left: X black, O white,
	// a dot for empty, x black or empty, o white or empty, and * anything.
	Cells string
	Edges Edges
}

var spellings = strings.NewReplacer(",", ".", "+", ".", " ", "", "\t", "")

// Parse reads rows that are joined by "/" or line ends. Spaces are ignored, and a star
// point may be "," or "+".
func Parse(text string, edges Edges) (Pattern, error) {
	p := Pattern{Edges: edges}
	for row := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '/' || r == '\n' || r == '\r' }) {
		row = spellings.Replace(row)
		if row == "" {
			continue
		}
		p.Height++
		if p.Height == 1 {
			p.Width = len(row)
		}
		for _, letter := range row {
			if letter == '?' || !strings.ContainsRune(letters, letter) {
				const help = "use X, O, a dot, x (black or empty), o (white or empty) or *"
				return p, fmt.Errorf("row %d of the pattern has %q: %s", p.Height, letter, help)
			}
		}
		if len(row) != p.Width {
			const message = "row %d of the pattern has %d points, but the top row has %d"
			return p, fmt.Errorf(message, p.Height, len(row), p.Width)
		}
		if max(p.Width, p.Height) > baduk.MaxSize {
			return p, fmt.Errorf("a pattern can have at most %d rows and columns", baduk.MaxSize)
		}
		p.Cells += row
	}
	if p.Cells == "" {
		return p, errors.New("the pattern is empty: write its rows as in XO/OX")
	}
	return p, nil
}

// Cut returns the stones in the rectangle between two points of a board, held to the edges
// that it touches, and the point of its top left.
func Cut(b *baduk.Board, from, to baduk.Point) (p Pattern, topLeft baduk.Point) {
	width, height := b.Size()
	x0, y0 := from.XY()
	x1, y1 := to.XY()
	left, right := min(x0, x1), max(x0, x1)
	bottom, top := min(y0, y1), max(y0, y1)
	var cells []byte
	for y := top; y >= bottom; y-- {
		for x := left; x <= right; x++ {
			cells = append(cells, letters[1<<b.At(baduk.Pt(x, y))])
		}
	}
	p = Pattern{Width: right - left + 1, Height: top - bottom + 1, Cells: string(cells)}
	p.Edges = grid.EdgesTouched(left, right, bottom, top, width, height)
	return p, baduk.Pt(left, top)
}

// Whole returns the pattern of a whole board, and the point of its top left.
func Whole(b *baduk.Board) (Pattern, baduk.Point) {
	width, height := b.Size()
	return Cut(b, baduk.Pt(0, 0), baduk.Pt(width-1, height-1))
}

// Rows returns the letters of each row.
func (p Pattern) Rows() (rows []string) {
	for y := range p.Height {
		rows = append(rows, p.Cells[y*p.Width:][:p.Width])
	}
	return rows
}

// Image is a pattern under a symmetry, perhaps with its colours swapped.
type Image struct {
	Pattern
	Swapped bool
	// To has the place here of each cell of the original.
	To []int
}

var swapped = strings.NewReplacer("X", "O", "O", "X", "x", "o", "o", "x")

// Images returns all eight, the pattern itself first, and then if asked the eight with the colours swapped.
func (p Pattern) Images(swap bool) (images []Image) {
	for _, s := range grid.Symmetries {
		images = append(images, p.transform(s))
	}
	for i := 0; swap && i < grid.SymmetryCount; i++ {
		image := images[i]
		image.Cells = swapped.Replace(image.Cells)
		image.Swapped = true
		images = append(images, image)
	}
	return images
}

// transform returns the pattern's image under a symmetry.
func (p Pattern) transform(s grid.Symmetry) Image {
	image := Image{To: make([]int, len(p.Cells))}
	image.Width, image.Height = s.Size(p.Width, p.Height)
	image.Edges = s.Edges(p.Edges)
	cells := make([]byte, len(p.Cells))
	for i := range cells {
		image.To[i] = s.Index(i, p.Width, p.Height)
		cells[image.To[i]] = p.Cells[i]
	}
	image.Cells = string(cells)
	return image
}

// origins returns each point of a board on which the pattern's top left may lie.
func (p Pattern) origins(b library.Board) (points []int) {
	span := func(room int, low, high Edges) (first, last int) {
		last = room
		if p.Edges&low != 0 {
			last = min(room, 0)
		}
		if p.Edges&high != 0 {
			first = max(room, 0)
		}
		return first, last
	}
	left, right := span(b.Width-p.Width, Left, Right)
	top, bottom := span(b.Height-p.Height, Top, Bottom)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			points = append(points, y*b.Width+x)
		}
	}
	return points
}
