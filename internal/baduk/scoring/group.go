package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// neutral reports whether a point is dame: it touches living stones of both colours.
func (b *markedBoard) neutral(p point) bool {
	return b.touches(p, baduk.Black) && b.touches(p, baduk.White)
}

// territory returns who surrounds each vacant point. A neutral point is a wall to both sides.
func (b *markedBoard) territory() *[grid.Cells]baduk.Color {
	var owners [grid.Cells]baduk.Color
	for _, region := range b.Components(func(p point) bool { return b.vacant(p) && !b.neutral(p) }) {
		owner := baduk.Empty
		for c := baduk.Black; c <= baduk.White; c++ {
			if slices.ContainsFunc(region, func(p point) bool { return b.touches(p, c) }) {
				owner |= c
			}
		}
		for _, p := range region {
			owners[p] = owner % board.OffBoard // both colours make nobody
		}
	}
	return &owners
}

// group is living stones of one colour, joined by their territory.
type group struct {
	stones, space []point
	eyes          int
}

func (b *markedBoard) groups(owners *[grid.Cells]baduk.Color) (groups []group) {
	for c := baduk.Black; c <= baduk.White; c++ {
		var eyes [grid.Cells]int // at the first point of each space
		for _, space := range b.Components(func(p point) bool { return owners[p] == c }) {
			eyes[space[0]] = b.eyes(space, c)
		}
		for _, points := range b.Components(func(p point) bool { return b.hasLiving(p, c) || owners[p] == c }) {
			var g group
			for _, p := range points {
				g.eyes += eyes[p]
				if b.vacant(p) {
					g.space = append(g.space, p)
				} else {
					g.stones = append(g.stones, p)
				}
			}
			groups = append(groups, g)
		}
	}
	return groups
}

// largestNakade is the size of the largest space that can be made one eye.
const largestNakade = 6

// eyes returns how many eyes a space of c makes: none, one, or two for more.
func (b *markedBoard) eyes(space []point, c baduk.Color) int {
	switch {
	case len(space) > largestNakade, len(space) > 3 && !slices.ContainsFunc(space, b.occupied):
		return 2
	case len(space) > 1:
		return 1
	}
	if b.IsFalseEye(space[0], func(corner point) bool { return b.hasLiving(corner, c.Other()) }) {
		return 0
	}
	return 1
}

// inKo reports whether a stone can be taken as a ko.
func (b *markedBoard) inKo(stone point) bool {
	chain := b.chainInfo(stone)
	if chain.size > 1 || chain.libertyCount != 1 {
		return false
	}
	defer b.undoTo(b.ply())
	return b.play(chain.libertyArray[0], b.At(stone).Other(), trialStone).ko == stone
}

// seki returns the stones and the eyes of the groups in seki. Two groups are in seki if
// neither has two eyes, and they share a liberty that neither side could fill or a ko that
// neither could end.
func (f *finisher) seki(owners *[grid.Cells]baduk.Color) (stones, eyes []point) {
	groups := slices.DeleteFunc(f.groups(owners), func(g group) bool { return g.eyes >= 2 })
	var short [grid.Cells]baduk.Color // the stones that are short of eyes
	for _, g := range groups {
		for _, p := range g.stones {
			short[p] = f.At(p)
		}
	}

	facing := func(p point, c baduk.Color) bool {
		return anyNeighbour(p, func(n point) bool { return short[n] == c })
	}
	unfilled := func(p point) bool {
		return !f.occupied(p) && f.mayFill(p) && facing(p, baduk.Black) && facing(p, baduk.White)
	}
	inKo := func(p point) bool { return short[p] != baduk.Empty && f.inKo(p) && facing(p, f.At(p).Other()) }
	deadlocked := func(p point) bool { return anyNeighbour(p, unfilled) || inKo(p) || anyNeighbour(p, inKo) }
	for _, g := range groups {
		if slices.ContainsFunc(g.stones, deadlocked) {
			stones = append(stones, g.stones...)
			eyes = append(eyes, g.space...)
		}
	}
	return stones, eyes
}
