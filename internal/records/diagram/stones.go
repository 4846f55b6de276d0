package diagram

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

var stoneColours = [...]string{game.Black: black, game.White: white}

func (c *canvas) stones() {
	c.grid(margin+cellSize/2, c.top+cellSize/2, len(c.View.Columns)-1, len(c.View.Rows)-1)
	for i, cell := range c.View.Cells {
		switch x, y := c.centre(i); {
		case cell.Side != game.Nobody:
			colour := stoneColours[cell.Side]
			c.printf(`<circle cx="%d" cy="%d" r="%d" fill="%s" stroke="%s"/>`, x, y, cellSize/2-1, colour, black)
			isHere := func(m record.Mark) bool { return m.Cell == cell.Name }
			if cell.Name == c.LastMove && !slices.ContainsFunc(c.Marks, isHere) {
				c.printf(`<circle cx="%d" cy="%d" r="6" fill="%s"/>`, x, y, red)
			}
		case cell.Star:
			c.printf(`<circle cx="%d" cy="%d" r="4" fill="%s"/>`, x, y, black)
		}
	}
}
