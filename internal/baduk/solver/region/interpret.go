// Package region reads a board as a player reads a diagram: which group is in
// question, which stones around it are safe, and how far the fight can spread. It
// turns an open position into the closed one that package localboard plays.
//
// [Interpretations], in this file, chooses targets. build.go draws the region around one,
// boundary.go makes each side's worst case of what lies beyond it, partial.go takes a part
// of a region that is too large, and survey.go finds the chains and the open space.
package region

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// Request is a board with whatever its user has said about it.
type Request struct {
	Board    baduk.Board
	Target   []baduk.Point // stones of one colour, each standing for its chain
	Defender baduk.Color   // the target's colour, if only that is known
	Region   []baduk.Point
	// OpenRegion asks for the worst cases of the boundary, although the region is given.
	OpenRegion bool
	// Suggested has a stone of each further chain to offer as a target, if Target is empty.
	Suggested []baduk.Point
}

// Interpretation is one way to take a request.
type Interpretation struct {
	Region
	// RegionGiven says that the region is the request's. One that is too large to
	// search only guides the choice of target.
	RegionGiven bool
	// Wider has the same target in ever larger regions, as far as they fit.
	Wider []Region
}

// maxGroups is how many groups of an unmarked board are considered.
const maxGroups = 3

// Interpretations returns the ways to take a request, the likeliest first.
func Interpretations(r Request) ([]Interpretation, error) {
	s := newSurvey(r.Board)
	if err := s.check(r); err != nil {
		return nil, err
	}
	targets := [][]*chain{s.chainsAt(r.Target)}
	if len(r.Target) == 0 {
		targets = s.withSuggested(s.targets(r), r)
		if len(targets) == 0 {
			return nil, errors.New("no group is surrounded: mark the target")
		}
	}

	var interpretations []Interpretation
	for i, target := range targets {
		if interpretation, fits := s.interpret(target, r); fits {
			interpretations = append(interpretations, interpretation)
		} else if i == 0 {
			reg, err := s.partial(target[0], len(r.Target) > 0)
			return []Interpretation{{Region: reg}}, err
		}
	}
	return interpretations, nil
}

func (s *survey) check(r Request) error {
	for _, p := range slices.Concat(r.Target, r.Region) {
		if !s.board.Contains(p) {
			return fmt.Errorf("%v is not on the board", p)
		}
	}
	for _, p := range r.Target {
		switch color := s.board.At(p); {
		case color == baduk.Empty:
			return fmt.Errorf("the target %v is not a stone", p)
		case color != s.board.At(r.Target[0]):
			return fmt.Errorf("the target has stones of both colours, %v and %v", r.Target[0], p)
		case color == r.Defender.Other() && r.Defender != baduk.Empty:
			return fmt.Errorf("the target %v is %v, which does not fit the goal", p, color)
		}
	}

	for _, c := range s.chains {
		if len(c.liberties) == 0 {
			return fmt.Errorf("the stone at %v has no liberty", c.stones[0])
		}
	}
	if len(s.chains) == 0 {
		return errors.New("the board is empty")
	}
	return nil
}

// interpret lays out the fight for one target, in the first region that fits.
func (s *survey) interpret(target []*chain, request Request) (r Interpretation, fits bool) {
	if len(request.Region) > 0 {
		lb := s.localBoard(target, s.given(target, request.Region))
		switch {
		case lb != nil && request.OpenRegion:
			return Interpretation{Region: s.newBuilder(target, extents[0], false).toRegion(lb, true)}, true
		case lb != nil:
			return Interpretation{Region: AsGiven(lb), RegionGiven: true}, true
		}
	}
	targetGiven := len(request.Target) > 0
	r.Region, fits = s.firstToFit(target, extents, targetGiven)
	if !fits {
		return r, false
	}
	last := r.Layout
	for _, extents := range widenings {
		reg, fits := s.firstToFit(target, extents, targetGiven)
		if fits && len(reg.Layout.Region) > len(last.Region) && slices.Equal(reg.Layout.Target, last.Target) {
			r.Wider = append(r.Wider, reg)
			last = reg.Layout
		}
	}
	return r, true
}

// firstToFit draws a region by each extent in turn. If none fits it tries again with the
// contested chains left outside, where they can show life and nothing else.
func (s *survey) firstToFit(target []*chain, extents []extent, targetGiven bool) (reg Region, fits bool) {
	for _, killUnprovable := range []bool{false, true} {
		for _, extent := range extents {
			if !killUnprovable && extent.steps < killSteps {
				continue
			}
			rb := s.newBuilder(target, extent, killUnprovable)
			if lb := s.localBoard(target, rb.infer()); lb != nil {
				return rb.toRegion(lb, targetGiven), true
			}
		}
	}
	return reg, false
}

// localBoard lays out a target. It returns nil if the region is too large even for the first chain of the target alone.
func (s *survey) localBoard(target []*chain, l localboard.Layout) *localboard.Board {
	for _, chains := range [][]*chain{target, target[:1]} {
		l.Target = stonesOf(chains)
		if lb, err := localboard.New(l); err == nil {
			return lb
		}
	}
	return nil
}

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

// withSuggested adds to some targets the suggested chains that fit the request.
func (s *survey) withSuggested(targets [][]*chain, r Request) [][]*chain {
	if len(targets) == 0 {
		return nil
	}
	region := setOf(r.Region)
	for _, c := range s.chainsAt(r.Suggested) {
		offered := slices.ContainsFunc(targets, func(t []*chain) bool { return len(t) == 1 && t[0] == c })
		if !offered && mayBeTarget(c, r, region) {
			targets = append(targets, []*chain{c})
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

// Stored is a layout that was stored or sent, and so may be wrong, with how it came about.
type Stored struct {
	localboard.Layout
	TargetGiven, RegionGiven, KillUnprovable bool
}

// Restore returns the region of a stored layout.
func Restore(l Stored) (Region, error) {
	s := newSurvey(l.Board)
	if err := s.check(Request{Target: l.Target, Region: slices.Concat(l.Region, l.Exits)}); err != nil {
		return Region{}, err
	}
	region := setOf(l.Region)
	if len(l.Target) == 0 || region.count(l.Target) < len(l.Target) || len(region) < len(l.Region) {
		return Region{}, errors.New("the region must hold the target, and list no point twice")
	}
	lb, err := localboard.New(l.Layout)
	if err != nil || l.RegionGiven {
		return AsGiven(lb), err
	}
	return s.newBuilder(s.chainsAt(l.Target), extents[0], l.KillUnprovable).toRegion(lb, l.TargetGiven), nil
}
