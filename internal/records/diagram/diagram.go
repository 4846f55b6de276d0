// Package diagram draws a position of any game, for the screen or for a book.
//
// It knows only the [game.View] and marks. A [Diagram] is drawn once, as the shapes of a
// [Picture], which then has two thin back ends. Package figure makes diagrams of records.
//
//	diagram.go   Diagram, its frame and its grid; start here
//	stones.go    what stands on the board, with pieces.go and marks.go
//	legend.go    the caption and the text under the board
//	sheet.go     several boards side by side, with heat maps
//	picture.go   the shapes
//	svg.go       the SVG back end
//	png.go       the raster back end, with fonts.go to find its glyphs
package diagram

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Diagram is a position with what is drawn on it.
type Diagram struct {
	View game.View
	// Title names the picture, as for a screen reader. It is not drawn.
	Title string
	Marks []record.Mark
	// Numbers has the number on each numbered stone, by its cell.
	Numbers map[string]int
	// LastMove is the move that led here, in the game's notation, or "".
	LastMove string
	// Visible says which of the view's cells are drawn. It is nil for all, and otherwise has one at least.
	Visible []bool

	NoCoordinates, NoStars bool
	Style
	// Language chooses the forms of the Chinese characters in labels, and may be "".
	Language string
	// Legend is drawn under the board.
	Legend []Paragraph
}

// Style is how a diagram looks.
type Style struct {
	// Book is black on white, in place of wood and colour.
	Book bool
	// Letters names pieces in Latin letters, in place of kanji.
	Letters bool
	// KanjiRanks labels the ranks of a board of pieces as Japanese notation does.
	KanjiRanks bool
}

// Lengths are in the picture's units.
const (
	cellSize   = 40.0 // between the middles of two cells
	margin     = 30.0 // with edge labels
	bareMargin = 4.0  // without them
)

const (
	black = "#1c1a17"
	white = "#fbfaf6"
	red   = "#c0261c"
	ink   = "#000000"
	paper = "#ffffff"
)

// palette has the colours of a style.
type palette struct {
	board, ink string
	stones     [2]string
	// accent is for what must stand out, such as an arrow.
	accent string
	// trail is behind the squares of the last move.
	trail string
}

var (
	woodPalette = palette{board: "#e9c47f", ink: black, stones: [2]string{black, white}, accent: red, trail: "#d9a441"}
	bookPalette = palette{board: paper, ink: ink, stones: [2]string{ink, paper}, accent: ink, trail: "#dddddd"}
)

// canvas is a board being drawn.
type canvas struct {
	Diagram
	palette
	shapes []shape
	index  map[string]int // of each cell in the view, by its name
	// columns and rows bound the visible cells.
	columns, rows span
	// corner is the top left of the first of them, and size that of the whole drawing.
	corner, size point
}

// span is some lines of the board, with both its ends.
type span struct{ first, last int }

func (s span) length() float64 { return float64(s.last-s.first+1) * cellSize }

func newCanvas(d Diagram) *canvas {
	c := &canvas{Diagram: d, palette: woodPalette, index: make(map[string]int, len(d.View.Cells))}
	if d.Book {
		c.palette = bookPalette
	}
	width := len(d.View.Columns)
	c.columns = span{first: width}
	c.rows = span{first: len(d.View.Rows)}
	for i, cell := range d.View.Cells {
		if column, row := i%width, i/width; c.shows(column, row) {
			c.index[cell.Name] = i
			c.columns = span{min(c.columns.first, column), max(c.columns.last, column)}
			c.rows = span{min(c.rows.first, row), max(c.rows.last, row)}
		}
	}

	before, after := c.margins()
	c.corner = before
	c.size = point{c.columns.length(), c.rows.length()}.plus(before).plus(after)
	return c
}

// margins returns the room at the left and top of the board, and that at its right and bottom.
func (c *canvas) margins() (before, after point) {
	switch {
	case c.hasPieces():
		return point{margin, margin/2 + standHeight + 2*bareMargin}, point{margin, standHeight + 2*bareMargin}
	case c.NoCoordinates:
		return point{bareMargin, bareMargin}, point{bareMargin, bareMargin}
	case c.Book: // in which the board should be as large as its column allows
		return point{bareMargin, margin - bareMargin}, point{margin, bareMargin}
	}
	return point{margin, margin}, point{margin, margin}
}

// Picture draws the diagram.
func (d Diagram) Picture() Picture {
	c := newCanvas(d)
	c.draw(nil)
	p := Picture{title: d.Title, size: c.size, zoom: 1, shapes: c.shapes}
	if c.hasPieces() {
		p.zoom = 2
	}
	return p.withLegend(d.Legend)
}

func (c *canvas) draw(shading *game.Shading) {
	c.add(rectangle{size: c.size, paint: paint{fill: c.board}})
	if !c.NoCoordinates {
		c.edgeLabels()
	}
	c.shade(shading)
	if c.hasPieces() {
		c.pieces()
	} else {
		c.stones()
	}
	c.marks(lineLayer) // which must hide no number or label
	c.numberedStones()
	c.marks(pointLayer)
	c.marks(dimmingLayer)
}

func (c *canvas) add(shapes ...shape) { c.shapes = append(c.shapes, shapes...) }

func (c *canvas) hasPieces() bool { return c.View.Style == "pieces" }

// shows reports whether a cell is on the board and visible.
func (c *canvas) shows(column, row int) bool {
	width := len(c.View.Columns)
	if column < 0 || column >= width || row < 0 || row >= len(c.View.Rows) {
		return false
	}
	return c.Visible == nil || c.Visible[row*width+column]
}

// visibleCells yields the middle of each visible cell, and the cell.
func (c *canvas) visibleCells(yield func(point, game.Cell) bool) {
	for i, cell := range c.View.Cells {
		if (c.Visible == nil || c.Visible[i]) && !yield(c.centre(i), cell) {
			return
		}
	}
}

// place returns the point at a column and a row, which are whole at the middle of a cell.
func (c *canvas) place(column, row float64) point {
	return c.corner.plus(point{
		(column - float64(c.columns.first) + 0.5) * cellSize,
		(row - float64(c.rows.first) + 0.5) * cellSize,
	})
}

// centre returns the middle of the cell with an index in the view.
func (c *canvas) centre(i int) point {
	width := len(c.View.Columns)
	return c.place(float64(i%width), float64(i/width))
}

// square returns the square of the cell around a point.
func square(middle point, p paint) rectangle {
	size := point{cellSize, cellSize}
	return rectangle{corner: middle.minus(size.times(0.5)), size: size, paint: p}
}

func (c *canvas) edgeLabels() {
	size := 13.0
	distance := 13.0 // from the board
	if c.hasPieces() {
		distance = 11
	} else if c.Book {
		distance = 15
		size = 17 // a whole board is printed small
	}
	for column := c.columns.first; column <= c.columns.last; column++ {
		at := point{c.place(float64(column), 0).x, c.corner.y - distance}
		c.add(text{at: at, size: size, colour: c.ink, text: c.View.Columns[column]})
	}
	for row := c.rows.first; row <= c.rows.last; row++ {
		at := point{c.corner.x + c.columns.length() + distance, c.place(0, float64(row)).y}
		label := text{at: at, size: size, colour: c.ink, text: c.View.Rows[row]}
		if c.hasPieces() && c.KanjiRanks && row < len(kanjiNumerals) {
			label.text = string(kanjiNumerals[row])
			label.language = kanjiLanguage
		}
		c.add(label)
	}
}

// grid draws the board's lines: through the cells of stones, and between those of pieces.
// The board's own edges are heavy, and lines run on where it is cropped.
func (c *canvas) grid() {
	var light, heavy [][]point
	for _, upright := range []bool{false, true} {
		count, length := len(c.View.Rows), len(c.View.Columns)
		shows := func(line, along int) bool { return c.shows(along, line) }
		place := func(line, along float64) point { return c.place(along, line) }
		if upright {
			count, length = length, count
			shows = c.shows
			place = c.place
		}

		offset := 0.0 // of a line from the middle of its cells
		if c.hasPieces() {
			offset = -0.5
			count++
		}
		for line := range count {
			drawn := func(along int) bool { return shows(line, along) || c.hasPieces() && shows(line-1, along) }
			for _, run := range runs(length, drawn) {
				from := max(float64(run.first)-0.5, offset)
				to := min(float64(run.last)+0.5, float64(length-1)-offset)
				segment := []point{place(float64(line)+offset, from), place(float64(line)+offset, to)}
				if line == 0 || line == count-1 {
					heavy = append(heavy, segment)
				} else {
					light = append(light, segment)
				}
			}
		}
	}
	c.add(path{lines: light, paint: paint{stroke: c.ink, width: 1}})
	c.add(path{lines: heavy, paint: paint{stroke: c.ink, width: 3}})
}

// runs returns the stretches of a line in which something holds.
func runs(length int, holds func(int) bool) (found []span) {
	for i := range length {
		switch {
		case !holds(i):
		case len(found) > 0 && found[len(found)-1].last == i-1:
			found[len(found)-1].last = i
		default:
			found = append(found, span{i, i})
		}
	}
	return found
}
