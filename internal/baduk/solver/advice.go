package solver

import (
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver/dfpn"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
	"github.com/kishi/kishi/internal/baduk/solver/stakes"
)

const (
	// maxSuggestions is how many targets the network may add.
	maxSuggestions = 3
	// maxCuttingLiberties is the most that stones have whose capture is a question of its own.
	maxCuttingLiberties = 4
	// leastPrior is the least of the network's priors that is believed, and that of a pass.
	leastPrior = 1e-5
)

// suggestions returns the questions that the network sees in a problem, about the chains that are most at stake.
// If no goal is given, two such that touch are in a race, and one that is short of liberties may be cutting stones.
func (p Problem) suggestions(opinion *stakes.Opinion, aim localboard.Aim) (questions []region.Question) {
	chains := opinion.Chains()
	for _, chain := range chains[:min(len(chains), maxSuggestions)] {
		own := p.Board.At(chain[0]) == p.mover()
		around := grid.Border(&p.Board, chain, grid.Orthogonal)
		touches := func(stone baduk.Point) bool { return slices.Contains(around, stone) }
		rival := slices.IndexFunc(chains, func(other []baduk.Point) bool {
			return len(other) > 1 && slices.ContainsFunc(other, touches)
		})
		switch {
		case rival >= 0 && len(chain) > 1 && (p.Goal == "" || p.Goal == Race):
			race := region.Question{Target: chain, Aim: localboard.Race, Other: chains[rival]}
			if !own {
				race.Target, race.Other = race.Other, race.Target
			}
			questions = append(questions, race)
		case !own && p.Goal == "" && len(grid.Liberties(&p.Board, chain[0])) <= maxCuttingLiberties:
			questions = append(questions, region.Question{Target: chain, Aim: localboard.Flight})
		}
		questions = append(questions, region.Question{Target: chain, Aim: aim})
	}
	return questions
}

// stake returns what the network sees at stake in a layout.
func (b *budget) stake(l *localboard.Layout) float32 {
	if l.Aim == localboard.Race {
		return b.opinion.Stake(l.Target) + b.opinion.Stake(l.Other)
	}
	return b.opinion.Stake(l.Target)
}

// doubtsSafeStones reports whether a side is likely to lose one of the safe chains on which its proof rests.
func (b *budget) doubtsSafeStones(p Problem, s *Solution) bool {
	if s.Basis == nil || len(s.Basis.Safe) == 0 {
		return false
	}
	opinion := b.opinion
	if opinion == nil {
		opinion = stakes.Ask(p.Board)
	}
	return slices.ContainsFunc(s.Basis.Safe, func(stone baduk.Point) bool {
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
