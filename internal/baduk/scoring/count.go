// Package scoring ends a game of Go as its players would: it says which stones are dead
// and which are in seki, and counts the board.
//
// Start at [DeadStones] in dead.go. It takes ownership from a network (evaluator.go), and verifies
// the unsure chains by reading (verify.go), in a region of region.go, with the life-and-death
// solver or the search of race.go. convention.go has the chains that players leave on the
// board regardless.
//
// [Count], in this file, first plays what records leave unplayed (finish.go, defend.go),
// helped by a small capture search (capture.go) and the distances of distance.go. It then
// finds territory and sekis (group.go).
//
// Both read on the board of board.go, and work in the one orientation that canonical.go chooses, so
// that a symmetry or a swap of the colours changes nothing.
package scoring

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
//
// It takes no context, since it is brief: it plays at most three endings, or one if that is
// long, each with one budget of nodes and a few evaluations of the built-in network a move.
func Count(g *baduk.Game, toMove baduk.Color, dead []baduk.Point) (Result, error) {
	plain, err := g.Count(dead)
	if err != nil {
		return Result{}, err
	}
	stones := g.Board()
	rules := g.Setup().Rules
	byArea := rules.Scoring == baduk.Area
	setUp := !tookTurns(g)
	if setUp && (g.Over() || !byArea) {
		toMove = baduk.Empty
	}
	orientations := canonical(&stones, wholeChains(&stones, dead), toMove)
	orientation := orientations[0]

	// Step 1. Play what is left.
	f := newFinisher(orientation)
	finishing := f.nearlyOver() && !(byArea && g.Over()) && !rules.AllAlive
	switch {
	case orientations[len(orientations)-1].swapped != orientation.swapped:
		finishing = false // each side is the other's image, and neither has the first move
	case finishing:
		f = finishByVote(orientation, g.Over() || setUp)
	default:
		f.fillNeutralPoints()
	}
	r := Result{Count: plain}
	for _, m := range f.moves {
		r.Moves = append(r.Moves, baduk.Move{Color: orientation.color(m.Color), Point: orientation.source[m.Point]})
	}

	// Step 2. Find the sekis.
	owners := f.territory()
	seki, eyes := f.seki(owners)
	added := func(p point) bool { return orientation.stones.At(p) != f.At(p) }
	r.Seki = commonPoints(orientations, slices.DeleteFunc(seki, added))
	if byArea && !finishing {
		return r, nil
	}
	if rules.Taxed() == baduk.NoTax {
		eyes = nil
	}

	// Step 3. Add up, on the game's own board.
	var points [3]int
	living, surrounded := stones, stones
	for _, p := range f.Points() {
		at := orientation.source[p]
		stone := orientation.color(f.At(p))
		owner := orientation.color(owners[p])
		if slices.Contains(eyes, p) || !finishing && plain.Territory.At(at) != owner {
			owner = baduk.Empty
		}
		if f.vacant(p) {
			stone = baduk.Empty
		}
		_ = living.Set(at, stone) // it is on the board
		_ = surrounded.Set(at, owner)
		if byArea && stone != baduk.Empty {
			owner = stone
		}
		points[owner]++
		if owner == stones.At(at) {
			owner = baduk.Empty
		}
		_ = r.Territory.Set(at, owner)
	}
	for c := baduk.Black; c <= baduk.White; c++ {
		if !byArea {
			points[c] += g.Prisoners(c) + f.prisoners(orientation.color(c), eyes)
		}
		if rules.Taxed() == baduk.GroupTax {
			points[c] -= living.GroupTax(&surrounded, c)
		}
	}
	r.Black = float64(points[baduk.Black])
	r.White = float64(points[baduk.White]) + g.Bonus()
	return r, nil
}

// tookTurns reports whether the last two stones were played by different sides. If not, the
// position was set up, and the turn means nothing unless it is worth a neutral point.
func tookTurns(g *baduk.Game) bool {
	stones := slices.DeleteFunc(slices.Clone(g.Moves()), func(m baduk.Move) bool { return m.Point == baduk.Pass })
	n := len(stones)
	return n >= 2 && stones[n-1].Color != stones[n-2].Color
}

// wholeChains returns the stones of the chains through some points.
func wholeChains(b *baduk.Board, points []point) (stones []point) {
	for _, p := range points {
		if !slices.Contains(stones, p) {
			stones = append(stones, b.Chain(p)...)
		}
	}
	return stones
}

// Next returns who would have played the next stone if nobody had passed since the last.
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

// prisoners returns how many dead stones c gets. Those in the eyes of a seki are nobody's.
func (f *finisher) prisoners(c baduk.Color, eyes []point) (count int) {
	for _, stone := range f.dead {
		if stone.Color != c && !slices.Contains(eyes, stone.Point) {
			count++
		}
	}
	return count
}

// lead returns Black's lead by territory, without komi and the prisoners taken before the finish.
func (f *finisher) lead() (lead float64) {
	owners := f.territory()
	_, eyes := f.seki(owners)
	for _, p := range f.Points() {
		if !slices.Contains(eyes, p) {
			lead += sign(owners[p])
		}
	}
	return lead + float64(f.prisoners(baduk.Black, eyes)-f.prisoners(baduk.White, eyes))
}
