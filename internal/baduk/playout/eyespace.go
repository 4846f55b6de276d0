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
		neighbours := b.neighbours(s.points[i])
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
		neighbours := b.neighbours(p)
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
	neighbours := b.neighbours(b.last)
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

// wasteful reports whether a move on p gives away stones to no purpose. Giving
// away a killing shape has one, and the rest is what keeps a seki a seki.
func (b *Board) wasteful(p Point) bool {
	size := b.SelfAtari(p)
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
		neighbours := b.neighbours(stone)
		return slices.ContainsFunc(neighbours[:], func(n Point) bool { return n != p && b.At(n) == baduk.Empty && b.IsEye(n) })
	})
}
