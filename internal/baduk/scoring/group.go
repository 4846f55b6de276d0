package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// neutral reports whether a point touches living stones of both colours.
func (b *board) neutral(p point) bool { return b.touches(p, baduk.Black) && b.touches(p, baduk.White) }

// territory returns who surrounds each vacant point. A neutral point is a wall to both sides.
func (b *board) territory() *[cells]baduk.Color {
	var owners [cells]baduk.Color
	for _, region := range b.parts(func(p point) bool { return b.vacant(p) && !b.neutral(p) }) {
		owner := baduk.Empty
		for c := baduk.Black; c <= baduk.White; c++ {
			if slices.ContainsFunc(region, func(p point) bool { return b.touches(p, c) }) {
				owner |= c
			}
		}
		for _, p := range region {
			owners[p] = owner % border
		}
	}
	return &owners
}

// group is living stones of one colour, joined by their territory.
type group struct {
	stones, space []point
	eyes          int
}

func (b *board) groups(owners *[cells]baduk.Color) (groups []group) {
	for c := baduk.Black; c <= baduk.White; c++ {
		var eyes [cells]int // at the first point of each space
		for _, space := range b.parts(func(p point) bool { return owners[p] == c }) {
			eyes[space[0]] = b.eyes(space, c)
		}
		for _, points := range b.parts(func(p point) bool { return b.holds(p, c) || owners[p] == c }) {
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
func (b *board) eyes(space []point, c baduk.Color) int {
	switch {
	case len(space) > largestNakade, len(space) > 3 && !slices.ContainsFunc(space, b.occupied):
		return 2
	case len(space) > 1:
		return 1
	}
	spoilt, edge := 0, 0
	for _, corner := range diagonals(space[0]) {
		if b.holds(corner, c.Other()) {
			spoilt++
		} else if b.at(corner) == border {
			edge = 1
		}
	}
	if spoilt+edge >= 2 {
		return 0
	}
	return 1
}

func (b *board) occupied(p point) bool { return b.at(p) != baduk.Empty }

// inKo reports whether a stone can be taken as a ko.
func (b *board) inKo(stone point) bool {
	chain := b.breath(stone)
	if chain.size > 1 || chain.count != 1 {
		return false
	}
	defer b.restore(b.now())
	return b.play(chain.liberties[0], cell{color: b.at(stone).Other()}).ko == stone
}

// beside reports whether a neighbour of p passes a test.
func beside(p point, test func(point) bool) bool {
	near := neighbours(p)
	return slices.ContainsFunc(near[:], test)
}

// seki returns the stones and the eyes of the groups in seki. Two groups are in seki if
// neither has two eyes, and they share a liberty that neither side could fill or a ko that
// neither could end.
func (f *finisher) seki(owners *[cells]baduk.Color) (stones, eyes []point) {
	groups := slices.DeleteFunc(f.groups(owners), func(g group) bool { return g.eyes >= 2 })
	var short [cells]baduk.Color // the stones that are short of eyes
	for _, g := range groups {
		for _, p := range g.stones {
			short[p] = f.at(p)
		}
	}
	facing := func(p point, c baduk.Color) bool { return beside(p, func(n point) bool { return short[n] == c }) }
	unfilled := func(p point) bool {
		return !f.occupied(p) && f.mayFill(p) && facing(p, baduk.Black) && facing(p, baduk.White)
	}
	inKo := func(p point) bool { return short[p] != baduk.Empty && f.inKo(p) && facing(p, f.at(p).Other()) }
	deadlocked := func(p point) bool { return beside(p, unfilled) || inKo(p) || beside(p, inKo) }
	for _, g := range groups {
		if slices.ContainsFunc(g.stones, deadlocked) {
			stones = append(stones, g.stones...)
			eyes = append(eyes, g.space...)
		}
	}
	return stones, eyes
}
