package diagram

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

var stoneColours = [...]string{game.Black: ink, game.White: snow}

func (c *canvas) stones() {
	c.grid(margin+pitch/2, c.top+pitch/2, len(c.View.Columns)-1, len(c.View.Rows)-1)
	for i, cell := range c.View.Cells {
		switch x, y := c.centre(i); {
		case cell.Side != game.Nobody:
			c.printf(`<circle cx="%d" cy="%d" r="%d" fill="%s" stroke="%s"/>`, x, y, pitch/2-1, stoneColours[cell.Side], ink)
			if cell.Name == c.LastMove && !slices.ContainsFunc(c.Marks, func(m record.Mark) bool { return m.Cell == cell.Name }) {
				c.printf(`<circle cx="%d" cy="%d" r="6" fill="%s"/>`, x, y, red)
			}
		case cell.Star:
			c.printf(`<circle cx="%d" cy="%d" r="4" fill="%s"/>`, x, y, ink)
		}
	}
}
