package solver

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/region"
)

const (
	// ambiguityFactor multiplies the nodes of a follow-up search when the interpretation is ambiguous.
	ambiguityFactor = 5
	// trialNodes is for a search that may be of the wrong interpretation.
	trialNodes = ambiguityFactor * minFollowUpNodes

	// An interpretation comes before the likeliest if its stake is greaterStake times as much, plus minStake.
	// It may stand by for it with lesserStake times as much, and minStake, if its answer has standbyPrior.
	greaterStake, lesserStake, minStake = 2, 0.3, 2
	standbyPrior                        = 0.05
)

// solve answers a problem under the first of its interpretations in which the first move matters, since that
// is what makes a problem. Failing that, it answers the likeliest. The others come in the order of their stakes.
func (b *budget) solve(p Problem, interpretations []region.Interpretation) *Solution {
	likeliest := interpretations[0]
	first := b.newSolver(likeliest.Region, p.start(likeliest.Board))
	others := slices.Clone(interpretations[1:])
	if len(others) == 0 {
		return b.answer(p, likeliest, first.solveRoot(unbounded))
	}
	slices.SortStableFunc(others, func(x, y region.Interpretation) int {
		return cmp.Compare(b.stake(&y.Layout), b.stake(&x.Layout))
	})
	stake := max(b.stake(&likeliest.Layout), 0)
	withStake := func(least float32) []region.Interpretation {
		return slices.DeleteFunc(slices.Clone(others), func(r region.Interpretation) bool {
			return b.stake(&r.Layout) < least
		})
	}

	// Step 1. Those in which the network sees far more at stake.
	greater := withStake(greaterStake*stake + minStake)
	if r, s := b.firstUrgent(p, greater, trialNodes); s != nil {
		return b.answer(p, r, s)
	}

	// Step 2. The likeliest. If that is hard, an easy one stands by in case it stays unknown.
	var standby *Solution
	first.solveRoot(trialNodes)
	if !first.known.exact() && !first.boundaryDecides {
		standby = b.standby(p, withStake(max(lesserStake*stake, minStake))[len(greater):])
		first.solveRoot(unbounded)
	}

	// Step 3. The rest, if the first move makes no difference to the likeliest.
	if first.settled || first.escapesAnyway() || first.OmitsEyeSpace && first.boundaryDecides {
		others = slices.DeleteFunc(others, func(r region.Interpretation) bool {
			partOfTarget := slices.Contains(likeliest.Layout.Target, r.Layout.Target[0])
			return partOfTarget && first.known.high == dead
		})
		if r, s := b.firstUrgent(p, others, ambiguityFactor*ambiguityFactor*first.followUpNodes()); s != nil {
			return b.answer(p, r, s)
		}
	}
	if solution := b.answer(p, likeliest, first); solution.Result != Unknown || standby == nil {
		return solution
	}
	return standby
}

// standby returns the solution of the first interpretation that is soon solved, by a move that the network
// believes in. It is nil if there is none.
func (b *budget) standby(p Problem, interpretations []region.Interpretation) *Solution {
	defer func(nodes uint64) { b.Nodes = nodes }(b.Nodes)
	b.Nodes = min(b.Nodes, b.spent+2*trialNodes)
	r, s := b.firstUrgent(p, interpretations, minFollowUpNodes)
	if s == nil {
		return nil
	}
	solution := b.answer(p, r, s)
	if len(solution.Moves) == 0 || solution.Moves[0] == baduk.Pass {
		return nil
	}
	if b.opinion.Prior(p.mover(), solution.Moves[0]) < standbyPrior {
		return nil
	}
	solution.Caveat = LesserFight
	return solution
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
