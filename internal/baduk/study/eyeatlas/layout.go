package eyeatlas

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// smallestBoard keeps a small shape from being drawn with huge stones.
const smallestBoard = 7

// colors has each role's stones.
var colors = [2]baduk.Color{eye.Defender: baduk.Black, eye.Attacker: baduk.White}

// layout is a space on a board, in a wall of black stones that white ones enclose.
type layout struct {
	space     eye.Space
	board     baduk.Board // without the islands
	left, top int         // of the space's box
	wall      []baduk.Point
	outside   []baduk.Point // the wall's liberties
}

func newLayout(s eye.Space, liberties int) layout {
	// Each open side has room for the wall, the white stones and an empty line, and
	// the top for the liberties too.
	const margin = 3
	l := layout{space: s}
	below := 0
	if s.Place != eye.Corner {
		l.left = margin
	}
	if s.Place == eye.Centre {
		below = margin
	}
	width, height := l.left+s.Width+margin, below+s.Height+margin+min(liberties, 1)
	side := max(width, height, smallestBoard)
	if l.left > 0 {
		l.left += (side - width) / 2
	}
	if below > 0 {
		below += (side - height) / 2
	}
	l.top = below + s.Height - 1
	l.board, _ = baduk.NewBoard(side, side) // 17 lines at most

	var taken []baduk.Point
	for cell := range (s.Points | s.Islands()).All() {
		taken = append(taken, l.point(cell))
	}
	l.wall = l.surround(taken, baduk.Black)
	l.fillPockets(taken)
	for _, p := range l.wall {
		if x, y := p.XY(); y > l.top && len(l.outside) < liberties {
			l.outside = append(l.outside, baduk.Pt(x, y+1))
		}
	}
	l.surround(slices.Concat(taken, l.wall, l.outside), baduk.White)
	return l
}

func (l *layout) point(cell int) baduk.Point {
	x, y := l.space.XY(cell)
	return baduk.Pt(l.left+x, l.top-y)
}

// fillPockets adds to the wall the points that it shuts in outside the space.
func (l *layout) fillPockets(space []baduk.Point) {
	marked := l.board
	for p := range marked.Points() {
		if marked.At(p) == baduk.Empty {
			_ = marked.Set(p, baduk.White) // p is on the board
		}
	}
	side, _ := marked.Size()
	open := marked.Chain(baduk.Pt(side-1, side-1))
	for p := range marked.Points() {
		if marked.At(p) == baduk.White && !slices.Contains(open, p) && !slices.Contains(space, p) {
			_ = l.board.Set(p, baduk.Black)
			l.wall = append(l.wall, p)
		}
	}
}

// surround puts a stone on each point that touches some points, if only at a
// corner, and returns where.
func (l *layout) surround(points []baduk.Point, c baduk.Color) (stones []baduk.Point) {
	border := grid.Border(&l.board, points, grid.AllAround)
	for p := range l.board.Points() { // in reading order
		if slices.Contains(border, p) {
			_ = l.board.Set(p, c) // p is on the board
			stones = append(stones, p)
		}
	}
	return stones
}
