// Package diagram draws a position of any game as a self-contained SVG picture.
//
// It knows only the [game.View] and the record's marks. The frame is in this
// file, with what stands on the board in stones.go, pieces.go and marks.go. sheet.go
// puts several boards side by side, with heat maps, and record.go shows a moment of a record.
package diagram

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Diagram is a position with what is drawn on it.
type Diagram struct {
	View  game.View
	Title string
	Marks []record.Mark
	// LastMove is the move that led here, in the game's notation, or "".
	LastMove string
}

// Lengths are in the picture's units.
const (
	cellSize = 40 // between the middles of two cells
	margin   = 30 // for the edge labels
)

const (
	wood  = "#e9c47f"
	black = "#1c1a17"
	white = "#fbfaf6"
	red   = "#c0261c"
)

// canvas is a picture being drawn.
type canvas struct {
	bytes.Buffer
	Diagram
	top   int // of the first row of cells
	index map[string]int
}

func newCanvas(d Diagram) *canvas {
	c := &canvas{Diagram: d, top: margin, index: map[string]int{}}
	for i, cell := range d.View.Cells {
		c.index[cell.Name] = i
	}
	return c
}

// SVG returns the picture.
func (d Diagram) SVG() []byte {
	c := newCanvas(d)
	draw := c.stones
	scale := 1
	if d.View.Style == "pieces" {
		c.top += standHeight
		draw = c.pieces
		scale = 2
	}

	width := len(d.View.Columns)*cellSize + 2*margin
	height := len(d.View.Rows)*cellSize + 2*c.top
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" role="img" `+
		`font-family="sans-serif" text-anchor="middle">`, width*scale, height*scale, width, height)
	c.printf(`<title>%s</title>`, escape(d.Title))
	c.printf(`<rect width="%d" height="%d" fill="%s"/>`, width, height, wood)
	c.edgeLabels()
	draw()
	c.marks()
	c.printf(`</svg>`)
	return c.Bytes()
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// escape also replaces the characters that XML cannot hold.
func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder never fails
	return b.String()
}

// text centres a text on a point.
func (c *canvas) text(x, y, size int, colour, text string) {
	c.printf(`<text x="%d" y="%d" dy="0.36em" font-size="%d" fill="%s">%s</text>`, x, y, size, colour, escape(text))
}

// centre returns the middle of the cell with an index in the view.
func (c *canvas) centre(i int) (x, y int) {
	columns := len(c.View.Columns)
	return margin + i%columns*cellSize + cellSize/2, c.top + i/columns*cellSize + cellSize/2
}

func (c *canvas) edgeLabels() {
	const size = 13
	for i, label := range c.View.Columns {
		x, _ := c.centre(i)
		c.text(x, c.top-size, size, black, label)
	}
	for i, label := range c.View.Rows {
		_, y := c.centre(i * len(c.View.Columns))
		c.text(margin+len(c.View.Columns)*cellSize+size, y, size, black, label)
	}
}

// grid draws lines a pitch apart that make so many squares.
func (c *canvas) grid(left, top, across, down int) {
	var path strings.Builder
	for i := 1; i < across; i++ {
		fmt.Fprintf(&path, "M%d %dv%d", left+i*cellSize, top, down*cellSize)
	}
	for i := 1; i < down; i++ {
		fmt.Fprintf(&path, "M%d %dh%d", left, top+i*cellSize, across*cellSize)
	}
	c.printf(`<path d="%s" stroke="%s"/>`, path.String(), black)
	c.printf(`<rect x="%d" y="%d" width="%d" height="%d" fill="none" stroke="%s" stroke-width="2"/>`,
		left, top, across*cellSize, down*cellSize, black)
}
