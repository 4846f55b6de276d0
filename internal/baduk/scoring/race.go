package scoring

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// race reads out whether a chain can be captured, in a fight with few empty points and any
// number of stones. The solver's 64 points do not hold a race or a seki between large groups.
//
// It is a depth-first search with iterative deepening. Nobody has a ko threat, as in the
// hypothetical play of the Japanese rules, and an attacker that can only repeat has failed.
type race struct {
	*board
	ctx      context.Context
	target   point
	attacker baduk.Color
	points   []point // where play goes on
	inside   [cells]bool
	nodes    int // left
	known    map[uint64]finding
}

// fate is what becomes of a chain.
type fate uint8

const (
	unread fate = iota
	captured
	survives
)

// finding is the fate from a position, or with how many attacking moves it was not found.
type finding struct {
	fate  fate
	moves int
}

const (
	// raceRoom is the most empty points in a race.
	raceRoom = 18
	// A chain survives if its attacker fails with spareMoves more than it has liberties.
	spareMoves = 12
	// A race gets raceNodes, and all those of a position raceBudget.
	raceNodes, raceBudget = 30_000, 90_000
)

// read returns the target's fate with a side to move.
func (r *race) read(toMove baduk.Color) fate {
	for _, p := range r.points {
		r.inside[p] = true
	}
	r.known = map[uint64]finding{}
	for moves := 2; moves <= r.breath(r.target).count+spareMoves; moves += 2 {
		if f := r.search(toMove, baduk.Pass, 0, moves); f != unread || r.nodes <= 0 {
			return f
		}
	}
	return survives
}

// search takes the point where a ko may not be retaken, a hash of the stones, and how many
// moves the attacker has left.
func (r *race) search(toMove baduk.Color, ko point, stones uint64, moves int) fate {
	target := r.breath(r.target)
	switch {
	case slices.ContainsFunc(target.points(), func(p point) bool { return !r.inside[p] }):
		return survives
	case target.count == 1 && toMove == r.attacker && target.liberties[0] != ko:
		return captured
	case target.count > moves, r.nodes <= 0:
		return unread
	}
	key := stones ^ zobrist[ko][border] ^ zobrist[baduk.Pass][toMove]
	if f, seen := r.known[key]; seen && (f.fate != unread || f.moves >= moves) {
		return f.fate
	}
	r.nodes--
	if r.nodes%256 == 0 && r.ctx.Err() != nil {
		r.nodes = 0
	}
	r.known[key] = finding{fate: survives} // should the position come round again

	// The defender stops at the first move that is not known to fail.
	goal, result, left := survives, captured, moves
	if toMove == r.attacker {
		goal, result, left = captured, survives, moves-1
	}
	options := r.options(toMove, &target)
	for _, p := range options.all() {
		if p == ko && p != baduk.Pass {
			continue
		}
		if f, legal := r.after(p, toMove, stones, left); legal && (f == goal || f == unread) {
			result = f
		}
		if result == goal || result == unread && toMove != r.attacker {
			break
		}
	}
	r.known[key] = finding{result, moves}
	return result
}

// after returns the fate that a move leads to.
func (r *race) after(p point, c baduk.Color, stones uint64, moves int) (f fate, legal bool) {
	if p == baduk.Pass {
		return r.search(c.Other(), baduk.Pass, stones, moves), true
	}
	before := r.now()
	defer r.restore(before)
	o := r.play(p, cell{color: c})
	switch {
	case !o.legal:
		return unread, false
	case r.at(r.target) == baduk.Empty:
		return captured, true
	case c != r.attacker && o.taken > largestNakade:
		return survives, true
	}
	for _, change := range r.changes[before:] {
		stones ^= zobrist[change.at][change.was.color|r.at(change.at)]
	}
	return r.search(c.Other(), o.ko, stones, moves), true
}

// options lists the moves, the likeliest first. Only the defender may pass.
func (r *race) options(c baduk.Color, target *breath) (moves list) {
	var empty list
	for _, p := range r.points {
		if !r.occupied(p) {
			empty.add(p)
		}
	}
	var room [16]breath
	enemies := r.around(room[:0], empty.all(), c.Other(), 3)
	for _, chain := range enemies {
		if chain.count == 1 {
			moves.add(chain.points()...)
		}
	}
	if c == r.attacker {
		moves.add(target.points()...)
	} else if target.count > 1 {
		moves.add(baduk.Pass)
	}
	for _, chain := range enemies {
		moves.add(chain.points()...)
	}
	moves.add(empty.all()...)
	if c != r.attacker {
		moves.add(baduk.Pass)
	}
	return moves
}

// zobrist has a key for each colour on each point. That of the border marks a ko, and those of
// Pass the side to move.
var zobrist = func() (keys [cells][border + 1]uint64) {
	random := rand.NewPCG(1, 1)
	for p := range keys {
		for c := range keys[p] {
			keys[p][c] = random.Uint64()
		}
	}
	return keys
}()
