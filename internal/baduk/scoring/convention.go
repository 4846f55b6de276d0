package scoring

import "slices"

// ampleRoom is the size of an empty space that players would have to invade to kill its walls.
const ampleRoom = 12

// staysOnBoard reports whether players would leave a chain on the board, although it could be
// captured or the network expects that.
func (h *verifier) staysOnBoard(k *chainStatus) bool {
	return !h.hasCaptor(k) || h.hasAmpleRoom(k) || h.isBorder(k)
}

// hasCaptor reports whether a chain reaches a living enemy, across empty points and its dead friends.
func (h *verifier) hasCaptor(k *chainStatus) bool {
	space := h.Flood(k.stones[0], func(p point) bool {
		o := h.chainAt[p]
		return !h.occupied(p) || o != nil && o.color == k.color && o.dead
	})
	return slices.ContainsFunc(h.walls(space), func(o *chainStatus) bool { return o.color != k.color && !o.dead })
}

func (h *verifier) hasAmpleRoom(k *chainStatus) bool {
	return !k.proved && slices.ContainsFunc(k.liberties, func(p point) bool {
		space := h.space(p)
		isEnemy := func(o *chainStatus) bool { return o.color != k.color }
		return len(space) >= ampleRoom && !slices.ContainsFunc(h.walls(space), isEnemy)
	})
}

// isBorder reports whether a chain has all its liberties in the territory of living friends,
// and is the stone in a ko or a few that were left unconnected. Its side would connect it.
func (h *verifier) isBorder(k *chainStatus) bool {
	if !h.inKo(k.stones[0]) && (k.proved || len(k.stones) >= largeChain) {
		return false
	}
	return !slices.ContainsFunc(k.liberties, func(p point) bool {
		walls := h.walls(h.space(p))
		return len(walls) == 1 || slices.ContainsFunc(walls, func(o *chainStatus) bool {
			return o != k && (o.color != k.color || o.dead)
		})
	})
}

// space returns the empty points joined to one. They are valid until the next flood fill.
func (h *verifier) space(p point) []point { return h.Chain(p) }
