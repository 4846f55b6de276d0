package region

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// maxGroups is how many groups of an unmarked board are considered.
const maxGroups = 3

// targets guesses what an unmarked board asks about. Each surrounded group is offered
// as a whole, of which any part may live, and then by its main chains.
func (s *survey) targets(r Request) (targets [][]*chain) {
	region := setOf(r.Region)
	candidates := slices.DeleteFunc(slices.Clone(s.chains), func(c *chain) bool { return !mayBeTarget(c, r, region) })
	slices.SortStableFunc(candidates, func(a, b *chain) int { return cmp.Compare(weight(b), weight(a)) })
	inner := s.innerColor(region)
	var groups [][]*chain
	for len(candidates) > 0 {
		group := candidates[:1:1]
		candidates = candidates[1:]
		for i := 0; i < len(group); i++ {
			near := s.distances(group[i].stones, 2)
			candidates = slices.DeleteFunc(candidates, func(c *chain) bool {
				isNear := func(p baduk.Point) bool { return near[p] == 1 || near[p] == 2 && c.openLiberties == 0 }
				joins := c.color == group[0].color && c.openLiberties <= 1 && slices.ContainsFunc(c.liberties, isNear)
				if joins {
					group = append(group, c)
				}
				return joins
			})
		}
		if group[0].openLiberties < safeOpenLiberties {
			groups = append(groups, group)
		}
	}

	score := func(group []*chain) (sum int) {
		for _, c := range group {
			sum += weight(c)
		}
		if group[0].color == inner {
			sum = sum * 5 / 2
		}
		return sum
	}

	slices.SortStableFunc(groups, func(a, b []*chain) int { return cmp.Compare(score(b), score(a)) })
	for i, group := range groups[:min(len(groups), maxGroups)] {
		if i > 0 && (len(stonesOf(group)) < 3 || group[0].openLiberties > 0) {
			continue
		}
		main := slices.DeleteFunc(slices.Clone(group), func(c *chain) bool {
			return c != group[0] && (c.openLiberties > 0 || 3*len(c.stones) < len(group[0].stones))
		})
		targets = append(targets, main)
		for _, c := range main[:min(len(main), 2)] {
			if len(main) > 1 && (c == main[0] || len(c.stones) > 1) {
				targets = append(targets, []*chain{c})
			}
		}
	}
	return targets
}

func mayBeTarget(c *chain, r Request, region points) bool {
	attacks := r.Defender != baduk.Empty && c.color == r.Defender.Other()
	leavesRegion := len(region) > 0 && region.count(c.stones) < len(c.stones)
	return !attacks && !leavesRegion
}

// weight says how likely a chain is to be the heart of a problem.
func weight(c *chain) int {
	if c.passAlive {
		return 1
	}
	return 12 * len(c.stones) / (1 + c.openLiberties*c.openLiberties)
}

// innerColor returns the side that the other surrounds: the one with fewer liberties
// in the open or, failing that, the one nearer to the edge.
func (s *survey) innerColor(region points) baduk.Color {
	var openLiberties, height, stones [3]int
	for _, c := range s.chains {
		if len(region) > 0 && region.count(c.stones) == 0 {
			continue
		}
		openLiberties[c.color] += c.openLiberties
		stones[c.color] += len(c.stones)
		for _, p := range c.stones {
			height[c.color] += s.line(p)
		}
	}
	const b, w = baduk.Black, baduk.White
	byLiberties := cmp.Compare(openLiberties[b], openLiberties[w])
	byHeight := cmp.Compare(height[b]*stones[w], height[w]*stones[b])
	if cmp.Or(byLiberties, byHeight) <= 0 {
		return b
	}
	return w
}
