package scoring

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// policyDefences is how many of the network's moves are tried as a defence before the reader's own.
const policyDefences = 3

// defence returns a move that saves living stones of c from capture, or Pass if none needs
// it. It takes the moves in the network's order.
func (f *finisher) defence(c baduk.Color, byPolicy []point) point {
	for {
		weak := f.weak(c, f.Points())
		if len(weak) == 0 {
			return baduk.Pass
		}
		for _, p := range byPolicy[:min(len(byPolicy), policyDefences)] {
			if f.saves(p, c, weak[0].first) {
				return p
			}
		}
		if p := f.bestDefence(c, weak); p != baduk.Pass {
			return p
		}
		f.undefendable[weak[0].first] = true
	}
}

// saves reports whether a safe move of c on p keeps a chain from capture.
func (f *finisher) saves(p point, c baduk.Color, stone point) bool {
	defer f.undoTo(f.ply())
	return f.playIfSafe(p, c) && f.attack(stone) == baduk.Pass
}

// weak returns the living chains of c, on or beside some points, that can be captured.
func (f *finisher) weak(c baduk.Color, points []point) []chainInfo {
	return slices.DeleteFunc(f.weakChains(nil, points, c, 2+quietMoves), func(chain chainInfo) bool {
		return !chain.affectsScore || f.undefendable[chain.first] || f.attack(chain.first) == baduk.Pass
	})
}

// pointCost outweighs the stones taken and the liberties gained by a defence.
const pointCost = 100

// bestDefence returns the move that saves the first of some chains, and most of the
// others, at the least cost; or Pass.
func (f *finisher) bestDefence(c baduk.Color, weak []chainInfo) point {
	var moves moveList
	moves.add(f.attack(weak[0].first))
	f.addDefences(&moves, weak[:1])
	stones := make([]point, len(weak))
	for i, chain := range weak {
		stones[i] = chain.first
	}

	best := baduk.Pass
	bestValue := 0
	for _, p := range moves.all() {
		if p == baduk.Pass || f.joinsDead(p, c) || f.distances.nearest(p) == c.Other() {
			continue
		}
		if value, saves := f.defenceValue(p, c, stones); saves && (best == baduk.Pass || value > bestValue) {
			best, bestValue = p, value
		}
	}
	return best
}

// defenceValue reports whether a move saves the first of some chains, and how good it is.
func (f *finisher) defenceValue(p point, c baduk.Color, stones []point) (value int, saves bool) {
	defer f.undoTo(f.ply())
	played := f.play(p, c, livingStone)
	if !played.legal || played.capturedLiving || f.attack(stones[0]) != baduk.Pass || f.attack(p) != baduk.Pass {
		return 0, false
	}

	// A neutral point costs nothing. Then comes the move that is likely to be the last.
	value = played.captured - pointCost*len(f.weak(c, stones[1:]))
	if f.neutral(p) {
		value += pointCost * 3 / 2
	}
	chain := f.chainInfo(stones[0])
	for _, liberty := range chain.liberties() {
		if !f.neutral(liberty) {
			value += 2
		}
	}
	return value, true
}

// joinsDead reports whether a stone of c on p would join one that is agreed to be dead.
func (f *finisher) joinsDead(p point, c baduk.Color) bool {
	return anyNeighbour(p, func(n point) bool { return f.At(n) == c && !f.living(n) })
}

// longestSemedori is the most stones that a side adds to win a race.
const longestSemedori = 8

// semedori returns a liberty of dead stones that c must fill, since they would win a race now
// that the neutral points are gone. The reader sees only short races, so the network is
// asked. The answer is Pass if there is no need, or if no number of such moves would do.
func (f *finisher) semedori(c baduk.Color, byPolicy []point) point {
	defer f.undoTo(f.ply())
	defer f.net.undoTo(len(f.moves))
	first := baduk.Pass
	for range longestSemedori + 1 {
		liberties, lost := f.lostRace(c)
		if !lost {
			return first
		}
		i := slices.IndexFunc(byPolicy, func(p point) bool { return slices.Contains(liberties, p) && f.safe(p, c) })
		if i < 0 {
			break
		}
		f.play(byPolicy[i], c, livingStone)
		f.net.play(baduk.Move{Color: c, Point: byPolicy[i]})
		first = cmp.Or(first, byPolicy[i])
	}
	return baduk.Pass
}

// lostRace reports whether the network expects dead stones to capture living ones of c if
// they begin, and lists the liberties of those dead stones.
func (f *finisher) lostRace(c baduk.Color) (liberties []point, lost bool) {
	f.net.evaluate(c.Other())
	doomed := func(p point) bool { return f.hasLiving(p, c) && f.net.ownership(p) > safeOwnership }
	for _, chain := range f.chains(c.Other()) {
		touchesDoomed := slices.ContainsFunc(chain, func(p point) bool { return anyNeighbour(p, doomed) })
		if touchesDoomed && !f.living(chain[0]) {
			liberties = append(liberties, f.allLiberties(chain)...)
		}
	}
	return liberties, liberties != nil
}
