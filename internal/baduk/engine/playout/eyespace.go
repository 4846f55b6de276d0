package playout

import (
	"math/bits"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/eye"
)

// largestEyeSpace is the most points that are looked up. No larger space is worse than a
// seki for its owner.
const largestEyeSpace = 8

// shape is a few connected points.
type shape struct {
	points [largestEyeSpace]Point
	size   int
}

// gather sets s to p and the empty points that it connects. It gives up if they are too
// many, or if one is next to a stone of the colour shunned.
func (b *Board) gather(s *shape, p Point, shunned baduk.Color) bool {
	s.points[0], s.size = p, 1
	for i := 0; i < s.size; i++ {
		neighbours := b.Neighbours(s.points[i])
		for side := b.open(s.points[i]); side != 0; side &= side - 1 {
			if n := neighbours[sideIndex(side)]; !slices.Contains(s.points[:s.size], n) {
				if s.size == largestEyeSpace || b.beside(n, shunned) != 0 {
					return false
				}
				s.points[s.size] = n
				s.size++
			}
		}
	}
	return true
}

// VitalSpace returns the eye space of which p is a vital point for the side to move, with
// its owner, which is Empty if there is none. It takes the wall to be solid and to have no
// outside liberty.
func (b *Board) VitalSpace(p Point) (owner baduk.Color, space []baduk.Point) {
	// The wall is next to any vital point, or at two of its corners.
	around := b.cells[p&mask].around
	const all = sides<<8 | sides
	black, white := around&^(around>>1)&all, around>>1&^around&all
	if uint8(black|white) != 0 {
		black, white = black&sides, white&sides
	}
	if (black == 0) == (white == 0) || b.openSides(p) < 2 || bits.OnesCount16((around|around>>1)&all) < 2 {
		return baduk.Empty, nil
	}
	owner = baduk.Black
	if black == 0 {
		owner = baduk.White
	}
	var s shape
	if !b.gather(&s, p, owner.Other()) {
		return baduk.Empty, nil
	}
	for _, q := range s.points[:s.size] {
		space = append(space, b.To(q))
	}
	v, _ := eye.Lookup(space, b.width, b.height, 0) // the verdict is zero where the table has none
	if owner == b.toMove && v.Defence&1 == 0 || owner != b.toMove && v.Attack&1 == 0 {
		return baduk.Empty, nil
	}
	return owner, space
}
