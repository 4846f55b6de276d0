package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// enclosure returns all that a chain reaches without crossing a wall.
func (h *hearing) enclosure(k *claim, wall func(*claim) bool) []point {
	return slices.Clone(h.flood(k.stones[0], func(p point) bool {
		return h.at(p) == baduk.Empty || h.claimAt[p] != nil && !wall(h.claimAt[p])
	}))
}

// findSound marks the chains that are surely kept and have two eyes even if k lives.
func (h *hearing) findSound(k *claim) {
	defer h.restore(h.now())
	for _, o := range h.claims {
		o.sound = false
		for _, p := range o.stones {
			h.set(p, cell{o.color, o == k || !o.dead})
		}
	}
	for _, g := range h.groups(h.territory()) {
		for _, p := range g.stones {
			h.claimAt[p].sound = g.eyes >= 2 && h.claimAt[p].kept >= safeOwnership && h.claimAt[p] != k
		}
	}
}

// room returns how many of some points are empty.
func (h *hearing) room(points []point) int {
	return len(slices.DeleteFunc(slices.Clone(points), h.occupied))
}

// raceGround returns where a chain's race goes on, or nil if that has too much room: the
// space that living enemies shut it in, and the liberties of those that it might capture.
// These may be in a race with a third chain, and that with a fourth.
func (h *hearing) raceGround(k *claim) []point {
	ground := h.enclosure(k, func(o *claim) bool { return o.sound || o.color != k.color && o.kept >= safeOwnership })
	var parties []*claim
	walls := h.walls(ground)
	for _, o := range h.claims {
		inside := slices.Contains(ground, o.stones[0])
		if inside || o.color != k.color && (!o.sound || len(o.liberties) < plenty) && slices.Contains(walls, o) {
			parties = append(parties, o)
		}
	}
	for i := 0; i < len(parties); i++ {
		ground = slices.Concat(ground, parties[i].stones, parties[i].liberties)
		for _, o := range h.touching(parties[i]) {
			if !o.sound && len(o.liberties) <= thirdPartyLiberties && !slices.Contains(parties, o) {
				parties = append(parties, o)
			}
		}
	}
	slices.Sort(ground)
	ground = slices.Compact(ground)
	if h.room(ground) > raceRoom {
		return nil
	}
	return ground
}

// thirdPartyLiberties is the most that a chain has which takes part in a race at one remove.
const thirdPartyLiberties = 3

// solverRoom is the most points, beside the chain's own, in a region that the solver can take.
const solverRoom = 63

// region returns where the solver plays out a chain's fight, or nil if that is too large.
// An enemy without two eyes may be kept only as a party to a seki, and so takes part.
func (h *hearing) region(k *claim) []point {
	region := h.enclosure(k, func(o *claim) bool { return o.sound })
	if len(region)-len(k.stones) > solverRoom {
		return nil
	}
	return region
}
