package grid

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// IsCuttingPoint reports whether p is the only liberty that some two chains of a colour
// share, and is near a stone of the other.
func IsCuttingPoint(b *baduk.Board, p baduk.Point, c baduk.Color) bool {
	isEnemy := func(q baduk.Point) bool { return b.At(q) == c.Other() }
	if !slices.ContainsFunc(Adjacent(b, p, AllAround), isEnemy) {
		return false
	}

	stones := slices.DeleteFunc(Adjacent(b, p, Orthogonal), func(q baduk.Point) bool { return b.At(q) != c })
	for i, stone := range stones {
		liberties := Liberties(b, stone)
		sharedElsewhere := func(q baduk.Point) bool { return q != p && slices.Contains(liberties, q) }
		for _, other := range stones[:i] {
			apart := !slices.Contains(b.Chain(stone), other)
			if apart && !slices.ContainsFunc(Liberties(b, other), sharedElsewhere) {
				return true
			}
		}
	}
	return false
}
