package diagram

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// standHeight is the room for each side's hand.
const standHeight = 34.0

var kanji = map[string]string{
	"P": "歩", "S": "銀", "G": "金", "B": "角", "R": "飛", "K": "玉", "+P": "と", "+S": "全", "+B": "馬", "+R": "龍",
}

const kanjiLanguage = "ja"

var kanjiNumerals = []rune("一二三四五六七八九")

// handOrder is that in which books list a hand.
const handOrder = "RBGSP"

// pieceOutline points up.
var pieceOutline = []point{{0, -17}, {12, -12}, {15, 17}, {-15, 17}, {-12, -12}}

// facing is 1 for the side that plays up the board, and -1 for the other.
func facing(side game.Side) float64 { return float64(1 - 2*side) }

func (c *canvas) pieces() {
	for at, cell := range c.visibleCells {
		// A move names the squares that it leaves and reaches.
		if strings.Contains(c.LastMove, cell.Name) {
			c.add(square(at, paint{fill: c.trail}))
		}
	}
	c.grid()
	for at, cell := range c.visibleCells {
		if cell.Side != game.Nobody {
			c.piece(at, cell.Side, cell.Kind, 1)
		}
	}
	c.hand(game.Black)
	c.hand(game.White)
}

// hand draws a side's sign and the pieces that it holds, before the player and from the player's left.
func (c *canvas) hand(side game.Side) {
	const (
		signScale  = 0.5
		pieceScale = 0.85
		signStep   = 28
		pieceStep  = 30
		countStep  = 9
	)
	forward := facing(side)
	at := point{c.corner.x + 8, c.size.y - bareMargin - standHeight/2}
	if side == game.White {
		at = point{c.size.x - at.x, bareMargin + standHeight/2 - 2}
	}
	sign := paint{fill: c.palette.stones[side], stroke: c.ink, width: 1}
	c.add(polygon(placed(pieceOutline, at, signScale*forward), sign))
	at.x += signStep * forward

	held := map[string]int{}
	for _, kind := range c.View.Hands[side] {
		held[kind]++
	}
	kinds := slices.Compact(slices.SortedFunc(slices.Values(c.View.Hands[side]), func(a, b string) int {
		return strings.Index(handOrder, a) - strings.Index(handOrder, b)
	}))
	if len(kinds) == 0 {
		c.add(text{at: at, size: 16, colour: c.ink, text: "–"})
	}
	for _, kind := range kinds {
		c.piece(at, side, kind, pieceScale)
		if held[kind] > 1 {
			beside := at.plus(point{18, 6}.times(forward))
			c.add(text{at: beside, size: 13, colour: c.ink, text: strconv.Itoa(held[kind]), turned: side == game.White})
			at.x += countStep * forward
		}
		at.x += pieceStep * forward
	}
}

// piece draws a piece. In a book it is only its kanji, whose way up says whose it is.
func (c *canvas) piece(at point, side game.Side, kind string, scale float64) {
	face := text{at: at, size: 30 * scale, colour: c.ink, text: kanji[kind], language: kanjiLanguage}
	face.serif = true
	face.turned = side == game.White
	if strings.HasPrefix(kind, "+") {
		face.colour = c.accent
	}
	if !c.Book || c.Letters {
		body := paint{fill: "#fbeec8", stroke: c.ink, width: 0.7}
		if c.Book {
			body.fill = c.board
		}
		c.add(polygon(placed(pieceOutline, at, scale*facing(side)), body))
		face.at.y += 3 * scale * facing(side)
		face.size = 20 * scale
	}
	if c.Letters {
		face = text{at: face.at, size: 17 * scale, colour: face.colour, text: kind}
	}
	c.add(face)
}
