// Package settle ends a game of Go as its players would: it says which stones are dead
// and which are in seki, and counts the board.
//
// Start at [Dead] in dead.go, which trusts ownership where that is clear, and where it is
// not asks the life-and-death solver about a region of region.go. playouts.go gets the
// ownership. [Count], in this file, first plays what records leave unplayed (finish.go),
// helped by a small capture search (reader.go) and the distances of reach.go. Both give
// the same answer every time.
package settle

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// Result is a count, with what it took for granted.
type Result struct {
	baduk.Count
	// Seki lists the stones that live without two eyes.
	Seki []baduk.Point
	// Moves are those that were left to play: neutral points, last gaps and defences.
	Moves []baduk.Move
}

// Count scores a game once the chains through the dead points are taken off.
//
// A game near its end is finished first, unless it has ended by two passes under area
// scoring, where nothing stops players from finishing it themselves. In any other the
// borders stay as they are, and by area so does everything. By territory a side still
// loses the points that it must fill once the neutral ones are.
func Count(g *baduk.Game, toMove baduk.Color, dead []baduk.Point) (Result, error) {
	plain, err := g.Count(dead)
	if err != nil {
		return Result{}, err
	}
	stones, setup := g.Board(), g.Setup()
	f := &finisher{reader: reader{board: newBoard(&stones)}}
	for _, p := range dead {
		for _, stone := range f.chain(p) {
			f.cells[stone].living = false
		}
	}
	f.reach.survey(f.board)
	byArea, late := setup.Rules.Scoring == baduk.Area, f.nearlyOver()
	finishing := late && !(byArea && g.Over()) && !setup.Rules.AllAlive
	if f.budget = readerNodes; !late {
		f.budget /= earlyShare
	}
	if !finishing {
		f.fillable = slices.DeleteFunc(slices.Clone(f.points), func(p point) bool { return !f.reach.neutral(p) })
	}
	f.finish(toMove)
	f.reach.survey(f.board)
	owners := f.territory()
	seki, eyes := f.seki(owners)

	r := Result{Count: plain, Moves: f.moves}
	r.Seki = slices.DeleteFunc(seki, func(p point) bool { return stones.At(p) != f.at(p) })
	if byArea && !finishing {
		return r, nil
	}
	var points [3]int
	for _, p := range f.points {
		owner := owners[p]
		switch {
		case byArea && f.cells[p].living:
			owner = f.at(p)
		case !byArea && (slices.Contains(eyes, p) || !finishing && plain.Territory.At(p) != owner):
			owner = baduk.Empty
		}
		if points[owner]++; owner == stones.At(p) {
			owner = baduk.Empty
		}
		_ = r.Territory.Set(p, owner) // p is on the board
		if !byArea && f.vacant(p) && f.at(p) != baduk.Empty && !slices.Contains(eyes, p) {
			points[f.at(p).Other()]++
		}
	}
	for c := baduk.Black; c <= baduk.White && !byArea; c++ {
		points[c] += g.Prisoners(c) + f.prisoners[c]
	}
	r.Black, r.White = float64(points[baduk.Black]), float64(points[baduk.White])+setup.Bonus()
	return r, nil
}

// Next returns who would have played the next stone if nobody had passed since the last.
// A game that is counted with that side to move has the same score after a pass.
func Next(g *baduk.Game, toMove baduk.Color) baduk.Color {
	for _, m := range slices.Backward(g.Moves()) {
		if m.Point != baduk.Pass {
			break
		}
		toMove = m.Color
	}
	return toMove
}

// AfterPasses is the [Count] of a game that both sides now pass, first being the side to move.
func AfterPasses(g *baduk.Game, first baduk.Color, dead []baduk.Point) (Result, error) {
	over := g.Clone()
	for _, c := range [...]baduk.Color{first, first.Other()} {
		_ = over.Play(baduk.Move{Color: c}) // a pass is always legal
	}
	return Count(over, first, dead)
}

// earlyShare divides the nodes for a game that is far from its end, which no reading would settle.
const earlyShare = 8

// A game is nearly over when one point in fullShare holds a stone, and at most one in
// contestedShare is about as near to one side as to the other.
const fullShare, contestedShare = 3, 6

func (f *finisher) nearlyOver() bool {
	stones, contested := 0, 0
	for _, p := range f.points {
		gap := int(f.reach.steps[baduk.Black][p]) - int(f.reach.steps[baduk.White][p])
		if f.at(p) != baduk.Empty {
			stones++
		} else if max(gap, -gap) <= 1 {
			contested++
		}
	}
	return stones*fullShare >= len(f.points) && contested*contestedShare <= len(f.points)
}

// territory returns who surrounds each vacant point. A neutral point that nobody could
// fill is a wall to both sides.
func (f *finisher) territory() *[cells]baduk.Color {
	var owners [cells]baduk.Color
	for _, region := range f.parts(func(p point) bool { return f.vacant(p) && !f.reach.neutral(p) }) {
		owner := baduk.Empty
		for c := baduk.Black; c <= baduk.White; c++ {
			if slices.ContainsFunc(region, func(p point) bool { return f.touches(p, c) }) {
				owner |= c
			}
		}
		for _, p := range region {
			owners[p] = owner % border
		}
	}
	return &owners
}

// seki returns the stones and the eyes of the groups that have fewer than two eyes, and a
// neutral liberty that neither side could fill.
func (f *finisher) seki(owners *[cells]baduk.Color) (stones, eyes []point) {
	unfilled := func(p point) bool {
		near := neighbours(p)
		return slices.ContainsFunc(near[:], func(n point) bool {
			return f.at(n) == baduk.Empty && f.reach.neutral(n) && f.mayFill(n)
		})
	}
	for c := baduk.Black; c <= baduk.White; c++ {
		for _, group := range f.parts(func(p point) bool { return f.holds(p, c) || owners[p] == c }) {
			if !slices.ContainsFunc(group, func(p point) bool { return f.holds(p, c) && unfilled(p) }) {
				continue
			}
			spaces, count := f.parts(func(p point) bool { return owners[p] == c && slices.Contains(group, p) }), 0
			for _, space := range spaces {
				count += f.eyes(space, c)
			}
			if count < 2 {
				stones = append(stones, slices.DeleteFunc(group, f.vacant)...)
				eyes = append(eyes, slices.Concat(spaces...)...)
			}
		}
	}
	return stones, eyes
}

// largestNakade is the size of the largest space that can be made one eye.
const largestNakade = 6

// eyes returns how many eyes a space of c makes: none, one, or two for more.
func (f *finisher) eyes(space []point, c baduk.Color) int {
	empty := 0
	for _, p := range space {
		if f.at(p) == baduk.Empty {
			empty++
		}
	}
	if len(space) > largestNakade || empty > 2 && len(space) > 3 && empty == len(space) {
		return 2
	} else if len(space) > 1 {
		return 1
	}
	spoilt, edge := 0, 0
	for _, corner := range diagonals(space[0]) {
		if f.holds(corner, c.Other()) {
			spoilt++
		} else if f.at(corner) == border {
			edge = 1
		}
	}
	if spoilt+edge >= 2 {
		return 0
	}
	return 1
}
