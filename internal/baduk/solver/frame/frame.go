// Package frame reads a board as a player reads a diagram: which group is in
// question, which stones around it are safe, and how far the fight can spread. It
// turns an open position into the closed one that package fight plays.
//
// [Interpretations], in this file, chooses targets. region.go draws the region around one,
// rim.go says what may be believed of play at the region's edge, its rim, partial.go makes do
// where the region is too large, and survey.go finds the chains and the open space.
package frame

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
)

// Request is a board with whatever its user has said about it.
type Request struct {
	Board    baduk.Board
	Target   []baduk.Point // stones of one colour, each standing for its chain
	Defender baduk.Color   // the target's colour, if only that is known
	Region   []baduk.Point
}

// Interpretation is one way to take a request.
type Interpretation struct {
	Frame
	// RegionGiven says that the region is the request's. One that is too large to
	// search only guides the choice of target.
	RegionGiven bool
	// Wider has the same target in ever larger regions, as far as they fit.
	Wider []Frame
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
		targets = s.targets(r)
		if len(targets) == 0 {
			return nil, errors.New("no group is surrounded: mark the target")
		}
	}

	var interpretations []Interpretation
	for i, target := range targets {
		if interpretation, fits := s.interpret(target, r); fits {
			interpretations = append(interpretations, interpretation)
		} else if i == 0 {
			g, err := s.partial(target[0], len(r.Target) > 0)
			return []Interpretation{{Frame: g}}, err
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
		if a := s.arena(target, s.given(target, request.Region)); a != nil {
			return Interpretation{Frame: AsGiven(a), RegionGiven: true}, true
		}
	}
	named := len(request.Target) > 0
	r.Frame, fits = s.firstToFit(target, extents, named)
	if !fits {
		return r, false
	}
	last := r.Layout
	for _, extents := range widenings {
		g, fits := s.firstToFit(target, extents, named)
		if fits && len(g.Layout.Region) > len(last.Region) && slices.Equal(g.Layout.Target, last.Target) {
			r.Wider = append(r.Wider, g)
			last = g.Layout
		}
	}
	return r, true
}

// firstToFit draws a region by each extent in turn. If none fits it tries again with the
// contested chains left outside, where they can show life and nothing else.
func (s *survey) firstToFit(target []*chain, extents []extent, named bool) (g Frame, fits bool) {
	for _, lifeOnly := range []bool{false, true} {
		for _, extent := range extents {
			if !lifeOnly && extent.steps < killSteps {
				continue
			}
			rb := s.newBuilder(target, extent, lifeOnly)
			if a := s.arena(target, rb.infer()); a != nil {
				return rb.toFrame(a, named), true
			}
		}
	}
	return g, false
}

// arena returns nil if the region is too large even for the first chain of the target alone.
func (s *survey) arena(target []*chain, l fight.Layout) *fight.Arena {
	for _, chains := range [][]*chain{target, target[:1]} {
		l.Target = stonesOf(chains)
		if a, err := fight.NewArena(l); err == nil {
			return a
		}
	}
	return nil
}

// targets guesses what an unmarked board asks about. Each surrounded group is offered
// as a whole, of which any part may live, and then by its chief chains.
func (s *survey) targets(r Request) (targets [][]*chain) {
	region := setOf(r.Region)
	candidates := slices.DeleteFunc(slices.Clone(s.chains), func(c *chain) bool {
		attacks := r.Defender != baduk.Empty && c.color == r.Defender.Other()
		leavesRegion := len(region) > 0 && region.count(c.stones) < len(c.stones)
		return attacks || leavesRegion
	})
	slices.SortStableFunc(candidates, func(a, b *chain) int { return cmp.Compare(weight(b), weight(a)) })
	inner := s.innerColor(region)
	var groups [][]*chain
	for len(candidates) > 0 {
		group := candidates[:1:1]
		candidates = candidates[1:]
		for i := 0; i < len(group); i++ {
			near := s.distances(group[i].stones, 2)
			candidates = slices.DeleteFunc(candidates, func(c *chain) bool {
				isNear := func(p baduk.Point) bool { return near[p] == 1 || near[p] == 2 && c.exposure == 0 }
				joins := c.color == group[0].color && c.exposure <= 1 && slices.ContainsFunc(c.liberties, isNear)
				if joins {
					group = append(group, c)
				}
				return joins
			})
		}
		if group[0].exposure < freeExposure {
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
		if i > 0 && (len(stonesOf(group)) < 3 || group[0].exposure > 0) {
			continue
		}
		chief := slices.DeleteFunc(slices.Clone(group), func(c *chain) bool {
			return c != group[0] && (c.exposure > 0 || 3*len(c.stones) < len(group[0].stones))
		})
		targets = append(targets, chief)
		for _, c := range chief[:min(len(chief), 2)] {
			if len(chief) > 1 && (c == chief[0] || len(c.stones) > 1) {
				targets = append(targets, []*chain{c})
			}
		}
	}
	return targets
}

// weight says how likely a chain is to be the heart of a problem.
func weight(c *chain) int {
	if c.passAlive {
		return 1
	}
	return 12 * len(c.stones) / (1 + c.exposure*c.exposure)
}

// innerColor returns the side that the other surrounds: the one with fewer liberties
// in the open or, failing that, the one nearer to the edge.
func (s *survey) innerColor(region points) baduk.Color {
	var exposure, height, stones [3]int
	for _, c := range s.chains {
		if len(region) > 0 && region.count(c.stones) == 0 {
			continue
		}
		exposure[c.color] += c.exposure
		stones[c.color] += len(c.stones)
		for _, p := range c.stones {
			height[c.color] += s.line(p)
		}
	}
	const b, w = baduk.Black, baduk.White
	if cmp.Or(cmp.Compare(exposure[b], exposure[w]), cmp.Compare(height[b]*stones[w], height[w]*stones[b])) <= 0 {
		return b
	}
	return w
}

// Stored is a layout that was stored or sent, and so may be wrong, with how it came about.
type Stored struct {
	fight.Layout
	TargetGiven, RegionGiven, LifeOnly bool
}

// Restore returns the frame of a stored layout.
func Restore(l Stored) (Frame, error) {
	s := newSurvey(l.Board)
	if err := s.check(Request{Target: l.Target, Region: slices.Concat(l.Region, l.Exits)}); err != nil {
		return Frame{}, err
	}
	region := setOf(l.Region)
	if len(l.Target) == 0 || region.count(l.Target) < len(l.Target) || len(region) < len(l.Region) {
		return Frame{}, errors.New("the region must hold the target, and list no point twice")
	}
	a, err := fight.NewArena(l.Layout)
	if err != nil || l.RegionGiven {
		return AsGiven(a), err
	}
	return s.newBuilder(s.chainsAt(l.Target), extents[0], l.LifeOnly).toFrame(a, l.TargetGiven), nil
}
