package explain

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// shapes has the names of moves, the most telling first. A picture is drawn in one of its
// eight orientations: * is the move, x the mover's stone, o the opponent's, . an empty
// point and ? anything.
var shapes = []struct {
	key  string
	rows []string
}{
	{"hane", []string{"*o", ".x"}},
	{"block", []string{"*o", "x?"}},
	{"stretch", []string{"*x"}},
	{"attach", []string{"*o"}},
	{"diagonal", []string{"*.", ".x"}},
	{"shoulder", []string{"*.", ".o"}},
	{"jump", []string{"*.x"}},
	{"knight", []string{"*..", "..x"}},
	{"two-space", []string{"*..x"}},
	{"large-knight", []string{"*...", "...x"}},
}

// shapeOf returns the key of a move's name, or "".
func shapeOf(b *baduk.Board, p baduk.Point, mover baduk.Color) string {
	inCorner := cornerMove(b, p, mover)
	if inCorner == threeThree {
		return inCorner
	}
	for _, shape := range shapes {
		for _, symmetry := range grid.Symmetries {
			if fits(b, p, mover, shape.rows, symmetry) {
				return shape.key
			}
		}
	}
	return inCorner
}

func fits(b *baduk.Board, p baduk.Point, mover baduk.Color, rows []string, symmetry grid.Symmetry) bool {
	wanted := map[rune]baduk.Color{'.': baduk.Empty, 'x': mover, 'o': mover.Other()}
	for y, row := range rows {
		for x, letter := range row {
			q, onBoard := grid.Offset(b, p, symmetry.Step(grid.Step{X: x, Y: y}))
			if c, matters := wanted[letter]; matters && (!onBoard || b.At(q) != c) {
				return false
			}
		}
	}
	return true
}

// cornerSize is in lines, on a board wide enough to have corners apart.
const cornerSize = 6

const threeThree = "three-three"

// cornerMove names the first stone in a corner, or an approach to the opponent's only one.
func cornerMove(b *baduk.Board, p baduk.Point, mover baduk.Color) string {
	width, height := b.Size()
	// corner returns which corner has a point, or -1, and the point's line.
	corner := func(q baduk.Point) (which, line int) {
		x, y := q.XY()
		dx, dy := min(x, width-1-x), min(y, height-1-y)
		if max(dx, dy) >= cornerSize {
			return -1, 0
		}
		return min(x/cornerSize, 1) + 2*min(y/cornerSize, 1), 1 + min(dx, dy)
	}

	here, line := corner(p)
	if min(width, height) <= 2*cornerSize || here < 0 || line < 3 || line > 4 {
		return ""
	}
	var stones [3]int
	for q := range b.Points() {
		if which, _ := corner(q); which == here {
			stones[b.At(q)]++
		}
	}

	if stones[mover] > 0 || stones[mover.Other()] > 1 {
		return ""
	}
	if x, y := p.XY(); stones[mover.Other()] == 1 && min(x, width-1-x) == 2 && min(y, height-1-y) == 2 {
		return threeThree
	}
	return [...]string{"corner", "approach"}[stones[mover.Other()]]
}
