package diagram

import (
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// standHeight is the room for each side's hand.
const standHeight = 34

var kanji = map[string]string{
	"P": "歩", "S": "銀", "G": "金", "B": "角", "R": "飛", "K": "玉", "+P": "と", "+S": "全", "+B": "馬", "+R": "龍",
}

func (c *canvas) pieces() {
	for i, cell := range c.View.Cells {
		// A move names the squares that it leaves and reaches.
		if x, y := c.centre(i); strings.Contains(c.LastMove, cell.Name) {
			c.printf(`<rect x="%d" y="%d" width="%[3]d" height="%[3]d" fill="#d9a441"/>`,
				x-cellSize/2, y-cellSize/2, cellSize)
		}
	}
	c.grid(margin, c.top, len(c.View.Columns), len(c.View.Rows))
	for i, cell := range c.View.Cells {
		if x, y := c.centre(i); cell.Side != game.Nobody {
			c.piece(x, y, cell.Side, cell.Kind)
		}
	}
	width := len(c.View.Columns) * cellSize
	for side, hand := range c.View.Hands {
		// Each hand lies before its player, from the player's left.
		step := min(cellSize, width/max(len(hand), 1))
		x := margin + cellSize/2
		y := c.top + len(c.View.Rows)*cellSize + standHeight
		if game.Side(side) == game.White {
			x = margin + width - cellSize/2
			y = c.top - margin/2 - standHeight + 4
			step = -step
		}
		for i, kind := range hand {
			c.piece(x+i*step, y, game.Side(side), kind)
		}
	}
}

func (c *canvas) piece(x, y int, side game.Side, kind string) {
	colour := black
	if strings.HasPrefix(kind, "+") {
		colour = red
	}
	c.printf(`<g transform="translate(%d %d) rotate(%d)" font-family="serif">`, x, y, 180*side)
	c.printf(`<path d="M0-17l12 5l3 29h-30l3-29z" fill="#fbeec8" stroke="%s" stroke-width="0.7"/>`, black)
	c.text(0, 3, 20, colour, kanji[kind])
	c.printf(`</g>`)
}
