package frame

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
)

// Frame is a region, and the terms on which a win in it is believed. A ladder or a
// running fight may go either way once it leaves the region, so each side has to win
// with the rim turned against it.
type Frame struct {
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

// AsGiven returns the frame of an arena whose rim is taken as it is.
func AsGiven(a *fight.Arena) Frame { return Frame{Arena: a, Strict: [2]*fight.Arena{a, a}} }

const (
	// influenceSteps is how far stones have a say in the empty board outside the region.
	influenceSteps = 2
	// contestedLiberties is the most that a contested chain has away from the group.
	contestedLiberties = 3
)

// toFrame turns the rim of an arena against each side. A target that the user named
// keeps its exits if it is out in the open already.
func (rb *regionBuilder) toFrame(a *fight.Arena, named bool) Frame {
	out := named && slices.ContainsFunc(rb.chainsAt(a.Layout.Target), func(c *chain) bool {
		return c.exposure >= freeExposure || rb.lifeOnly && len(c.liberties) >= roomyChain
	})
	g := AsGiven(a)
	g.LifeOnly = rb.lifeOnly
	var wall, friends, runners []baduk.Point
	low := 1 // the highest line along which running saves no stone of the attacker's
	for _, c := range rb.chains {
		switch safe := a.Cell(c.stones[0]) == fight.Pass; {
		case safe && c.color == rb.defender:
			friends = append(friends, c.stones...)
		case safe:
			wall = append(wall, c.stones...)
		case c.color == rb.defender && c.exposure > 0 && !slices.Contains(rb.group, c):
			runners = append(runners, c.stones...)
		case c.color != rb.defender && c.exposure > 0 && rb.isCaught(c):
			low = 2
		}
	}
	nearWall := rb.distances(wall, influenceSteps)
	nearFriend := rb.distances(friends, influenceSteps)
	nearRunner := rb.distances(runners, influenceSteps)

	// The defender gets no escape, and the attacker all the board but what friends hold.
	// The attacker gets nothing near those or other outside stones, nor on the low lines
	// far from its wall, and the defender may come in from beside a friend.
	forDefender, forAttacker := a.Layout, a.Layout
	forDefender.Shut = !out
	forDefender.Beyond = map[baduk.Point]baduk.Color{}
	forAttacker.Beyond = map[baduk.Point]baduk.Color{}
	for p := range rb.board.Points() {
		if rb.occupied(p) || a.Cell(p) != fight.Pass {
			continue
		}
		if nearFriend[p] == 0 {
			forDefender.Beyond[p] = rb.defender.Other()
		}
		crawl := rb.line(p) <= low && nearWall[p] == 0
		if nearFriend[p] == 1 && rb.line(p) > 1 {
			forAttacker.Beyond[p] = rb.defender
		} else if nearFriend[p] > 0 || nearRunner[p] > 0 || crawl {
			forAttacker.Beyond[p] = baduk.Empty
		}
	}
	forAttacker.Exits = slices.DeleteFunc(slices.Clone(forAttacker.Exits), func(p baduk.Point) bool {
		return slices.ContainsFunc(rb.neighbours(p), func(q baduk.Point) bool {
			return forAttacker.Beyond[q] == rb.defender || slices.Contains(friends, q)
		})
	})
	for side, l := range [...]fight.Layout{fight.Defender: forDefender, fight.Attacker: forAttacker} {
		if strict, _ := fight.NewArena(l); !strict.SameRules(a) { // it has the same cells, so it fits
			g.Strict[side] = strict
		}
	}
	return g
}

// isContested reports whether a chain of the attacker's may be lost before the group is.
func (rb *regionBuilder) isContested(c *chain) bool { return rb.canBeCut(c) || rb.isCaught(c) }

// isCaught reports whether a chain is short of liberties between the group and a safe
// friend of it, or would have to rescue one that is.
func (rb *regionBuilder) isCaught(c *chain) bool {
	if rb.away(c) > contestedLiberties {
		return false
	}
	beside := rb.chainsAt(rb.border(c.liberties))
	return rb.touchesFriend(c) || slices.ContainsFunc(beside, func(other *chain) bool {
		if other.color == rb.defender {
			return rb.away(c) < contestedLiberties && rb.isSafe(other)
		}
		return len(other.liberties) <= 2 && rb.touchesFriend(other)
	})
}

// canBeCut reports whether several stones beside the group have few liberties, of which one is
// a cutting point with room for a stone to fight.
func (rb *regionBuilder) canBeCut(c *chain) bool {
	inGroup := func(other *chain) bool { return slices.Contains(rb.group, other) }
	touchesGroup := slices.ContainsFunc(rb.chainsAt(rb.border(c.stones)), inGroup)
	if !touchesGroup || len(c.stones) < 2 || len(c.liberties) > contestedLiberties {
		return false
	}
	return slices.ContainsFunc(c.liberties, func(p baduk.Point) bool {
		beside := rb.neighbours(p)
		isFriend := func(other *chain) bool { return other != c && other.color == c.color }
		cuts := slices.ContainsFunc(rb.chainsAt(beside), isFriend)
		return cuts && !rb.near(p) && len(slices.DeleteFunc(beside, rb.occupied)) >= 2
	})
}

func (rb *regionBuilder) touchesFriend(c *chain) bool {
	return slices.ContainsFunc(rb.chainsAt(rb.border(c.stones)), rb.isSafe)
}
