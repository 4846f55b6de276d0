package solver

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
)

// answer finishes the solution of an interpretation whose root has been searched.
//
// An inferred region may cut off something that matters. Where the result turns on the boundary, the region
// grows where the proof met it. A wider one also answers instead, even if only with "unknown", where the
// attacker seems to win whoever starts, and where a bounded search there refutes the attacker.
func (b *budget) answer(p Problem, interpretation region.Interpretation, s *regionSolver) *Solution {
	first := s.Board
	diagram := len(p.Target) == 0
	var solution *Solution
	var guess *Guess // of a narrower region
	for solution == nil {
		unknown := s.verdict(s.known).Result == Unknown
		check := s.Board == first && !unknown && s.known.high < twoEyes // the attacker has won something
		if !check && (!unknown || !s.boundaryDecides) {
			break
		}
		reg, fits := s.Grown(s.wayOut)
		if check || !fits {
			reg, fits = interpretation.WiderThan(s.Region)
		}
		if !fits {
			break
		}
		wide := b.newSolver(reg, p.start(reg.Board))
		if !check || s.settled && !reg.KillUnprovable {
			guess = s.guess(diagram)
		} else {
			solution = s.confirmIn(wide)
		}
		if solution == nil {
			s = wide.solveRoot(unbounded)
		}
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
	return solution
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

// escapesAnyway reports whether the target gets to an exit, or better, even if the attacker starts. It must do
// so on the plain boundary too, since the attacker's worst one may give it an eye where the region ends.
func (s *regionSolver) escapesAnyway() bool {
	p := s.root.At(localboard.Survive)
	if p.Turn == localboard.Defender {
		p = afterPass(p)
	}
	nodes := s.followUpNodes()
	return s.boundaryDecides && s.loses(localboard.Attacker, p, nodes) &&
		s.newSolver(region.AsGiven(s.Board), s.root).loses(localboard.Attacker, p, nodes)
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
