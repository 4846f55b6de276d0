package playout

import (
	"math/bits"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/eye"
)

const (
	// largestNakade is the size of the largest eye space that dies outright.
	largestNakade = 6
	// largestEyeSpace is the most points that are looked up. No larger space is
	// worse than a seki for its owner.
	largestEyeSpace = 8
)

// shape is a few connected points.
type shape struct {
	points [largestEyeSpace]Point
	size   int
}

// gather sets s to p and the points of colour c that it connects. It gives up if
// they are too many, or if one is next to a stone of the colour shunned.
func (b *Board) gather(s *shape, p Point, c, shunned baduk.Color) bool {
	s.points[0], s.size = p, 1
	for i := 0; i < s.size; i++ {
		neighbours := b.Neighbours(s.points[i])
		for side := b.beside(s.points[i], c); side != 0; side &= side - 1 {
			if n := neighbours[sideIndex(side)]; !slices.Contains(s.points[:s.size], n) {
				if s.size == largestEyeSpace || shunned != baduk.Empty && b.beside(n, shunned) != 0 {
					return false
				}
				s.points[s.size] = n
				s.size++
			}
		}
	}
	return true
}

// verdict looks a shape up as an eye space, as if its wall were solid. That is a
// guess, which suits a playout. The verdict is zero where the table has none.
func (b *Board) verdict(s *shape, outsideLiberties int) eye.Verdict {
	var points [largestEyeSpace]baduk.Point
	for i, p := range s.points[:s.size] {
		points[i] = b.To(p)
	}
	v, _ := eye.Lookup(points[:s.size], b.width, b.height, outsideLiberties)
	return v
}

// outsideLiberties counts a chain's liberties that are not in a shape, as far as
// the table tells them apart.
func (b *Board) outsideLiberties(stone Point, s *shape) int {
	first := Pass
	for p, left := stone, b.ChainSize(stone); left > 0; p, left = b.cells[p&mask].next, left-1 {
		neighbours := b.Neighbours(p)
		for side := b.open(p); side != 0; side &= side - 1 {
			if l := neighbours[sideIndex(side)]; l != first && !slices.Contains(s.points[:s.size], l) {
				if first != Pass {
					return eye.MaxLiberties
				}
				first = l
			}
		}
	}
	return min(int(first), 1)
}

// VitalPoint returns the best attack on an eye space that the last move has
// closed, or emptied by a capture. It returns Pass if there is no such space, or
// if it does not matter who starts there.
func (b *Board) VitalPoint() Point {
	if b.last == Pass || b.beside(b.last, b.toMove.Other()) == 0 && b.taken == 0 {
		return Pass
	}
	var s shape
	neighbours := b.Neighbours(b.last)
	for side := b.open(b.last); side != 0; side &= side - 1 {
		n := neighbours[sideIndex(side)]
		if open := b.openSides(n); open == 0 || open == 3 && b.taken == 0 || b.beside(n, b.toMove) != 0 {
			continue
		}
		if !b.gather(&s, n, baduk.Empty, b.toMove) || s.size < 3 {
			continue
		}
		v := b.verdict(&s, 0)
		if v.Attack != 0 && s.size > 3 {
			v = b.verdict(&s, b.outsideLiberties(b.last, &s))
		}
		if v.Attack != 0 {
			return s.points[bits.TrailingZeros32(uint32(v.Attack))]
		}
	}
	return Pass
}

// VitalSpace returns the owner of the eye space of which p is a vital point for the
// side to move, and Empty if there is none. It appends the space's points to room,
// unless that is nil.
func (b *Board) VitalSpace(p Point, room []Point) (owner baduk.Color, space []Point) {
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
	if owner = baduk.Black; black == 0 {
		owner = baduk.White
	}
	var s shape
	if !b.gather(&s, p, baduk.Empty, owner.Other()) {
		return baduk.Empty, nil
	}
	v := b.verdict(&s, 0)
	if owner == b.toMove && v.Defence&1 == 0 || owner != b.toMove && v.Attack&1 == 0 {
		return baduk.Empty, nil
	}
	if room != nil {
		room = append(room, s.points[:s.size]...)
	}
	return owner, room
}

// wasteful reports whether a self-atari on p gives away its stones to no purpose.
// Giving away a killing shape has one, and the rest is what keeps a seki a seki.
func (b *Board) wasteful(p Point, size int) bool {
	if size <= 3 || size > largestNakade {
		return size > largestNakade
	}
	var s shape
	b.gather(&s, p, b.toMove, baduk.Empty)
	if after := b.verdict(&s, 0).AttackerFirst; after != eye.Dead && after != eye.Ko {
		return true
	}
	// Stones with an eye of their own are a group in seki, whatever their shape.
	return slices.ContainsFunc(s.points[:s.size], func(stone Point) bool {
		neighbours := b.Neighbours(stone)
		return slices.ContainsFunc(neighbours[:], func(n Point) bool { return n != p && b.At(n) == baduk.Empty && b.IsEye(n) })
	})
}
