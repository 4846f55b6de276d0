package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// ampleRoom is the size of an empty space that players would have to invade to kill its walls.
const ampleRoom = 12

// spares reports whether players would leave a chain on the board, although it could be
// captured or the network expects that.
func (h *hearing) spares(k *claim) bool {
	return !h.hasCaptor(k) || h.hasAmpleRoom(k) || h.isBorder(k)
}

// hasCaptor reports whether a chain reaches a living enemy, across empty points and its dead friends.
func (h *hearing) hasCaptor(k *claim) bool {
	space := h.flood(k.stones[0], func(p point) bool {
		o := h.claimAt[p]
		return !h.occupied(p) || o != nil && o.color == k.color && o.dead
	})
	return slices.ContainsFunc(h.walls(space), func(o *claim) bool { return o.color != k.color && !o.dead })
}

func (h *hearing) hasAmpleRoom(k *claim) bool {
	return !k.proved && slices.ContainsFunc(k.liberties, func(p point) bool {
		space := h.space(p)
		return len(space) >= ampleRoom && !slices.ContainsFunc(h.walls(space), func(o *claim) bool { return o.color != k.color })
	})
}

// isBorder reports whether a chain has all its liberties in the territory of living friends,
// and is the stone in a ko or a few that were left unconnected. Its side would connect it.
func (h *hearing) isBorder(k *claim) bool {
	if !h.inKo(k.stones[0]) && (k.proved || len(k.stones) >= largeChain) {
		return false
	}
	return !slices.ContainsFunc(k.liberties, func(p point) bool {
		walls := h.walls(h.space(p))
		return len(walls) == 1 || slices.ContainsFunc(walls, func(o *claim) bool { return o != k && (o.color != k.color || o.dead) })
	})
}

// space returns the empty points joined to one, as flood does.
func (h *hearing) space(p point) []point {
	return h.flood(p, func(q point) bool { return h.at(q) == baduk.Empty })
}
