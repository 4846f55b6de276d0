package region

import (
	"maps"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// Region is where a problem is played out, with the terms on which a win there counts as proved.
// A ladder or a running fight may go either way once it leaves the region, so each side has to
// win under the assumptions about the boundary that are worst for it.
type Region struct {
	*localboard.Board
	// WorstCase has, by Side, the local board on which that side must win. All have the same
	// cells, and those with the same rules are one.
	WorstCase [2]*localboard.Board
	// KillUnprovable says that the attacker's wins count for nothing, since the region leaves
	// out something on which they may turn.
	KillUnprovable bool
	// OmitsEyeSpace says that what it leaves out is space in which the target could make eyes.
	OmitsEyeSpace bool

	builder     *regionBuilder // that drew it, or nil if it cannot grow
	targetGiven bool
}

// growthSteps is how far a region grows from where a proof met its boundary.
const growthSteps = 2

// Grown returns the region with more room where a zone meets a part of the boundary that
// the two sides take differently. It reports whether there is such a region that fits.
func (r Region) Grown(zone localboard.Bitboard) (Region, bool) {
	if r.builder == nil {
		return r, false
	}
	best, worst := r.WorstCase[localboard.Attacker], r.WorstCase[localboard.Defender]
	disputed := best.Finish ^ worst.Finish
	for side := range best.Anchor {
		disputed |= best.Anchor[side] ^ worst.Anchor[side]
	}
	met := r.Points(zone & disputed)

	rb := *r.builder
	rb.needed = slices.Concat(rb.needed, met, slices.Sorted(maps.Keys(rb.distances(met, growthSteps-1))))
	lb := rb.localBoard(rb.fight, rb.infer())
	if lb == nil || len(lb.Layout.Region) <= len(r.Layout.Region) || !slices.Equal(lb.Layout.Target, r.Layout.Target) {
		return r, false
	}
	return rb.toGrowable(lb, r.targetGiven), true
}

// toGrowable is toRegion for a region that the builder has drawn.
func (rb *regionBuilder) toGrowable(lb *localboard.Board, targetGiven bool) Region {
	reg := rb.toRegion(lb, targetGiven)
	reg.builder = rb
	reg.targetGiven = targetGiven
	return reg
}

// AsGiven returns the region of a local board whose boundary is taken as it is. Its only worst case is that
// of a cut, which must keep the target from any stone or exit that might lead to the other stones.
func AsGiven(lb *localboard.Board) Region {
	reg := Region{Board: lb, WorstCase: [2]*localboard.Board{lb, lb}}
	if l := lb.Layout; l.Aim == localboard.Connection {
		l.Other = nil
		reg.setWorstCase(localboard.Attacker, l)
	}
	return reg
}

func (r *Region) setWorstCase(side localboard.Side, l localboard.Layout) {
	if worst, _ := localboard.New(l); !worst.SameRules(r.Board) { // it has the same cells, so it fits
		r.WorstCase[side] = worst
	}
}

const (
	// influenceSteps is how far stones have a say in the empty board outside the region.
	influenceSteps = 2
	// contestedLiberties is the most that a contested chain has away from the group.
	contestedLiberties = 3
	// shutInLiberties is the most that chains have between them which are shut in.
	shutInLiberties = 10
)

// toRegion makes the worst case of the boundary for each side. A target that the user named
// keeps its exits if it is out in the open already, and so does one whose aim is to reach them.
func (rb *regionBuilder) toRegion(lb *localboard.Board, targetGiven bool) Region {
	out := targetGiven && slices.ContainsFunc(rb.chainsAt(lb.Layout.Target), func(c *chain) bool {
		return c.openLiberties >= safeOpenLiberties || rb.killUnprovable && len(c.liberties) >= safeDistantLiberties
	})
	reg := AsGiven(lb)
	reg.KillUnprovable = rb.killUnprovable
	var wall, friends, runners []baduk.Point
	low := 1 // the highest line along which running saves no stone of the attacker's
	for _, c := range rb.chains {
		switch safe := lb.Cell(c.stones[0]) == localboard.Pass; {
		case safe && c.color == rb.defender:
			friends = append(friends, c.stones...)
		case safe:
			wall = append(wall, c.stones...)
		case c.color == rb.defender && c.openLiberties > 0 && !slices.Contains(rb.group, c):
			runners = append(runners, c.stones...)
		case c.color != rb.defender && c.openLiberties > 0 && rb.isCaught(c):
			low = 2
		}
	}
	nearWall := rb.distances(wall, influenceSteps)
	nearFriend := rb.distances(friends, influenceSteps)
	nearRunner := rb.distances(runners, influenceSteps)

	// The defender gets no escape, and the attacker all the board but what friends hold.
	// The attacker gets nothing near those or other outside stones, nor on the first line, nor on low
	// lines far from its wall, and the defender may come in from beside a friend.
	forDefender, forAttacker := lb.Layout, lb.Layout
	forDefender.ExitsClosed = !out && rb.aim != localboard.Flight
	if rb.aim == localboard.Connection {
		forAttacker.Other = nil // as in AsGiven
	}
	forDefender.OutsideOwner = map[baduk.Point]baduk.Color{}
	forAttacker.OutsideOwner = map[baduk.Point]baduk.Color{}
	for p := range rb.board.Points() {
		if rb.occupied(p) || lb.Cell(p) != localboard.Pass {
			continue
		}
		if nearFriend[p] == 0 {
			forDefender.OutsideOwner[p] = rb.defender.Other()
		}
		crawl := rb.line(p) == 1 || rb.line(p) <= low && nearWall[p] == 0
		if nearFriend[p] == 1 && rb.line(p) > 1 {
			forAttacker.OutsideOwner[p] = rb.defender
		} else if nearFriend[p] > 0 || nearRunner[p] > 0 || crawl {
			forAttacker.OutsideOwner[p] = baduk.Empty
		}
	}
	forAttacker.Exits = slices.DeleteFunc(slices.Clone(forAttacker.Exits), func(p baduk.Point) bool {
		return slices.ContainsFunc(rb.neighbours(p), func(q baduk.Point) bool {
			return forAttacker.OutsideOwner[q] == rb.defender || slices.Contains(friends, q)
		})
	})
	reg.setWorstCase(localboard.Defender, forDefender)
	reg.setWorstCase(localboard.Attacker, forAttacker)
	return reg
}

// isContested reports whether a chain of the attacker's may be lost before the group is.
func (rb *regionBuilder) isContested(c *chain) bool {
	return rb.canBeCut(c) || rb.isCaught(c) || rb.isShutIn(c)
}

// isShutIn reports whether a chain that meets a friend of the group is short of liberties, and has nothing
// to link to but others like it: none is alive or in the open, and together they have little room.
func (rb *regionBuilder) isShutIn(c *chain) bool {
	if len(c.liberties) > raceLiberties || !rb.meetsFriend(c) {
		return false
	}
	linked := []*chain{c}
	liberties := points{}
	for i := 0; i < len(linked); i++ {
		liberties.add(linked[i].liberties...)
		if linked[i].passAlive || linked[i].openLiberties > 0 || len(liberties) > shutInLiberties {
			return false
		}
		for _, other := range rb.chainsAt(rb.border(linked[i].liberties)) {
			if other.color == c.color && !slices.Contains(linked, other) {
				linked = append(linked, other)
			}
		}
	}
	return true
}

// isCaught reports whether a chain is short of liberties between the group and a safe
// friend of it, or would have to rescue one that is.
func (rb *regionBuilder) isCaught(c *chain) bool {
	if rb.distantLiberties(c) > contestedLiberties {
		return false
	}
	beside := rb.chainsAt(rb.border(c.liberties))
	return rb.touchesFriend(c) || slices.ContainsFunc(beside, func(other *chain) bool {
		if other.color == rb.defender {
			return rb.distantLiberties(c) < contestedLiberties && rb.isSafe(other)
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
