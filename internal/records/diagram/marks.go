package diagram

import (
	"math"
	"unicode/utf8"

	"github.com/kishi/kishi/internal/game"
)

// outlines are paths round the middle of a cell.
var outlines = map[string]string{
	"circle":   "m-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
	"square":   "m-9-9h18v18h-18z",
	"triangle": "m0-12l10.5 18h-21z",
	"cross":    "m-8-8l16 16m0-16l-16 16",
	"selected": "m0-12l12 12l-12 12l-12-12z",
}

var territories = map[string]game.Side{"black-territory": game.Black, "white-territory": game.White}

func (c *canvas) marks() {
	for _, m := range c.Marks {
		at := c.index[m.Cell]
		x, y := c.centre(at)
		side := c.View.Cells[at].Side
		colour := black
		if c.View.Style == "pieces" {
			colour = red
		} else if side == game.Black {
			colour = white
		}
		switch m.Kind {
		case "label":
			if side == game.Nobody { // hide the lines beneath
				c.printf(`<circle cx="%d" cy="%d" r="%d" fill="%s"/>`, x, y, cellSize/3, wood)
			}
			letters := max(1, utf8.RuneCountInString(m.Label))
			fontSize := min(22, max(8, 52/letters))
			c.text(x, y, fontSize, colour, m.Label)
		case "dimmed":
			c.printf(`<rect x="%d" y="%d" width="%[3]d" height="%[3]d" fill="%s" opacity="0.6"/>`,
				x-cellSize/2, y-cellSize/2, cellSize, wood)
		case "black-territory", "white-territory":
			owner := territories[m.Kind]
			c.printf(`<rect x="%d" y="%d" width="14" height="14" fill="%s"/>`, x-7, y-7, stoneColours[owner])
		case "arrow", "line":
			toX, toY := c.centre(c.index[m.To])
			c.printf(`<path d="M%d %dL%d %d" stroke="%s" stroke-width="3"/>`, x, y, toX, toY, red)
			if m.Kind == "arrow" {
				degrees := math.Atan2(float64(toY-y), float64(toX-x)) * 180 / math.Pi
				c.printf(`<path d="M4 0l-16-7v14z" transform="translate(%d %d) rotate(%.1f)" fill="%s"/>`,
					toX, toY, degrees, red)
			}
		default:
			c.printf(`<path d="M%d %d%s" fill="none" stroke="%s" stroke-width="2.5"/>`, x, y, outlines[m.Kind], colour)
		}
	}
}
