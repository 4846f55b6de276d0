package board

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// The flood fills share their buffers, so what one returns is valid only until the next
// flood fill or move.

// Liberties counts the liberties of the chain through a stone, and stops at limit, which is at most
// [MaxLiberties]. [Board.Found] then lists them.
func (b *Board) Liberties(stone baduk.Point, limit int) (count int) {
	own := b.colors[stone]
	b.startFlood(stone)
	for i := 0; i < len(b.flooded); i++ {
		for _, n := range grid.Neighbours(b.flooded[i]) {
			if b.marks[n] == b.stamp {
				continue
			}
			b.marks[n] = b.stamp
			switch b.colors[n] {
			case own:
				b.flooded = append(b.flooded, n)
			case baduk.Empty:
				b.liberties[count] = n
				count++
				if count == limit {
					return count
				}
			}
		}
	}
	return count
}

// Found returns the stones and the liberties that the last call of [Board.Liberties] met.
// The stones are the whole chain if the count stayed below its limit. The liberties past
// the count mean nothing.
func (b *Board) Found() (stones []baduk.Point, liberties *[MaxLiberties]baduk.Point) {
	return b.flooded, &b.liberties
}

func (b *Board) startFlood(p baduk.Point) {
	b.stamp++
	b.marks[p] = b.stamp
	b.flooded = append(b.flooded[:0], p)
}

// Flood returns p and the points that it reaches through those that belong.
func (b *Board) Flood(p baduk.Point, belongs func(baduk.Point) bool) []baduk.Point {
	b.startFlood(p)
	for i := 0; i < len(b.flooded); i++ {
		for _, n := range grid.Neighbours(b.flooded[i]) {
			if b.marks[n] != b.stamp && b.colors[n] != OffBoard && belongs(n) {
				b.marks[n] = b.stamp
				b.flooded = append(b.flooded, n)
			}
		}
	}
	return b.flooded
}

// Chain returns the points joined to p by its own colour: a chain, or an empty region.
func (b *Board) Chain(p baduk.Point) []baduk.Point {
	own := b.colors[p]
	return b.Flood(p, func(q baduk.Point) bool { return b.colors[q] == own })
}

// Components divides the points that belong into connected sets, which the caller may keep.
// The test must not itself use a flood fill.
func (b *Board) Components(belongs func(baduk.Point) bool) (components [][]baduk.Point) {
	var seen [grid.Cells]bool
	for _, p := range b.points {
		if seen[p] || !belongs(p) {
			continue
		}
		component := slices.Clone(b.Flood(p, belongs))
		for _, q := range component {
			seen[q] = true
		}
		components = append(components, component)
	}
	return components
}
