package settle

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// The most points, beside the chain's own, in a region that the solver can take, and in
// the fight of a chain that may come to a bent four.
const mostRegion, cornerRegion = 63, 24

// enclosure returns all that a chain reaches without crossing a wall, or nil if that is
// more than some number of points. A chain that the playouts keep is a wall unless it is frail.
func (h *hearing) enclosure(k *claim, most int, frail func(*claim) bool) []point {
	region := h.flood(k.stones[0], func(p point) bool {
		o := h.claimAt[p]
		return h.at(p) == baduk.Empty || o != nil && (o.kept < safeOwnership || frail(o))
	})
	if len(region)-len(k.stones) > most {
		return nil
	}
	return slices.Clone(region)
}

// region returns where a chain's fight goes on, or nil to let the solver infer that. An
// enemy with two liberties may be kept only as a party to a seki, and so takes part if it fits.
func (h *hearing) region(k *claim) []point {
	if region := h.enclosure(k, mostRegion, func(o *claim) bool { return o.color != k.color && o.liberties <= 2 }); region != nil {
		return region
	}
	return h.enclosure(k, mostRegion, func(*claim) bool { return false })
}

// cornerFight returns the region of a chain that encloses a small space in a corner with
// enemy stones in it, and nil for any other.
func (h *hearing) cornerFight(k *claim) []point {
	const leastWall = 4
	inside := func(p point) bool { return h.at(p) == baduk.Empty || h.at(p) == k.color.Other() }
	invaded := func(p point) bool { return h.at(p) != baduk.Empty }
	borders := func(p point) bool {
		near := neighbours(p)
		return slices.ContainsFunc(near[:], func(n point) bool { return h.claimAt[n] == k })
	}
	width, height := h.stones.Size()
	for _, corner := range [...]point{baduk.Pt(0, 0), baduk.Pt(width-1, 0), baduk.Pt(0, height-1), baduk.Pt(width-1, height-1)} {
		if len(k.stones) < leastWall || !inside(corner) {
			continue
		}
		if space := h.flood(corner, inside); len(space) <= largestNakade && slices.ContainsFunc(space, borders) && slices.ContainsFunc(space, invaded) {
			return h.enclosure(k, cornerRegion, func(o *claim) bool { return o.color == k.color || o.liberties <= 3 })
		}
	}
	return nil
}
