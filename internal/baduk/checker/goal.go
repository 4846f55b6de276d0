package checker

import (
	"errors"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// checkOther checks that a claim's other stones fit its goal.
func (r *rules) checkOther(start *position) error {
	color := r.defender.Other()
	if r.Goal == Connect || r.Goal == Cut {
		color = r.defender
	}
	misplaced := slices.ContainsFunc(r.Other, func(p baduk.Point) bool { return start.board.At(p) != color })
	needed := r.Goal == Race || r.Goal == Connect || r.Goal == Cut
	switch {
	case misplaced, needed && len(r.Other) == 0, r.Goal == Live && len(r.Other) > 0:
		return errors.New("the other stones do not fit the goal")
	case r.Liberties != 0 && r.Goal != Live && r.Goal != Survive:
		return errors.New("liberties do not fit the goal")
	}
	return nil
}

// isReached reports whether the winner has reached the goal in a position that still has the target.
func (r *rules) isReached(p *position) bool {
	isDefenders := func(q baduk.Point) bool { return p.board.At(q) == r.defender }
	switch r.Goal {
	case Capture:
		return false
	case Cut:
		return !r.mayReachOther(p, r.outsideWall(p))
	case Connect:
		return slices.ContainsFunc(r.reach(p, isDefenders), func(q baduk.Point) bool {
			return slices.Contains(r.Other, q)
		})
	}
	isGone := func(q baduk.Point) bool { return p.known[q] && p.board.At(q) != r.defender.Other() }
	liberties := r.mostLiberties(p)
	if slices.ContainsFunc(r.Other, isGone) && liberties > 1 {
		return true
	}
	return r.Goal != Race && (r.Liberties > 0 && liberties >= r.Liberties || r.isAlive(p))
}

// mayBeLost reports whether the attacker may already have lost a race, or failed to cut.
func (r *rules) mayBeLost(p *position) bool {
	if r.Goal == Cut {
		return r.mayReachOther(p, func(q baduk.Point) bool { return p.board.At(q) == r.defender })
	}
	if !slices.ContainsFunc(r.Other, func(q baduk.Point) bool { return p.board.At(q) != r.defender.Other() }) {
		return false
	}
	// An unknown point beside the target may be a stone of its own, with any number of liberties.
	chains := r.reach(p, func(q baduk.Point) bool { return !p.known[q] || p.board.At(q) == r.defender })
	return slices.ContainsFunc(chains, func(q baduk.Point) bool { return !p.known[q] }) || r.mostLiberties(p) > 1
}

// outsideWall returns the test for a point that has no stone of a safe chain of the attacker's.
func (r *rules) outsideWall(p *position) func(baduk.Point) bool {
	attacker := r.defender.Other()
	var wall pointSet
	for _, q := range r.safe[attacker] {
		if p.board.At(q) == attacker && !wall[q] {
			for _, stone := range p.board.Chain(q) {
				wall[stone] = true
			}
		}
	}
	return func(q baduk.Point) bool { return !wall[q] }
}

// mayReachOther reports whether the target gets to another stone or to an unknown point, through
// points that pass a test.
func (r *rules) mayReachOther(p *position, passes func(baduk.Point) bool) bool {
	reached := r.reach(p, func(q baduk.Point) bool { return !p.known[q] || passes(q) })
	return slices.ContainsFunc(reached, func(q baduk.Point) bool { return !p.known[q] || slices.Contains(r.Other, q) })
}

// reach returns the target, with all that is joined to it through known points that pass a test.
func (r *rules) reach(p *position, passes func(baduk.Point) bool) []baduk.Point {
	seen := p.target
	reached := slices.DeleteFunc(slices.Clone(r.Points), func(q baduk.Point) bool { return !seen[q] })
	for i := 0; i < len(reached); i++ {
		for _, n := range r.neighbours[reached[i]] {
			if p.known[reached[i]] && !seen[n] && passes(n) {
				seen[n] = true
				reached = append(reached, n)
			}
		}
	}
	return reached
}

// mostLiberties returns the most that a chain of the target is known to have.
func (r *rules) mostLiberties(p *position) (most int) {
	for _, q := range r.Points {
		if !p.target[q] {
			continue
		}
		liberties := map[baduk.Point]bool{}
		for _, stone := range p.board.Chain(q) {
			for _, n := range r.neighbours[stone] {
				if p.board.At(n) == baduk.Empty && p.known[n] {
					liberties[n] = true
				}
			}
		}
		most = max(most, len(liberties))
	}
	return most
}
