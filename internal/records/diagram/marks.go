package diagram

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// outlines are the shapes of marks, around the middle of a cell.
var outlines = map[string]path{
	"square":   polygon([]point{{-9, -9}, {9, -9}, {9, 9}, {-9, 9}}, paint{}),
	"triangle": polygon([]point{{0, -13}, {11.3, 6.5}, {-11.3, 6.5}}, paint{}),
	"selected": polygon([]point{{0, -12}, {12, 0}, {0, 12}, {-12, 0}}, paint{}),
	"cross":    {lines: [][]point{{{-8, -8}, {8, 8}}, {{8, -8}, {-8, 8}}}},
}

var territories = map[string]game.Side{"black-territory": game.Black, "white-territory": game.White}

// The layers of marks, from the back.
const (
	lineLayer = iota
	pointLayer
	dimmingLayer
)

func layerOf(m record.Mark) int {
	switch m.Kind {
	case "arrow", "line":
		return lineLayer
	case "dimmed":
		return dimmingLayer
	}
	return pointLayer
}

func (c *canvas) marks(layer int) {
	for _, m := range c.Marks {
		if layerOf(m) == layer {
			c.mark(m)
		}
	}
}

func (c *canvas) mark(m record.Mark) {
	i, visible := c.index[m.Cell]
	if m.To != "" {
		c.connect(m)
		return
	}
	if !visible {
		return
	}
	at := c.centre(i)
	cell := c.View.Cells[i]
	_, numbered := c.Numbers[m.Cell]
	owner, isTerritory := territories[m.Kind]
	switch {
	case m.Kind == "dimmed":
		c.add(square(at, paint{fill: c.board, transparency: 0.4}))
	case isTerritory && numbered: // the stone has since been captured or is dead, and its number matters more
	case isTerritory:
		c.add(polygon(placed(outlines["square"].lines[0], at, 0.75),
			paint{fill: c.palette.stones[owner], stroke: c.inkOn(cell), width: 1}))
	case numbered || c.hasPieces() && cell.Side != game.Nobody:
		c.badge(at, m)
	case m.Kind == "label":
		c.label(at, cell, m.Label)
	default:
		if cell.Side == game.Nobody && !c.hasPieces() {
			c.add(circle{at, 11, paint{fill: c.board}}) // to hide the lines beneath
		}
		c.add(outlineOf(m.Kind, at, 1, paint{stroke: c.inkOn(cell), width: 2.5}))
	}
}

func outlineOf(kind string, at point, scale float64, p paint) shape {
	outline, found := outlines[kind]
	if !found {
		return circle{at, 10 * scale, p}
	}
	moved := path{closed: outline.closed, paint: p}
	for _, line := range outline.lines {
		moved.lines = append(moved.lines, placed(line, at, scale))
	}
	return moved
}

// badge draws a mark small, at the corner of a cell whose middle must still be read.
func (c *canvas) badge(middle point, m record.Mark) {
	const (
		radius = 8.5
		scale  = 0.5
	)
	at := middle.plus(point{13, -13})
	label := c.fittedLabel(at, m.Label, c.accent)
	label.size *= scale
	if m.Kind == "label" && label.size < smallestLabel*scale {
		c.tag(at, m.Label)
		return
	}
	c.add(circle{at, radius, paint{fill: c.palette.stones[game.White], stroke: c.ink, width: 0.6}})
	if m.Kind == "label" {
		c.add(label)
	} else {
		c.add(outlineOf(m.Kind, at, scale, paint{stroke: c.accent, width: 1.5}))
	}
}

func (c *canvas) fittedLabel(at point, s, colour string) text {
	label := fitted(at, s, colour)
	if len(s) > utf8.RuneCountInString(s) { // it is not all ASCII
		label.language = c.Language
	}
	return label
}

// smallestLabel is the size below which a label gives up fitting its cell.
const smallestLabel = 12

func (c *canvas) label(at point, cell game.Cell, s string) {
	label := c.fittedLabel(at, s, c.inkOn(cell))
	if label.size < smallestLabel {
		c.tag(at, s)
		return
	}
	if cell.Side == game.Nobody && !c.hasPieces() {
		c.add(circle{at, min(stoneRadius-2, 6+ems(s)*label.size/2), paint{fill: c.board}}) // to hide the lines beneath
	}
	c.add(label)
}

// tag draws a long label in a box, which overlaps its neighbours but stays in the picture.
func (c *canvas) tag(at point, s string) {
	const (
		padding = 3
		longest = 60 // characters
	)
	if short := fmt.Sprintf("%.*s", longest, s); short != s {
		s = short + "…"
	}
	size := min(smallestLabel, (c.size.x-4*padding)/ems(s))
	half := point{ems(s)*size/2 + padding, size/2 + padding}
	at.x = min(max(at.x, half.x+1), c.size.x-half.x-1)
	corners := []point{{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}}
	c.add(polygon(placed(corners, at, 1), paint{fill: c.palette.stones[game.White], stroke: c.ink, width: 0.6}))
	c.add(text{at: at, size: size, colour: c.ink, text: s, language: c.Language})
}

// connect draws an arrow or a line, edged so that it shows on black stones. One that leaves a
// cropped board runs off the picture.
func (c *canvas) connect(m record.Mark) {
	const (
		width      = 3
		edge       = 1.2
		headLength = 15
		headWidth  = 6.5 // on each side
		// clearance keeps the ends off a number or a piece.
		clearance = 13
	)
	_, fromVisible := c.index[m.Cell]
	_, toVisible := c.index[m.To]
	if m.Cell == m.To || !fromVisible && !toVisible {
		return
	}
	from, to := c.locate(m.Cell), c.locate(m.To)
	along := to.minus(from).direction()
	if c.isLettered(m.Cell) {
		from = from.plus(along.times(clearance))
	}
	if c.isLettered(m.To) {
		to = to.minus(along.times(clearance))
	}

	neck := to
	if m.Kind == "arrow" {
		neck = to.minus(along.times(headLength))
	}
	across := along.normal().times(headWidth)
	for _, p := range []paint{{stroke: c.board, width: 2 * edge}, {stroke: c.accent}} {
		c.add(path{lines: [][]point{{from, neck}}, paint: paint{stroke: p.stroke, width: width + p.width}})
		if m.Kind == "arrow" {
			head := []point{to, neck.plus(across), neck.minus(across)}
			c.add(polygon(head, paint{fill: p.stroke, stroke: p.stroke, width: 0.5 + p.width}))
		}
	}
}

// isLettered reports whether a visible cell has a number or a piece.
func (c *canvas) isLettered(name string) bool {
	i, visible := c.index[name]
	_, numbered := c.Numbers[name]
	return visible && (numbered || c.hasPieces() && c.View.Cells[i].Side != game.Nobody)
}

// locate returns the middle of a cell, which may be out of view.
func (c *canvas) locate(name string) point {
	i, visible := c.index[name]
	if !visible {
		i = slices.IndexFunc(c.View.Cells, func(cell game.Cell) bool { return cell.Name == name })
	}
	return c.centre(i)
}
