package eye

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/baduk/grid"
)

// Place says which edges of the board a shape touches.
type Place uint8

// The places. A shape that touches no edge is in the centre, however near one.
const (
	Centre Place = iota
	Side         // the bottom row of its picture is the first line
	Corner       // and so is the left column
)

// Places lists the places.
var Places = []Place{Centre, Side, Corner}

// String returns "centre", "side" or "corner".
func (p Place) String() string { return [...]string{"centre", "side", "corner"}[p] }

// ParsePlace reads what Place.String writes, and "center".
func ParsePlace(text string) (Place, error) {
	for _, p := range Places {
		if text == p.String() || text == "center" {
			return p, nil
		}
	}
	return 0, fmt.Errorf("the place must be centre, side or corner, not %.20q", text)
}

// keeps reports whether a symmetry leaves the place's edges where they were.
func (p Place) keeps(by grid.Symmetry) bool { return by.Edges(p.edges()) == p.edges() }

// edges returns the sides of a shape's box that lie on the first line.
func (p Place) edges() grid.Edges { return [...]grid.Edges{0, grid.Bottom, grid.Bottom | grid.Left}[p] }

// Space is a shape in a place.
type Space struct {
	Shape
	Place Place
}

// ParseSpace reads a shape and a place.
func ParseSpace(shape, place string) (s Space, err error) {
	s.Shape, err = ParseShape(shape)
	if err == nil {
		s.Place, err = ParsePlace(place)
	}
	return s, err
}

// Canonical returns the one orientation in which Spaces lists the space: the
// widest, and of those the first in reading order.
func (s Space) Canonical() Space {
	best := s
	for _, by := range grid.Symmetries {
		image := s.transform(by)
		if s.Place.keeps(by) && cmp.Or(best.Width-image.Width, compareShapes(image, best.Shape)) < 0 {
			best.Shape = image
		}
	}
	return best
}

// Spaces returns every way to put a shape of a size from 1 to MaxSize in a place,
// up to symmetry, in order of tuple.
func Spaces(size int, place Place) []Space {
	var spaces []Space
	for _, shape := range Fixed(size) {
		if s := (Space{shape, place}); s == s.Canonical() {
			spaces = append(spaces, s)
		}
	}
	slices.SortStableFunc(spaces, func(a, b Space) int { return a.Tuple().Compare(b.Tuple()) })
	return spaces
}

// rim returns the cells that have the wall next to them outside the box.
func (s Space) rim() Cells {
	g := s.box()
	return g.top | g.right | [...]Cells{g.left | g.bottom, g.left, 0}[s.Place]
}

// Islands returns the stones that the space cuts off from the wall.
func (s Space) Islands() Cells {
	g := s.box()
	stones := g.all &^ s.Points
	return stones &^ g.flood(s.rim(), stones)
}

// names has what players call some shapes, by canonical picture in the centre.
var names = map[string]string{
	".":           "one point",
	"..":          "two points",
	"...":         "straight three",
	"../.#":       "bent three",
	"....":        "straight four",
	".../.##":     "bent four",
	".../#.#":     "pyramid four",
	"../..":       "square four",
	"..#/#..":     "twisted four",
	".../..#":     "bulky five",
	"#.#/.../#.#": "crossed five",
	".../...":     "rectangular six",
	"..#/.../#.#": "rabbity six",
	".../.#./..#": "ring seven",
	"..#/.../#..": "butterfly seven",
	"..../....":   "rectangular eight",
	".../.../...": "square nine",
}

// Name returns what players call the shape, or "".
func (s Shape) Name() string { return names[Space{s, Centre}.Canonical().String()] }
