package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
)

// enclosure returns all that a chain reaches without crossing a wall.
func (h *verifier) enclosure(k *chainStatus, wall func(*chainStatus) bool) []point {
	return slices.Clone(h.Flood(k.stones[0], func(p point) bool {
		return h.At(p) == baduk.Empty || h.chainAt[p] != nil && !wall(h.chainAt[p])
	}))
}

// findSecure marks the chains whose ownership is safe, and that have two eyes even if k lives.
func (h *verifier) findSecure(k *chainStatus) {
	saved := h.marks
	for _, o := range h.chainList {
		o.secure = false
		for _, p := range o.stones {
			h.marks[p] = o == k || !o.dead
		}
	}

	for _, g := range h.groups(h.territory()) {
		for _, p := range g.stones {
			o := h.chainAt[p]
			o.secure = g.eyes >= 2 && o.ownership >= safeOwnership && o != k
		}
	}
	h.marks = saved
}

// countEmpty returns how many of some points are empty.
func (h *verifier) countEmpty(points []point) int {
	return len(slices.DeleteFunc(slices.Clone(points), h.occupied))
}

// raceRegion returns where a chain's race goes on, or nil if that has too much room: the
// space that living enemies shut it in, and the liberties of those that it might capture.
// These may be in a race with a third chain, and that with a fourth.
func (h *verifier) raceRegion(k *chainStatus) []point {
	region := h.enclosure(k, func(o *chainStatus) bool {
		return o.secure || o.color != k.color && o.ownership >= safeOwnership
	})
	var parties []*chainStatus
	walls := h.walls(region)
	for _, o := range h.chainList {
		inside := slices.Contains(region, o.stones[0])
		weakEnemy := o.color != k.color && (!o.secure || len(o.liberties) < board.MaxLiberties)
		if inside || weakEnemy && slices.Contains(walls, o) {
			parties = append(parties, o)
		}
	}
	for i := 0; i < len(parties); i++ {
		region = slices.Concat(region, parties[i].stones, parties[i].liberties)
		for _, o := range h.touching(parties[i]) {
			if !o.secure && len(o.liberties) <= thirdPartyLiberties && !slices.Contains(parties, o) {
				parties = append(parties, o)
			}
		}
	}
	slices.Sort(region)
	region = slices.Compact(region)
	if h.countEmpty(region) > raceRoom {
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
func (h *verifier) solverRegion(k *chainStatus) []point {
	region := h.enclosure(k, func(o *chainStatus) bool { return o.secure })
	if len(region)-len(k.stones) > solverRoom {
		return nil
	}
	return region
}
