// Package grid is the geometry of a Go board, and knows no rules.
//
// neighbours.go has the points around a point: [Neighbours] for searches, which keep a
// border round their boards, and [Offset] and [Border] for a [baduk.Board]. symmetry.go has
// the eight rotations and reflections, and cut.go the cutting points.
package grid

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// A [baduk.Point] indexes an array of Cells, in rows of Stride. The array has a border
// round the largest board, so every point has eight neighbours in it.
const (
	Stride = baduk.MaxSize + 1
	Cells  = (baduk.MaxSize+2)*Stride + 1
)

// Neighbours returns the four points beside p, which may be off the board.
func Neighbours(p baduk.Point) [4]baduk.Point {
	return [4]baduk.Point{p - Stride, p - 1, p + 1, p + Stride}
}

// Diagonals returns the four points at the corners of p, which may be off the board.
func Diagonals(p baduk.Point) [4]baduk.Point {
	return [4]baduk.Point{p - Stride - 1, p - Stride + 1, p + Stride - 1, p + Stride + 1}
}

// Step is an offset in columns and rows.
type Step struct{ X, Y int }

// The steps to a point's neighbours. Seeded generators depend on their order.
var (
	Orthogonal = []Step{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	Diagonal   = []Step{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	AllAround  = slices.Concat(Diagonal, Orthogonal)
)

// Offset returns the point at a step of any length from p, and whether it is on the board.
func Offset(b *baduk.Board, p baduk.Point, step Step) (baduk.Point, bool) {
	width, height := b.Size()
	x, y := p.XY()
	x, y = x+step.X, y+step.Y
	if x < 0 || y < 0 || x >= width || y >= height {
		return baduk.Pass, false
	}
	return baduk.Pt(x, y), true
}

// Adjacent returns the points of the board that are one of some steps from p.
func Adjacent(b *baduk.Board, p baduk.Point, steps []Step) []baduk.Point {
	adjacent := make([]baduk.Point, 0, len(steps))
	for _, step := range steps {
		if q, onBoard := Offset(b, p, step); onBoard {
			adjacent = append(adjacent, q)
		}
	}
	return adjacent
}

// Border returns, once each, the points of the board that are a step from a region and
// not in it.
func Border(b *baduk.Board, region []baduk.Point, steps []Step) (border []baduk.Point) {
	var seen [Cells]bool
	for _, p := range region {
		seen[p] = true
	}
	for _, p := range region {
		for _, step := range steps {
			if q, onBoard := Offset(b, p, step); onBoard && !seen[q] {
				seen[q] = true
				border = append(border, q)
			}
		}
	}
	return border
}

// Liberties returns the liberties of the chain through a stone.
func Liberties(b *baduk.Board, stone baduk.Point) []baduk.Point {
	occupied := func(p baduk.Point) bool { return b.At(p) != baduk.Empty }
	return slices.DeleteFunc(Border(b, b.Chain(stone), Orthogonal), occupied)
}

// Line returns 1 for a point on the edge, 2 for one on the second line, and so on.
func Line(b *baduk.Board, p baduk.Point) int {
	width, height := b.Size()
	x, y := p.XY()
	return min(x+1, y+1, width-x, height-y)
}

// Distance returns the Manhattan distance between two points.
func Distance(p, q baduk.Point) int {
	px, py := p.XY()
	qx, qy := q.XY()
	return max(px-qx, qx-px) + max(py-qy, qy-py)
}
