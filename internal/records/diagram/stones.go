package diagram

import (
	"slices"
	"strconv"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

const stoneRadius = cellSize/2 - 1

// stones draws the board, and all its stones but the numbered ones.
func (c *canvas) stones() {
	c.grid()
	for at, cell := range c.visibleCells {
		_, numbered := c.Numbers[cell.Name]
		isHere := func(m record.Mark) bool { return m.Cell == cell.Name }
		switch {
		case cell.Side == game.Nobody && cell.Star && !c.NoStars:
			c.add(circle{at, 4, paint{fill: c.ink}})
		case cell.Side == game.Nobody || numbered:
		case cell.Name == c.LastMove && !slices.ContainsFunc(c.Marks, isHere):
			c.stone(at, cell)
			c.lastStone(at, cell)
		default:
			c.stone(at, cell)
		}
	}
}

func (c *canvas) numberedStones() {
	for at, cell := range c.visibleCells {
		if number, numbered := c.Numbers[cell.Name]; numbered {
			c.stone(at, cell)
			c.add(fitted(at, strconv.Itoa(number), c.inkOn(cell)))
		}
	}
}

func (c *canvas) stone(at point, cell game.Cell) {
	outline := 1.0
	if c.Book {
		outline = 1.5 // it is all that shows a white stone
	}
	c.add(circle{at, stoneRadius, paint{fill: c.palette.stones[cell.Side], stroke: c.ink, width: outline}})
}

func (c *canvas) lastStone(at point, cell game.Cell) {
	colour := c.accent
	if c.Book {
		colour = c.inkOn(cell)
	}
	c.add(circle{at, 6, paint{fill: colour}})
}

// inkOn returns the colour that shows on a cell.
func (c *canvas) inkOn(cell game.Cell) string {
	switch {
	case c.hasPieces():
		return c.accent
	case cell.Side == game.Black:
		return c.palette.stones[game.White]
	}
	return c.ink
}

// fitted returns a text that fits on a stone. A long one is condensed first, and then made smaller.
func fitted(at point, s, colour string) text {
	const (
		room      = 33.0
		fullSize  = 24.0
		narrowest = 0.75
	)
	width := max(ems(s), 1)
	size := min(fullSize, room/narrowest/width)
	squeeze := min(1, room/(size*width))
	return text{at: at, size: size, colour: colour, text: s, condensed: 1 - squeeze}
}
