package eye

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/baduk/grid"
)

// MaxSize is the most points that a Shape has. Its box then holds 30 at most.
const MaxSize = 10

// CheckSize refuses a size that no Shape has.
func CheckSize(size int) error {
	if size < 1 || size > MaxSize {
		return fmt.Errorf("a shape has 1 to %d points, not %d", MaxSize, size)
	}
	return nil
}

// Cells is a set of cells of a shape's box, a bit for each, row by row from the
// top left.
type Cells uint32

// Has reports whether the set holds a cell.
func (c Cells) Has(cell int) bool { return c>>cell&1 != 0 }

// Count returns the number of cells.
func (c Cells) Count() int { return bits.OnesCount32(uint32(c)) }

// All yields the cells in order.
func (c Cells) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; c != 0 && yield(bits.TrailingZeros32(uint32(c))); c &= c - 1 {
		}
	}
}

// Shape is a polyomino in one orientation: connected points, in the least box
// that holds them.
type Shape struct {
	Width, Height int
	Points        Cells
}

// NewShape returns the shape of some points, given as column and row from the
// top, wherever they lie.
func NewShape(points [][2]int) (Shape, error) {
	if err := CheckSize(len(points)); err != nil {
		return Shape{}, err
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low = [2]int{min(low[0], p[0]), min(low[1], p[1])}
		high = [2]int{max(high[0], p[0]), max(high[1], p[1])}
	}
	s := Shape{Width: high[0] - low[0] + 1, Height: high[1] - low[1] + 1}
	if s.Width+s.Height <= len(points)+1 {
		for _, p := range points {
			s.Points |= 1 << ((p[1]-low[1])*s.Width + p[0] - low[0])
		}
		if s.box().flood(s.Points&-s.Points, s.Points).Count() == len(points) {
			return s, nil
		}
	}
	return Shape{}, errors.New("the points of a shape must be connected")
}

// ParseShape reads rows from top to bottom, joined by "/", in which "." is a
// point of the shape and "#" a stone.
func ParseShape(text string) (Shape, error) {
	var points [][2]int
	rows := strings.Split(text, "/")
	for y, row := range rows {
		if len(row) != len(rows[0]) || strings.Trim(row, ".#") != "" {
			const help = `rows of equal length, with "." for a point and "#" for a stone`
			return Shape{}, fmt.Errorf(`%.40q is not a shape such as ".../#.#": %s`, text, help)
		}
		for x, c := range row {
			if c == '.' {
				points = append(points, [2]int{x, y})
			}
		}
	}
	s, err := NewShape(points)
	if err == nil && (s.Height != len(rows) || s.Width != len(rows[0])) {
		// Trimming it would move a shape to an edge that its picture keeps it from.
		err = fmt.Errorf("leave out the rows and columns of %.40q that hold only stones", text)
	}
	return s, err
}

// String returns what ParseShape reads.
func (s Shape) String() string {
	var text []byte
	for cell := range s.Width * s.Height {
		if cell > 0 && cell%s.Width == 0 {
			text = append(text, '/')
		}
		text = append(text, "#."[s.Points>>cell&1])
	}
	return string(text)
}

// Size returns the number of points.
func (s Shape) Size() int { return s.Points.Count() }

// XY returns a cell's column, and its row from the top.
func (s Shape) XY(cell int) (x, y int) { return cell % s.Width, cell / s.Width }

// CellName names a cell within the picture: a1 is its bottom left.
func (s Shape) CellName(cell int) string {
	x, y := s.XY(cell)
	return fmt.Sprintf("%c%d", 'a'+x, s.Height-y)
}

// CellNames names some cells, in alphabetical order.
func (s Shape) CellNames(cells Cells) []string {
	names := []string{}
	for cell := range cells.All() {
		names = append(names, s.CellName(cell))
	}
	slices.Sort(names)
	return names
}

// ParseCell reads what CellName writes.
func (s Shape) ParseCell(name string) (int, error) {
	for cell := range s.Width * s.Height {
		if s.CellName(cell) == name {
			return cell, nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a point of %v", name, s)
}

// Tuple counts the points that have 1, 2, 3 and 4 neighbours in a shape.
type Tuple [4]int

// String returns the counts with commas between.
func (t Tuple) String() string { return fmt.Sprintf("%d,%d,%d,%d", t[0], t[1], t[2], t[3]) }

// Compare orders tuples element by element.
func (t Tuple) Compare(other Tuple) int { return slices.Compare(t[:], other[:]) }

// Tuple returns the shape's 4-tuple.
func (s Shape) Tuple() (t Tuple) {
	g := s.box()
	for cell := range s.Points.All() {
		if n := (g.neighbours(1<<cell) & s.Points).Count(); n > 0 {
			t[n-1]++
		}
	}
	return t
}

// transformCells returns where some cells of s lie in s.transform(by).
func (s Shape) transformCells(cells Cells, by grid.Symmetry) (image Cells) {
	for cell := range cells.All() {
		image |= 1 << by.Index(cell, s.Width, s.Height)
	}
	return image
}

func (s Shape) transform(by grid.Symmetry) Shape {
	s.Points = s.transformCells(s.Points, by)
	s.Width, s.Height = by.Size(s.Width, s.Height)
	return s
}

// compareShapes orders shapes of one size by their points, in reading order.
func compareShapes(a, b Shape) int {
	for p, q := a.Points, b.Points; p != 0; p, q = p&(p-1), q&(q-1) {
		ax, ay := a.XY(bits.TrailingZeros32(uint32(p)))
		bx, by := b.XY(bits.TrailingZeros32(uint32(q)))
		if order := cmp.Or(ay-by, ax-bx); order != 0 {
			return order
		}
	}
	return 0
}

// Fixed returns every shape of a size from 1 to MaxSize, in every orientation.
func Fixed(size int) []Shape {
	if size == 1 {
		return []Shape{{Width: 1, Height: 1, Points: 1}}
	}
	// Any shape has a point that it can lose and stay connected.
	found := map[Shape]bool{}
	points := make([][2]int, size)
	for _, s := range Fixed(size - 1) {
		points = points[:0]
		for cell := range s.Points.All() {
			x, y := s.XY(cell)
			points = append(points, [2]int{x, y})
		}
		for _, p := range points {
			for _, step := range grid.Orthogonal {
				n := [2]int{p[0] + step.X, p[1] + step.Y}
				if !slices.Contains(points, n) {
					grown, _ := NewShape(append(points, n))
					found[grown] = true
				}
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), compareShapes)
}

// box does geometry on sets of the cells of a shape's bounding box.
type box struct {
	width                         int
	all, left, right, top, bottom Cells
}

func (s Shape) box() box {
	g := box{width: s.Width, all: 1<<(s.Width*s.Height) - 1, top: 1<<s.Width - 1}
	for y := range s.Height {
		g.left |= 1 << (y * s.Width)
	}
	g.right = g.left << (s.Width - 1)
	g.bottom = g.top << ((s.Height - 1) * s.Width)
	return g
}

// neighbours returns the cells next to any of some cells.
func (g box) neighbours(c Cells) Cells {
	return (c&^g.right<<1 | c&^g.left>>1 | c<<g.width | c>>g.width) & g.all
}

// flood returns the cells of within that are connected to one of from.
func (g box) flood(from, within Cells) Cells {
	for from &= within; ; {
		next := from | g.neighbours(from)&within
		if next == from {
			return from
		}
		from = next
	}
}
