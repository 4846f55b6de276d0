package explain

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// largestEyeSpace is the most points that are looked up. No larger space is worse than a
// seki for its owner.
const largestEyeSpace = 8

// vitalSpace returns the eye space of which a move takes a vital point, with its owner,
// which is Empty if there is none. It takes the wall to be solid and to have no outside
// liberty. A point with fewer than two neighbours in the space is not called vital.
func vitalSpace(b *baduk.Board, m baduk.Move) (owner baduk.Color, space []baduk.Point) {
	space = b.Chain(m.Point)
	inside := slices.DeleteFunc(grid.Adjacent(b, m.Point, grid.Orthogonal), func(p baduk.Point) bool {
		return b.At(p) != baduk.Empty
	})
	if len(space) > largestEyeSpace || len(inside) < 2 {
		return baduk.Empty, nil
	}
	for _, p := range grid.Border(b, space, grid.Orthogonal) {
		owner |= b.At(p)
	}
	if owner != baduk.Black && owner != baduk.White {
		return baduk.Empty, nil
	}

	width, height := b.Size()
	verdict, _ := eye.Lookup(space, width, height, 0) // it is zero where the table has none
	vital := verdict.Attack
	if owner == m.Color {
		vital = verdict.Defence
	}
	if !vital.Has(0) { // the move is the first point of the space
		return baduk.Empty, nil
	}
	return owner, space
}

// eyeName returns what players call an eye space, or "".
func eyeName(space []baduk.Point) string {
	points := make([][2]int, len(space))
	for i, p := range space {
		points[i][0], points[i][1] = p.XY()
	}
	shape, err := eye.NewShape(points)
	if err != nil {
		return ""
	}
	return shape.Name()
}
