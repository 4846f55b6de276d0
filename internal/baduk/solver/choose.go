package solver

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/frame"
)

// solve answers a problem under the best of its readings.
//
// An inferred region may cut off something that matters, so its answer is put to a
// wider one. If that refutes it, the wider one answers, even if only with "unknown".
// It also answers where there is a sign that the region is too small: the first move
// seems not to matter, or the target may get by only through an exit. If the sign is
// still there, a third region is tried.
func (b *budget) solve(p Problem, readings []frame.Reading) *Solution {
	reading, s := b.choose(p, readings)
	if reading.Partial {
		s.keepOnlyLife()
	}
	var solution *Solution
	for i, arena := range reading.Wider {
		if s.verdict(s.known).Result == Unknown {
			break
		}
		cramped := s.settled || s.mayNeedExit()
		if i > 0 && !cramped {
			break
		}
		wide := b.open(arena, p.start(arena), b.MemoryMB/minorShare)
		if i > 0 || !cramped {
			if solution == nil {
				solution = s.solution()
			}
			if !wide.refutes(s, solution.Moves) {
				break
			}
		} else {
			wide.doubted = s
		}
		s, solution = wide.examine(unbounded), nil
	}
	if solution == nil {
		solution = s.solution()
	}
	solution.Assumptions = p.assumptions(s.arena, reading.RegionGiven)
	solution.Assumptions.Partial = reading.Partial
	solution.Nodes = b.spent
	return solution
}

const (
	// minorShare divides the memory of every study but the first.
	minorShare = 4
	// doubt multiplies the nodes of a side question when the reading is in doubt.
	doubt = 5
)

// choose studies the readings in turn, and returns the first in which the first move
// matters, since that is what makes a problem. Failing that, it returns the likeliest.
func (b *budget) choose(p Problem, readings []frame.Reading) (frame.Reading, *study) {
	likeliest := readings[0]
	first := b.open(likeliest.Arena, p.start(likeliest.Arena), b.MemoryMB).examine(unbounded)
	if !first.settled {
		return likeliest, first
	}
	others := slices.DeleteFunc(slices.Clone(readings[1:]), func(r frame.Reading) bool {
		return first.known.high == dead && slices.Contains(likeliest.Layout.Target, r.Layout.Target[0]) // a part of the dead
	})
	for _, r := range others {
		s := b.open(r.Arena, p.start(r.Arena), b.MemoryMB/minorShare).examine(doubt * first.side())
		if s.known.exact() && s.urgent {
			return r, s
		}
	}
	return likeliest, first
}

// examine grades the root, with at most so many nodes for each level, and returns s.
func (s *study) examine(nodes uint64) *study {
	s.known = s.grade(s.root, nodes)
	s.effort = s.prover.Nodes()
	if level, exists := stake(s.root.Turn, s.known.low); !exists {
		s.settled = s.known.exact()
	} else if s.known.exact() {
		answer := s.prove(passed(s.root), level, doubt*s.side())
		s.settled, s.urgent = answer.Settled && !answer.Wins, answer.Settled && answer.Wins
	}
	return s
}

// mayNeedExit reports whether the defender is not proved to do as well with the exits shut.
func (s *study) mayNeedExit() bool {
	level, exists := stake(fight.Defender, s.known.low)
	l := s.arena.Layout
	if !exists || len(l.Exits) == 0 {
		return false
	}
	l.Exits = nil
	shut, _ := fight.NewArena(l) // it has the same cells, so it fits
	return !s.open(shut, s.root, s.MemoryMB/minorShare).wins(fight.Defender, s.root, level, doubt*s.side())
}

// keepOnlyLife forgets what a partial region cannot show.
func (s *study) keepOnlyLife() {
	s.partial, s.settled = true, s.settled && s.known.low == twoEyes
	if s.known.high = twoEyes; s.known.low < seki {
		s.known.low = dead
	}
}

// refutes reports whether a bounded search in this study's arena contradicts what a
// narrower one found: that its first move gets the result, and that none does better.
func (s *study) refutes(narrow *study, moves []baduk.Point) bool {
	us, g := s.root.Turn, narrow.assured()
	if level, exists := stake(us, g); exists && !narrow.waits {
		var next fight.Position
		from := s.root.At(level)
		if s.arena.Play(&from, s.arena.Cell(moves[0]), &next) {
			if answer := s.proveAsIs(next, doubt*narrow.side()); answer.Settled && answer.Wins {
				return true
			}
		}
	}
	level, exists := stake(us.Other(), g)
	return exists && narrow.known.exact() && s.wins(us, s.root, level, doubt*narrow.side())
}
