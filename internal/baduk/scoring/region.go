package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
)

// enclosure returns all that a chain reaches without crossing a wall.
func (v *verifier) enclosure(chain *chainState, wall func(*chainState) bool) []point {
	return slices.Clone(v.Flood(chain.stones[0], func(p point) bool {
		return v.At(p) == baduk.Empty || v.chainAt[p] != nil && !wall(v.chainAt[p])
	}))
}

// findSecure marks the chains whose ownership is safe, and that have two eyes even if the
// given chain lives.
func (v *verifier) findSecure(chain *chainState) {
	saved := v.marks
	for _, other := range v.chainList {
		other.secure = false
		for _, p := range other.stones {
			v.marks[p] = other == chain || !other.dead
		}
	}

	for _, g := range v.groups(v.territory()) {
		for _, p := range g.stones {
			other := v.chainAt[p]
			other.secure = g.eyes >= 2 && other.ownership >= safeOwnership && other != chain
		}
	}
	v.marks = saved
}

// countEmpty returns how many of some points are empty.
func (v *verifier) countEmpty(points []point) int {
	return len(slices.DeleteFunc(slices.Clone(points), v.occupied))
}

// raceRegion returns where a chain's race goes on, or nil if that has too much room: the
// space that living enemies shut it in, and the liberties of those that it might capture.
// These may be in a race with a third chain, and that with a fourth.
func (v *verifier) raceRegion(chain *chainState) []point {
	region := v.enclosure(chain, func(other *chainState) bool {
		return other.secure || other.color != chain.color && other.ownership >= safeOwnership
	})
	var participants []*chainState
	adjacent := v.adjacentChains(region)
	for _, other := range v.chainList {
		inside := slices.Contains(region, other.stones[0])
		weakEnemy := other.color != chain.color && (!other.secure || len(other.liberties) < board.MaxLiberties)
		if inside || weakEnemy && slices.Contains(adjacent, other) {
			participants = append(participants, other)
		}
	}

	for i := 0; i < len(participants); i++ {
		region = slices.Concat(region, participants[i].stones, participants[i].liberties)
		for _, other := range v.adjacentEnemies(participants[i]) {
			if !other.secure && len(other.liberties) <= thirdPartyLiberties && !slices.Contains(participants, other) {
				participants = append(participants, other)
			}
		}
	}

	slices.Sort(region)
	region = slices.Compact(region)
	if v.countEmpty(region) > raceRoom {
		return nil
	}
	return region
}

// thirdPartyLiberties is the most that a chain has which takes part in a race at one remove.
const thirdPartyLiberties = 3

// solverRoom is the most points, beside the chain's own, in a region that the solver can take.
const solverRoom = 63

// solverRegion returns where the solver plays out a chain's fight, or nil if that is too large.
// An enemy without two eyes may survive only as a party to a seki, and so takes part.
func (v *verifier) solverRegion(chain *chainState) []point {
	region := v.enclosure(chain, func(other *chainState) bool { return other.secure })
	if len(region)-len(chain.stones) > solverRoom {
		return nil
	}
	return region
}
