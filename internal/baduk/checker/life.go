package checker

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// isAlive reports whether a stone of the target could not be captured even if the defender always passed.
// It is the test of Benson, "Life in the game of Go" (1976), in which safe chains are alive in any case.
func (r *rules) isAlive(p *position) bool {
	chains, regions := r.chainsAndRegions(p)
	for {
		var living pointSet
		before := len(chains) + len(regions)
		chains = slices.DeleteFunc(chains, func(chain []baduk.Point) bool {
			isSafe := func(stone baduk.Point) bool { return r.isSafe[r.defender][stone] }
			return !slices.ContainsFunc(chain, isSafe) && r.countVital(p, chain, regions) < 2
		})
		for _, stone := range slices.Concat(chains...) {
			living[stone] = true
		}
		isWeak := func(n baduk.Point) bool { return p.board.At(n) == r.defender && !living[n] }
		regions = slices.DeleteFunc(regions, func(region []baduk.Point) bool {
			return slices.ContainsFunc(region, func(q baduk.Point) bool {
				return slices.ContainsFunc(r.neighbours[q], isWeak)
			})
		})
		if len(chains)+len(regions) == before {
			return slices.ContainsFunc(r.Points, func(q baduk.Point) bool { return living[q] && p.target[q] })
		}
	}
}

// chainsAndRegions returns the defender's chains, and the regions that they are known to enclose.
func (r *rules) chainsAndRegions(p *position) (chains, regions [][]baduk.Point) {
	var seen pointSet
	for _, start := range slices.Concat(r.Points, r.safe[r.defender]) {
		if seen[start] || !p.known[start] {
			continue
		}
		isChain := p.board.At(start) == r.defender
		enclosed := true
		area := []baduk.Point{start}
		seen[start] = true
		for i := 0; i < len(area); i++ {
			enclosed = enclosed && !r.isSafe[r.defender.Other()][area[i]]
			for _, n := range r.neighbours[area[i]] {
				if !p.known[n] {
					enclosed = false
				} else if !seen[n] && (p.board.At(n) == r.defender) == isChain {
					seen[n] = true
					area = append(area, n)
				}
			}
		}
		if isChain {
			chains = append(chains, area)
		} else if enclosed {
			regions = append(regions, area)
		}
	}
	return chains, regions
}

// countVital counts the regions that have empty points, all of them liberties of a chain.
func (r *rules) countVital(p *position, chain []baduk.Point, regions [][]baduk.Point) (vital int) {
	inChain := func(n baduk.Point) bool { return slices.Contains(chain, n) }
	for _, region := range regions {
		empty, liberties := 0, 0
		for _, q := range region {
			if p.board.At(q) != baduk.Empty {
				continue
			}
			empty++
			if slices.ContainsFunc(r.neighbours[q], inChain) {
				liberties++
			}
		}
		if empty > 0 && liberties == empty {
			vital++
		}
	}
	return vital
}
