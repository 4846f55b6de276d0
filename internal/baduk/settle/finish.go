package settle

import (
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// finisher plays the moves that players leave out of a record: in turn they fill the
// neutral points and close the last gaps, and each defends as soon as a living stone
// could be captured. Nothing that is called alive is ever taken.
type finisher struct {
	reader
	// fillable, unless it is nil, has the only neutral points that may be filled.
	fillable []point
	reach    reach
	// given are the stones whose danger no single move cures. They are left as they are.
	given     [cells]bool
	moves     []baduk.Move
	prisoners [3]int // by captor
}

// finish plays until neither side has a move.
func (f *finisher) finish(toMove baduk.Color) {
	defended := f.defend(toMove, f.points)
	if f.defend(toMove.Other(), f.points); defended {
		toMove = toMove.Other()
	}
	for passes := 0; passes < 2; {
		if p := f.bestFill(toMove); p == baduk.Pass {
			passes, toMove = passes+1, toMove.Other()
		} else {
			passes, toMove = 0, f.fill(p, toMove)
		}
	}
	f.defend(toMove, f.points)
	f.defend(toMove.Other(), f.points)
}

// fill plays between the territories, with any answer that is forced, and returns who is to move.
func (f *finisher) fill(p point, c baduk.Color) baduk.Color {
	f.commit(p, c)
	f.defend(c, []point{p}) // after taking a ko
	if f.defend(c.Other(), f.vicinity(p)) {
		return c
	}
	return c.Other()
}

func (f *finisher) commit(p point, c baduk.Color) {
	f.prisoners[c] += f.play(p, cell{c, true}).taken
	f.moves = append(f.moves, baduk.Move{Color: c, Point: p})
}

// vicinity returns a stone's chain and the liberties of the enemy chains that it touches,
// which is where it may have made a weakness.
func (f *finisher) vicinity(stone point) []point {
	points := slices.Clone(f.chain(stone))
	for _, chain := range f.around(nil, []point{stone}, f.at(stone).Other(), plenty-1) {
		points = append(points, chain.points()...)
	}
	return points
}

// weak returns the living chains of c, on or beside some points, that can be captured.
func (f *finisher) weak(c baduk.Color, points []point) []breath {
	return slices.DeleteFunc(f.around(nil, points, c, 2+quietMoves), func(chain breath) bool {
		return !chain.matters() || f.given[chain.first] || f.attack(chain.first) == baduk.Pass
	})
}

// defend secures the stones of c near some points, and reports whether that took a move.
func (f *finisher) defend(c baduk.Color, points []point) (moved bool) {
	for {
		weak := f.weak(c, points)
		if len(weak) == 0 {
			return moved
		}
		if p := f.bestDefence(c, weak); p != baduk.Pass {
			f.commit(p, c)
			moved = true
		} else {
			f.given[weak[0].first] = true
		}
	}
}

// pointCost outweighs the stones taken and the liberties gained by a defence.
const pointCost = 100

// bestDefence returns the move that saves the first of some chains, and most of the
// others, at the least cost; or Pass.
func (f *finisher) bestDefence(c baduk.Color, weak []breath) point {
	var moves list
	moves.add(f.attack(weak[0].first))
	f.addDefences(&moves, weak[:1])
	stones := make([]point, len(weak))
	for i, chain := range weak {
		stones[i] = chain.first
	}
	f.reach.survey(f.board)
	best, bestWorth := baduk.Pass, 0
	for _, p := range moves.all() {
		if p == baduk.Pass || f.revives(p, c) || f.reach.nearest(p) == c.Other() {
			continue
		}
		before := f.now()
		if o := f.play(p, cell{c, true}); o.legal && !o.tookLiving && f.attack(stones[0]) == baduk.Pass && f.attack(p) == baduk.Pass {
			// A neutral point costs nothing. Then comes the move that is likely to be the last.
			worth := o.taken - pointCost*len(f.weak(c, stones[1:]))
			if f.reach.neutral(p) {
				worth += pointCost * 3 / 2
			}
			chain := f.breath(stones[0])
			for _, liberty := range chain.points() {
				if !f.reach.neutral(liberty) {
					worth += 2
				}
			}
			if best == baduk.Pass || worth > bestWorth {
				best, bestWorth = p, worth
			}
		}
		f.restore(before)
	}
	return best
}

// revives reports whether a stone of c on p would join one that is agreed to be dead.
func (f *finisher) revives(p point, c baduk.Color) bool {
	near := neighbours(p)
	return slices.ContainsFunc(near[:], func(n point) bool { return f.cells[n] == cell{color: c} })
}

// The worth of a neutral point, in points, if filling it makes the opponent defend, and
// if it spares the filler that.
const forcingWorth, preventingWorth = 2, 0.9

// bestFill returns the best safe point for c between the territories, or Pass.
func (f *finisher) bestFill(c baduk.Color) point {
	f.reach.survey(f.board)
	here := f.reach
	best, bestWorth := baduk.Pass, math.Inf(-1)
	for _, p := range f.points {
		if f.at(p) != baduk.Empty || !f.mayFill(p) || !here.frontier(p, c) && !f.corners(p, c, &here) {
			continue
		}
		before := f.now()
		o, safe := f.try(p, c)
		if !safe {
			continue
		}
		worth := float64(o.taken)
		near := neighbours(p)
		if o.taken > 0 || !here.neutral(p) || slices.ContainsFunc(near[:], func(n point) bool { return f.vacant(n) && !here.neutral(n) }) {
			f.reach.survey(f.board)
			worth += sign(c) * (f.reach.lead - here.lead)
		}
		if f.forces(p) {
			worth += forcingWorth
		}
		f.restore(before)
		if _, safe := f.try(p, c.Other()); safe && here.neutral(p) && f.forces(p) {
			worth += preventingWorth
		}
		f.restore(before)
		if worth > bestWorth {
			best, bestWorth = p, worth
		}
	}
	return best
}

func (f *finisher) mayFill(p point) bool { return f.fillable == nil || slices.Contains(f.fillable, p) }

// corners reports whether p is a liberty of a dead enemy stone that could still get out.
func (f *finisher) corners(p point, c baduk.Color, r *reach) bool {
	return f.revives(p, c.Other()) && r.steps[c][p] < far && r.steps[c.Other()][p] == 1
}

// try plays a stone if that puts none of its side's in danger. A ko may be taken.
func (f *finisher) try(p point, c baduk.Color) (o outcome, safe bool) {
	if f.revives(p, c) {
		return o, false
	}
	before := f.now()
	o = f.play(p, cell{c, true})
	if safe = o.legal && !o.tookLiving && (o.ko != baduk.Pass || o.own.count > 1 && f.attack(p) == baduk.Pass); !safe {
		f.restore(before)
	}
	return o, safe
}

// forces reports whether the stone on p makes the opponent defend inside its own territory.
func (f *finisher) forces(p point) bool {
	c := f.at(p).Other()
	weak := f.weak(c, []point{p})
	if len(weak) == 0 {
		return false
	}
	answer := f.bestDefence(c, weak)
	return answer != baduk.Pass && !f.reach.neutral(answer)
}

func sign(c baduk.Color) float64 { return [...]float64{baduk.Black: 1, baduk.White: -1}[c] }
