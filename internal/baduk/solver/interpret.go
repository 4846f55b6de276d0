package solver

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
)

// solve answers a problem under the best of its interpretations.
//
// An inferred region may cut off something that matters. The next wider one answers
// instead, even if only with "unknown", where the result turns on the boundary, where the
// attacker seems to win whoever starts, and where a bounded search there refutes the attacker.
func (b *budget) solve(p Problem, interpretations []region.Interpretation) *Solution {
	interpretation, s := b.choose(p, interpretations)
	first := s.Board
	diagram := len(p.Target) == 0
	var solution *Solution
	var guess *Guess // of a narrower region
	for i, reg := range interpretation.Wider {
		unknown := s.verdict(s.known).Result == Unknown
		check := i == 0 && !unknown && s.known.high < twoEyes // the attacker has won something
		tooSmall := unknown && s.boundaryDecides || check && s.settled && !reg.KillUnprovable
		if !tooSmall && !check {
			break
		}
		wide := b.newSolver(reg, p.start(reg.Board))
		if tooSmall {
			guess = s.guess(diagram)
		} else {
			solution = s.confirmIn(wide)
		}
		if solution != nil {
			break
		}
		s = wide.solveRoot(unbounded)
	}

	if solution == nil {
		solution = s.solution()
	}
	unknown := solution.Result == Unknown
	if unknown {
		solution.Guess = guess
		if s.boundaryDecides || guess == nil {
			solution.Guess = s.guess(diagram)
		}
	}

	switch {
	case unknown && s.boundaryDecides && !s.KillUnprovable:
		solution.Caveat = LeavesRegion
	case unknown && !s.boundaryDecides && s.Board != first:
		solution.Caveat = NeedsRoom
	case s.settled && diagram && !solution.Waits:
		solution.Caveat = OtherStones
	}
	solution.Assumptions = p.assumptions(s.Board, interpretation.RegionGiven)
	solution.Assumptions.Partial = s.KillUnprovable
	solution.Nodes = b.spent
	return solution
}

// ambiguityFactor multiplies the nodes of a follow-up search when the interpretation is ambiguous.
const ambiguityFactor = 5

// choose solves the interpretations in turn, and returns the first in which the first move
// matters, since that is what makes a problem. Failing that, it returns the likeliest.
// The others come in the order of their stakes, and before the likeliest if the network is sure that it is safe.
func (b *budget) choose(p Problem, interpretations []region.Interpretation) (region.Interpretation, *regionSolver) {
	likeliest := interpretations[0]
	first := b.newSolver(likeliest.Region, p.start(likeliest.Board))
	others := slices.Clone(interpretations[1:])
	if len(others) == 0 {
		return likeliest, first.solveRoot(unbounded)
	}
	slices.SortStableFunc(others, func(x, y region.Interpretation) int {
		return cmp.Compare(b.opinion.Stake(y.Layout.Target), b.opinion.Stake(x.Layout.Target))
	})
	if b.opinion.Fate(likeliest.Layout.Target).Second > safeOwnership {
		if r, s := b.firstUrgent(p, others, ambiguityFactor*minFollowUpNodes); s != nil {
			return r, s
		}
	}

	first.solveRoot(unbounded)
	if !first.settled && !first.escapesAnyway() {
		return likeliest, first
	}
	others = slices.DeleteFunc(others, func(r region.Interpretation) bool {
		partOfTarget := slices.Contains(likeliest.Layout.Target, r.Layout.Target[0])
		return partOfTarget && first.known.high == dead
	})
	if r, s := b.firstUrgent(p, others, ambiguityFactor*ambiguityFactor*first.followUpNodes()); s != nil {
		return r, s
	}
	return likeliest, first
}

// firstUrgent returns the first interpretation in which the first move is proved to matter, with at most
// so many nodes for each search. The solver is nil if there is none.
func (b *budget) firstUrgent(
	p Problem, interpretations []region.Interpretation, nodes uint64,
) (region.Interpretation, *regionSolver) {
	for _, r := range interpretations {
		s := b.newSolver(r.Region, p.start(r.Board)).solveRoot(nodes)
		if s.known.exact() && s.urgent {
			return r, s
		}
	}
	return region.Interpretation{}, nil
}

// solveRoot finds the status of the root, and whether the first move matters, with at most so
// many nodes for each search. It returns s.
func (s *regionSolver) solveRoot(nodes uint64) *regionSolver {
	s.findStatus(nodes)
	us := s.root.Turn
	if objective, exists := objectiveFor(us, s.known.low); !exists {
		s.settled = s.known.exact()
	} else if s.known.exact() {
		answer := s.prove(us, afterPass(s.root).At(objective), ambiguityFactor*s.followUpNodes())
		s.settled = answer.Solved && !answer.Wins
		s.urgent = answer.Solved && answer.Wins
	}
	return s
}

// escapesAnyway reports whether the target gets to an exit, or better, even if the attacker starts.
func (s *regionSolver) escapesAnyway() bool {
	p := s.root.At(localboard.Survive)
	if p.Turn == localboard.Defender {
		p = afterPass(p)
	}
	return s.boundaryDecides && s.loses(localboard.Attacker, p, s.followUpNodes())
}

// confirmIn returns the solution, unless a bounded search in a wider region contradicts
// what the attacker gets in it. A first check comes before the moves are sorted, since
// that may use up the budget.
func (s *regionSolver) confirmIn(wide *regionSolver) *Solution {
	from := wide.root.At(localboard.Objective(s.known.high))
	refuted := func(move baduk.Point, nodes uint64) bool {
		p := from
		if p.Turn == localboard.Attacker && !wide.WorstCase[localboard.Attacker].Play(&from, wide.Cell(move), &p) {
			return true
		}
		return wide.loses(localboard.Attacker, p, nodes)
	}
	move := s.Point(s.prove(localboard.Attacker, s.root.On(from.Terms), 0).Move)
	if refuted(move, s.followUpNodes()) {
		return nil
	}
	solution := s.solution()
	if len(solution.Moves) > 0 && !solution.Waits {
		move = solution.Moves[0]
	}
	if refuted(move, ambiguityFactor*s.followUpNodes()) {
		return nil
	}
	return solution
}
