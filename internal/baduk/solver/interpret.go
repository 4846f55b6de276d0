package solver

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/frame"
)

// solve answers a problem under the best of its interpretations.
//
// An inferred region may cut off something that matters. The next wider one answers
// instead, even if only with "unknown", where the result turns on the rim, where the
// attacker seems to win whoever starts, and where a bounded search there refutes the attacker.
func (b *budget) solve(p Problem, interpretations []frame.Interpretation) *Solution {
	interpretation, s := b.choose(p, interpretations)
	first := s.Arena
	diagram := len(p.Target) == 0
	var solution *Solution
	var guess *Guess // of a narrower region
	for i, framed := range interpretation.Wider {
		unknown := s.verdict(s.known).Result == Unknown
		check := i == 0 && !unknown && s.known.high < twoEyes // the attacker has won something
		cramped := unknown && s.atRim || check && s.settled && !framed.LifeOnly
		if !cramped && !check {
			break
		}
		wide := b.open(framed, p.start(framed.Arena), b.MemoryMB/2)
		if cramped {
			guess = s.guess(diagram)
		} else {
			solution = s.survives(wide)
		}
		if solution != nil {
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
	solution.Assumptions = p.assumptions(s.Arena, interpretation.RegionGiven)
	solution.Assumptions.Partial = s.LifeOnly
	solution.Nodes = b.spent
	return solution
}

const (
	// minorDivisor divides the memory for an interpretation other than the likeliest.
	minorDivisor = 4
	// ambiguityFactor multiplies the nodes of a side question when the interpretation is ambiguous.
	ambiguityFactor = 5
)

// choose studies the interpretations in turn, and returns the first in which the first move
// matters, since that is what makes a problem. Failing that, it returns the likeliest.
func (b *budget) choose(p Problem, interpretations []frame.Interpretation) (frame.Interpretation, *study) {
	likeliest := interpretations[0]
	first := b.open(likeliest.Frame, p.start(likeliest.Arena), b.MemoryMB).examine(unbounded)
	if len(interpretations) == 1 || !first.settled && !first.escapesAnyway() {
		return likeliest, first
	}
	others := slices.DeleteFunc(slices.Clone(interpretations[1:]), func(r frame.Interpretation) bool {
		partOfTarget := slices.Contains(likeliest.Layout.Target, r.Layout.Target[0])
		return partOfTarget && first.known.high == dead
	})
	for _, r := range others {
		nodes := ambiguityFactor * ambiguityFactor * first.sideNodes()
		s := b.open(r.Frame, p.start(r.Arena), b.MemoryMB/minorDivisor).examine(nodes)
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
	if level, exists := levelFor(us, s.known.low); !exists {
		s.settled = s.known.exact()
	} else if s.known.exact() {
		answer := s.prove(us, afterPass(s.root).At(level), ambiguityFactor*s.sideNodes())
		s.settled = answer.Solved && !answer.Wins
		s.urgent = answer.Solved && answer.Wins
	}
	return s
}

// escapesAnyway reports whether the target gets to an exit, or better, even if the attacker starts.
func (s *study) escapesAnyway() bool {
	p := s.root.At(fight.Survive)
	if p.Turn == fight.Defender {
		p = afterPass(p)
	}
	return s.atRim && s.fails(fight.Attacker, p, s.sideNodes())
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
	if refuted(move, s.sideNodes()) {
		return nil
	}
	solution := s.solution()
	if len(solution.Moves) > 0 && !solution.Waits {
		move = solution.Moves[0]
	}
	if refuted(move, ambiguityFactor*s.sideNodes()) {
		return nil
	}
	return solution
}
