package region

import (
	"errors"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// Question is a target with its aim. Each stone stands for its chain.
type Question struct {
	Target []baduk.Point // stones of one colour
	Aim    localboard.Aim
	Other  []baduk.Point // as in [localboard.Layout]; inferred if there are none
}

// fight is a Question on a surveyed board.
type fight struct {
	target, other []*chain
	aim           localboard.Aim
	needed        []baduk.Point // points that a proof has shown the region to need
}

func (s *survey) fightOf(q Question) fight {
	return fight{target: s.chainsAt(q.Target), other: s.chainsAt(q.Other), aim: q.Aim}
}

func (f fight) is(g fight) bool {
	return f.aim == g.aim && slices.Equal(f.target, g.target) && slices.Equal(f.other, g.other)
}

// fights returns what a request may be about, the likeliest first.
func (s *survey) fights(r Request) (fights []fight, err error) {
	offer := func(f fight) {
		if f.aim == localboard.Race && f.other == nil {
			f.other = s.rival(f.target)
		}
		if !slices.ContainsFunc(fights, f.is) && (f.aim != localboard.Race || f.other != nil) {
			fights = append(fights, f)
		}
	}
	if len(r.Target) > 0 {
		offer(s.fightOf(r.Question))
		if fights == nil {
			return nil, errors.New("no stones of the other side touch the target, so there is no race")
		}
		return fights, nil
	}

	// The guess from the stones alone is made for life, so for other aims the suggestions come first.
	region := setOf(r.Region)
	suggest := func() {
		for _, q := range r.Suggested {
			f := s.fightOf(q)
			isNakade := f.aim == localboard.Race && f.other != nil &&
				(s.encloses(f.target[0], f.other[0]) || s.encloses(f.other[0], f.target[0]))
			if mayBeTarget(f.target[0], r, region) && !isNakade {
				offer(f)
			}
		}
	}
	if r.Aim != localboard.Life {
		suggest()
	}
	for _, target := range s.targets(r) {
		offer(fight{target: target, aim: r.Aim})
	}
	if fights == nil {
		return nil, errors.New("no group is surrounded: mark the target")
	}
	suggest()
	return fights, nil
}

// encloses reports whether a chain is the only one that touches another, which so lies in its eye space.
func (s *survey) encloses(outer, inner *chain) bool {
	return slices.Equal(s.chainsAt(s.border(inner.stones)), []*chain{outer})
}

// rival returns the enemy chain beside a target that is likeliest to be in a race with it, or nil.
func (s *survey) rival(target []*chain) []*chain {
	enemies := slices.DeleteFunc(s.chainsAt(s.border(stonesOf(target))), func(c *chain) bool { return c.passAlive })
	if len(enemies) == 0 {
		return nil
	}
	return []*chain{slices.MaxFunc(enemies, func(a, b *chain) int { return weight(a) - weight(b) })}
}

// localBoard lays out a fight. It returns nil if the region is too large even for the first chain of the target alone.
func (s *survey) localBoard(f fight, l localboard.Layout) *localboard.Board {
	l.Aim = f.aim
	l.Other = stonesOf(f.other)
	if f.aim == localboard.Connection {
		l.Region = slices.DeleteFunc(l.Region, func(p baduk.Point) bool { return slices.Contains(l.Other, p) })
		if f.other == nil {
			isEnemy := func(c *chain) bool { return c.color != f.target[0].color }
			l.Other = stonesOf(slices.DeleteFunc(s.chainsAt(s.border(l.Region)), isEnemy))
		}
	}
	for _, chains := range [][]*chain{f.target, f.target[:1]} {
		l.Target = stonesOf(chains)
		if lb, err := localboard.New(l); err == nil {
			return lb
		}
	}
	return nil
}
