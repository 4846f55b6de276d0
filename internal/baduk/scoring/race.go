package scoring

import (
	"context"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// race reads out whether a chain can be captured, in a fight with few empty points and any
// number of stones. The solver's 64 points do not hold a race or a seki between large groups.
//
// It is a depth-first search with iterative deepening. Nobody has a ko threat, as in the
// hypothetical play of the Japanese rules, and an attacker that can only repeat has failed.
type race struct {
	*markedBoard
	ctx      context.Context
	target   point
	attacker baduk.Color
	points   []point // where play goes on
	inside   [grid.Cells]bool
	nodes    int // left
	table    map[raceKey]tableEntry
}

// status is whether a chain can be captured.
type status uint8

const (
	unknown status = iota
	captured
	survives
)

// raceKey is a position in a race's transposition table.
type raceKey struct {
	stones uint64
	ko     point
	toMove baduk.Color
}

// tableEntry is the target's status in a position or, if unknown, how many attacking moves were searched.
type tableEntry struct {
	status status
	moves  int
}

const (
	// raceRoom is the most empty points in a race.
	raceRoom = 18
	// A chain survives if its attacker fails with spareMoves more than it has liberties.
	spareMoves = 12
	// A race gets raceNodes, and all the races of a position raceBudget.
	raceNodes, raceBudget = 30_000, 90_000
)

// read returns the target's status with a side to move.
func (r *race) read(toMove baduk.Color) status {
	for _, p := range r.points {
		r.inside[p] = true
	}
	r.table = map[raceKey]tableEntry{}
	for moves := 2; moves <= r.chainInfo(r.target).libertyCount+spareMoves; moves += 2 {
		if s := r.search(toMove, baduk.Pass, moves); s != unknown || r.nodes <= 0 {
			return s
		}
	}
	return survives
}

// search takes the point where a ko may not be retaken, and how many moves the attacker has left.
func (r *race) search(toMove baduk.Color, ko point, moves int) status {
	target := r.chainInfo(r.target)
	switch {
	case slices.ContainsFunc(target.liberties(), func(p point) bool { return !r.inside[p] }):
		return survives
	case target.libertyCount == 1 && toMove == r.attacker && target.libertyArray[0] != ko:
		return captured
	case target.libertyCount > moves, r.nodes <= 0:
		return unknown
	}
	key := raceKey{r.Key(), ko, toMove}
	if s, seen := r.table[key]; seen && (s.status != unknown || s.moves >= moves) {
		return s.status
	}
	r.nodes--
	if r.nodes%256 == 0 && r.ctx.Err() != nil {
		r.nodes = 0
	}
	r.table[key] = tableEntry{status: survives} // should the position come round again

	// The defender stops at the first move that is not known to fail.
	goal := survives
	result := captured
	left := moves
	if toMove == r.attacker {
		goal = captured
		result = survives
		left = moves - 1
	}
	options := r.orderedMoves(toMove, &target)
	for _, p := range options.all() {
		if p == ko && p != baduk.Pass {
			continue
		}
		if s, legal := r.after(p, toMove, left); legal && (s == goal || s == unknown) {
			result = s
		}
		if result == goal || result == unknown && toMove != r.attacker {
			break
		}
	}
	r.table[key] = tableEntry{result, moves}
	return result
}

// after returns the status that a move leads to.
func (r *race) after(p point, c baduk.Color, moves int) (s status, legal bool) {
	if p == baduk.Pass {
		return r.search(c.Other(), baduk.Pass, moves), true
	}
	defer r.undoTo(r.ply())
	played := r.play(p, c, trialStone)
	switch {
	case !played.legal:
		return unknown, false
	case r.At(r.target) == baduk.Empty:
		return captured, true
	case c != r.attacker && played.captured > largestNakade:
		return survives, true
	}
	return r.search(c.Other(), played.ko, moves), true
}

// orderedMoves lists the moves, the likeliest first. Only the defender may pass.
func (r *race) orderedMoves(c baduk.Color, target *chainInfo) (moves moveList) {
	var empty moveList
	for _, p := range r.points {
		if !r.occupied(p) {
			empty.add(p)
		}
	}
	var buffer [16]chainInfo
	enemies := r.weakChains(buffer[:0], empty.all(), c.Other(), 3)
	for _, chain := range enemies {
		if chain.libertyCount == 1 {
			moves.add(chain.liberties()...)
		}
	}

	if c == r.attacker {
		moves.add(target.liberties()...)
	} else if target.libertyCount > 1 {
		moves.add(baduk.Pass)
	}
	for _, chain := range enemies {
		moves.add(chain.liberties()...)
	}

	moves.add(empty.all()...)
	if c != r.attacker {
		moves.add(baduk.Pass)
	}
	return moves
}
