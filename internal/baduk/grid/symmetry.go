package grid

import "github.com/kishi/kishi/baduk"

// Symmetry is one of the eight rotations and reflections of a rectangle: a set of the bits
// below, of which the mirrors are applied first. Zero is the identity.
//
// The numbers must not change. Where several symmetries fit, the first is taken, and seeded
// generators draw them by number.
type Symmetry uint8

// The reflections that generate the symmetries.
const (
	MirrorX   Symmetry = 1 << iota // reverses the columns
	MirrorY                        // reverses the rows
	Transpose                      // exchanges columns and rows
)

// SymmetryCount is the number of symmetries.
const SymmetryCount = 8

// Symmetries lists them in order.
var Symmetries = [SymmetryCount]Symmetry{0, 1, 2, 3, 4, 5, 6, 7}

// Size returns the size of a rectangle's image.
func (s Symmetry) Size(width, height int) (int, int) {
	if s&Transpose != 0 {
		return height, width
	}
	return width, height
}

// XY returns the image of a column and a row of a rectangle.
func (s Symmetry) XY(x, y, width, height int) (int, int) {
	if s&MirrorX != 0 {
		x = width - 1 - x
	}
	if s&MirrorY != 0 {
		y = height - 1 - y
	}
	if s&Transpose != 0 {
		return y, x
	}
	return x, y
}

// Point returns the image of a point, other than a pass, of a board of some size.
func (s Symmetry) Point(p baduk.Point, width, height int) baduk.Point {
	x, y := p.XY()
	return baduk.Pt(s.XY(x, y, width, height))
}

// Index returns the image of a cell of a rectangle, both being counted row by row.
func (s Symmetry) Index(cell, width, height int) int {
	x, y := s.XY(cell%width, cell/width, width, height)
	width, _ = s.Size(width, height)
	return y*width + x
}

// Step returns the image of a step.
func (s Symmetry) Step(step Step) Step {
	x, y := s.XY(step.X, step.Y, 1, 1)
	return Step{x, y}
}

// Edges is a set of the sides of a rectangle whose rows are counted from the top.
type Edges uint8

// The sides.
const (
	Top Edges = 1 << iota
	Bottom
	Left
	Right
)

// Edges returns the image of some sides.
func (s Symmetry) Edges(e Edges) Edges {
	if s&MirrorX != 0 {
		e = e&(Top|Bottom) | e&Left<<1 | e&Right>>1
	}
	if s&MirrorY != 0 {
		e = e&(Left|Right) | e&Top<<1 | e&Bottom>>1
	}
	if s&Transpose != 0 {
		e = e&(Top|Bottom)<<2 | e&(Left|Right)>>2
	}
	return e
}

// EdgesTouched returns the edges of a board that a rectangle on it touches. The rectangle
// is given by its outermost columns and rows, as [baduk.Pt] counts them.
func EdgesTouched(left, right, bottom, top, width, height int) (e Edges) {
	if top == height-1 {
		e |= Top
	}
	if bottom == 0 {
		e |= Bottom
	}
	if left == 0 {
		e |= Left
	}
	if right == width-1 {
		e |= Right
	}
	return e
}
