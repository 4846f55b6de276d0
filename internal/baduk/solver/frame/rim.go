package frame

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
)

// Ground is a region, and the terms on which a win in it is believed. A ladder or a
// running fight may go either way once it leaves the region, so each side has to win
// with the rim turned against it.
type Ground struct {
	*fight.Arena
	// Strict has, by Side, the arena in which that side must win. All have the same
	// cells, and those with the same rules are one.
	Strict [2]*fight.Arena
	// LifeOnly says that the attacker's wins count for nothing, since the region leaves
	// out something on which they may turn.
	LifeOnly bool
	// Roomy says that what it leaves out is room of the target's own.
	Roomy bool
}

// AsGiven returns the ground of an arena whose rim is not in doubt.
func AsGiven(a *fight.Arena) Ground { return Ground{Arena: a, Strict: [2]*fight.Arena{a, a}} }

const (
	// swaySteps is how far stones have a say in the empty board outside the region.
	swaySteps = 2
	// contestedLiberties is the most that a contested chain has away from the group.
	contestedLiberties = 3
)

// ground turns the rim of an arena against each side. A target that the user named
// keeps its exits if it is out in the open already.
func (k *sketch) ground(a *fight.Arena, named bool) Ground {
	out := named && slices.ContainsFunc(k.chainsAt(a.Layout.Target), func(c *chain) bool {
		return c.exposure >= freeExposure || k.lifeOnly && len(c.liberties) >= roomyChain
	})
	g := AsGiven(a)
	g.LifeOnly = k.lifeOnly
	var wall, friends, runners []baduk.Point
	low := 1 // the highest line along which running saves no stone of the attacker's
	for _, c := range k.chains {
		switch safe := a.Cell(c.stones[0]) == fight.Pass; {
		case safe && c.color == k.defender:
			friends = append(friends, c.stones...)
		case safe:
			wall = append(wall, c.stones...)
		case c.color == k.defender && c.exposure > 0 && !slices.Contains(k.group, c):
			runners = append(runners, c.stones...)
		case c.color != k.defender && c.exposure > 0 && k.isCaught(c):
			low = 2
		}
	}
	nearWall, nearFriend, nearRunner := k.distances(wall, swaySteps), k.distances(friends, swaySteps), k.distances(runners, swaySteps)

	// The defender gets no escape, and the attacker all the board but what friends hold.
	// The attacker gets nothing near those or other outside stones, nor on the low lines
	// far from its wall, and the defender may come in from beside a friend.
	shut, wary := a.Layout, a.Layout
	shut.Shut, shut.Beyond, wary.Beyond = !out, map[baduk.Point]baduk.Color{}, map[baduk.Point]baduk.Color{}
	for p := range k.board.Points() {
		if k.occupied(p) || a.Cell(p) != fight.Pass {
			continue
		}
		if nearFriend[p] == 0 {
			shut.Beyond[p] = k.defender.Other()
		}
		crawl := k.line(p) <= low && nearWall[p] == 0
		if nearFriend[p] == 1 && k.line(p) > 1 {
			wary.Beyond[p] = k.defender
		} else if nearFriend[p] > 0 || nearRunner[p] > 0 || crawl {
			wary.Beyond[p] = baduk.Empty
		}
	}
	wary.Exits = slices.DeleteFunc(slices.Clone(wary.Exits), func(p baduk.Point) bool {
		return slices.ContainsFunc(k.neighbours(p), func(q baduk.Point) bool {
			return wary.Beyond[q] == k.defender || slices.Contains(friends, q)
		})
	})
	for side, l := range [...]fight.Layout{fight.Defender: shut, fight.Attacker: wary} {
		if strict, _ := fight.NewArena(l); !strict.SameRules(a) { // it has the same cells, so it fits
			g.Strict[side] = strict
		}
	}
	return g
}

// isContested reports whether a chain of the attacker's may be lost before the group is.
func (k *sketch) isContested(c *chain) bool { return k.canBeCut(c) || k.isCaught(c) }

// isCaught reports whether a chain is short of liberties between the group and a safe
// friend of it, or would have to rescue one that is.
func (k *sketch) isCaught(c *chain) bool {
	if k.away(c) > contestedLiberties {
		return false
	}
	beside := k.chainsAt(k.border(c.liberties))
	return k.touchesFriend(c) || slices.ContainsFunc(beside, func(other *chain) bool {
		if other.color == k.defender {
			return k.away(c) < contestedLiberties && k.isSafe(other)
		}
		return len(other.liberties) <= 2 && k.touchesFriend(other)
	})
}

// canBeCut reports whether several stones beside the group have few liberties, of which one is
// a cutting point with room for a stone to fight.
func (k *sketch) canBeCut(c *chain) bool {
	touches := slices.ContainsFunc(k.chainsAt(k.border(c.stones)), func(other *chain) bool { return slices.Contains(k.group, other) })
	return touches && len(c.stones) > 1 && len(c.liberties) <= contestedLiberties && slices.ContainsFunc(c.liberties, func(p baduk.Point) bool {
		beside := k.neighbours(p)
		cuts := slices.ContainsFunc(k.chainsAt(beside), func(other *chain) bool { return other != c && other.color == c.color })
		return cuts && !k.near(p) && len(slices.DeleteFunc(beside, k.occupied)) >= 2
	})
}

func (k *sketch) touchesFriend(c *chain) bool {
	return slices.ContainsFunc(k.chainsAt(k.border(c.stones)), k.isSafe)
}
