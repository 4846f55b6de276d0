package scoring

import "slices"

// ampleRoom is the size of an empty space that players would have to invade to kill its walls.
const ampleRoom = 12

// staysOnBoard reports whether players would leave a chain on the board, although it could be
// captured or the network expects that.
func (v *verifier) staysOnBoard(chain *chainState) bool {
	return !v.hasCaptor(chain) || v.hasAmpleRoom(chain) || v.isBorder(chain)
}

// hasCaptor reports whether a chain reaches a living enemy, across empty points and its dead friends.
func (v *verifier) hasCaptor(chain *chainState) bool {
	space := v.Flood(chain.stones[0], func(p point) bool {
		other := v.chainAt[p]
		return !v.occupied(p) || other != nil && other.color == chain.color && other.dead
	})
	isCaptor := func(other *chainState) bool { return other.color != chain.color && !other.dead }
	return slices.ContainsFunc(v.adjacentChains(space), isCaptor)
}

func (v *verifier) hasAmpleRoom(chain *chainState) bool {
	return !chain.proved && slices.ContainsFunc(chain.liberties, func(p point) bool {
		space := v.Chain(p)
		isEnemy := func(other *chainState) bool { return other.color != chain.color }
		return len(space) >= ampleRoom && !slices.ContainsFunc(v.adjacentChains(space), isEnemy)
	})
}

// isBorder reports whether a chain has all its liberties in the territory of living friends,
// and is the stone in a ko or a few that were left unconnected. Its side would connect it.
func (v *verifier) isBorder(chain *chainState) bool {
	if !v.inKo(chain.stones[0]) && (chain.proved || len(chain.stones) >= largeChain) {
		return false
	}
	return !slices.ContainsFunc(chain.liberties, func(p point) bool {
		adjacent := v.adjacentChains(v.Chain(p))
		return len(adjacent) == 1 || slices.ContainsFunc(adjacent, func(other *chainState) bool {
			return other != chain && (other.color != chain.color || other.dead)
		})
	})
}
