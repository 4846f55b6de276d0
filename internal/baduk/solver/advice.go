package solver

import (
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/dfpn"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/stakes"
)

const (
	// maxSuggestions is how many targets the network may add.
	maxSuggestions = 3
	// safeOwnership is the ownership, with the opponent to start, of a target that is surely not at stake.
	safeOwnership = 0.9
	// leastPrior is the least of the network's priors that is believed, and that of a pass.
	leastPrior = 1e-5
)

// suggestions returns a stone of each chain that is most at stake.
func suggestions(opinion *stakes.Opinion) (stones []baduk.Point) {
	if opinion == nil {
		return nil
	}
	chains := opinion.Chains()
	for _, chain := range chains[:min(len(chains), maxSuggestions)] {
		stones = append(stones, chain[0])
	}
	return stones
}

// doubtsSafeStones reports whether a side that has won something is likely to lose one of its safe chains.
func (b *budget) doubtsSafeStones(p Problem, s *Solution) bool {
	as := s.Assumptions
	needed := slices.DeleteFunc(slices.Clone(as.Safe), func(stone baduk.Point) bool {
		if p.Board.At(stone) == as.Defender {
			return s.Result == Dead
		}
		return s.Result == Alive || s.Result == Seki
	})
	if s.Result == Unknown || len(needed) == 0 {
		return false
	}
	opinion := b.opinion
	if opinion == nil {
		opinion = stakes.Ask(p.Board)
	}
	return slices.ContainsFunc(needed, func(stone baduk.Point) bool {
		fate := opinion.Fate([]baduk.Point{stone})
		return fate.First+fate.Second < 0
	})
}

// advise has the network's policy order the root's moves, together with the guide.
func (s *regionSolver) advise() {
	advice := &dfpn.Advice{Position: s.root}
	advice.Logits[localboard.Pass] = float32(math.Log(leastPrior))
	for _, p := range s.Layout.Region {
		prior := s.opinion.Prior(s.Colors[s.root.Turn], p)
		advice.Logits[s.Cell(p)] = float32(math.Log(float64(prior) + leastPrior))
	}
	for _, prover := range s.provers {
		prover.Advise(advice)
	}
}
