package solver

import (
	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/frame"
)

// choose studies the readings in turn, and returns the first in which the first move
// matters, since that is what makes a problem. Failing that, it returns the likeliest.
func (b *budget) choose(p Problem, readings []frame.Reading) (frame.Reading, *study) {
	first := b.examine(p, readings[0].Arena, unbounded)
	if !first.settled {
		return readings[0], first
	}
	for i, reading := range readings {
		for _, arena := range []*fight.Arena{reading.Arena, reading.Wider} {
			if arena == nil || arena == first.arena || i > 0 && arena == reading.Wider {
				continue
			}
			if s := b.examine(p, arena, 10*first.side()); s.known.exact() && !s.settled {
				return reading, s
			}
		}
	}
	return readings[0], first
}

// examine grades a problem in one arena.
func (b *budget) examine(p Problem, a *fight.Arena, nodes uint64) *study {
	s := b.open(a, p.start(a))
	s.known = s.grade(s.root, nodes)
	s.effort = s.prover.Nodes()
	s.settled = s.known.exact() && s.secures(s.root.Turn, passed(s.root), s.known.low, s.side())
	return s
}
