package solver

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/frame"
)

// solve answers a problem under the best of its readings.
//
// An inferred region may cut off something that matters. The next wider one answers
// instead, even if only with "unknown", where the result turns on the rim, where the
// attacker seems to win whoever starts, and where a bounded search there refutes the attacker.
func (b *budget) solve(p Problem, readings []frame.Reading) *Solution {
	reading, s := b.choose(p, readings)
	first, diagram := s.Arena, len(p.Target) == 0
	var solution *Solution
	var guess *Guess // of a narrower region
	for i, ground := range reading.Wider {
		unknown := s.verdict(s.known).Result == Unknown
		check := i == 0 && !unknown && s.known.high < twoEyes // the attacker has won something
		cramped := unknown && s.atRim || check && s.settled && !ground.LifeOnly
		if !cramped && !check {
			break
		}
		wide := b.open(ground, p.start(ground.Arena), b.MemoryMB/2)
		if cramped {
			guess = s.guess(diagram)
		} else if solution = s.survives(wide); solution != nil {
			break
		}
		s = wide.examine(unbounded)
	}
	if solution == nil {
		solution = s.solution()
	}
	unknown := solution.Result == Unknown
	if unknown {
		solution.Guess = guess
		if s.atRim || guess == nil {
			solution.Guess = s.guess(diagram)
		}
	}
	switch {
	case unknown && s.atRim && !s.LifeOnly:
		solution.Doubt = LeavesRegion
	case unknown && !s.atRim && s.Arena != first:
		solution.Doubt = NeedsRoom
	case s.settled && diagram && !solution.Waits:
		solution.Doubt = OtherStones
	}
	solution.Assumptions = p.assumptions(s.Arena, reading.RegionGiven)
	solution.Assumptions.Partial = s.LifeOnly
	solution.Nodes = b.spent
	return solution
}

const (
	// minorShare divides the memory for a reading other than the likeliest.
	minorShare = 4
	// inDoubt multiplies the nodes of a side question when the reading is in doubt.
	inDoubt = 5
)

// choose studies the readings in turn, and returns the first in which the first move
// matters, since that is what makes a problem. Failing that, it returns the likeliest.
func (b *budget) choose(p Problem, readings []frame.Reading) (frame.Reading, *study) {
	likeliest := readings[0]
	first := b.open(likeliest.Ground, p.start(likeliest.Arena), b.MemoryMB).examine(unbounded)
	if len(readings) == 1 || !first.settled && !first.walksOut() {
		return likeliest, first
	}
	others := slices.DeleteFunc(slices.Clone(readings[1:]), func(r frame.Reading) bool {
		return first.known.high == dead && slices.Contains(likeliest.Layout.Target, r.Layout.Target[0]) // a part of the dead
	})
	for _, r := range others {
		s := b.open(r.Ground, p.start(r.Arena), b.MemoryMB/minorShare).examine(inDoubt * inDoubt * first.side())
		if s.known.exact() && s.urgent {
			return r, s
		}
	}
	return likeliest, first
}

// examine grades the root, with at most so many nodes for each search, and returns s.
func (s *study) examine(nodes uint64) *study {
	s.grade(nodes)
	us := s.root.Turn
	if level, exists := stake(us, s.known.low); !exists {
		s.settled = s.known.exact()
	} else if s.known.exact() {
		answer := s.prove(us, passed(s.root).At(level), inDoubt*s.side())
		s.settled, s.urgent = answer.Settled && !answer.Wins, answer.Settled && answer.Wins
	}
	return s
}

// walksOut reports whether the target gets to an exit, or better, even if the attacker starts.
func (s *study) walksOut() bool {
	p := s.root.At(fight.Survive)
	if p.Turn == fight.Defender {
		p = passed(p)
	}
	return s.atRim && s.fails(fight.Attacker, p, s.side())
}

// survives returns the solution, unless a bounded search in a wider region contradicts
// what the attacker gets in it. A first look comes before the moves are sorted, since
// that may use up the budget.
func (s *study) survives(wide *study) *Solution {
	from := wide.root.At(fight.Level(s.known.high))
	refuted := func(move baduk.Point, nodes uint64) bool {
		p := from
		if p.Turn == fight.Attacker && !wide.Strict[fight.Attacker].Play(&from, wide.Cell(move), &p) {
			return true
		}
		return wide.fails(fight.Attacker, p, nodes)
	}
	move := s.Point(s.prove(fight.Attacker, s.root.At(from.Level), 0).Move)
	if refuted(move, s.side()) {
		return nil
	}
	solution := s.solution()
	if len(solution.Moves) > 0 && !solution.Waits {
		move = solution.Moves[0]
	}
	if refuted(move, inDoubt*s.side()) {
		return nil
	}
	return solution
}
