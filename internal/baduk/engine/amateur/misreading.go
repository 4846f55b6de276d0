package amateur

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

const (
	// overlookedPolicy is the most that a move in a blind spot keeps of the policy.
	overlookedPolicy = 0.001
	// ladderPolicy is what the next move of a misread ladder gets.
	ladderPolicy = 0.5
	// A ladder of fewer stones than longLadder may be played for the sake of a sacrifice or a forcing move.
	longLadder = 3
)

// misread returns a move's share of the policy, as the player sees it.
func (p *player) misread(m move, policy float64) float64 {
	inLadder := p.continuesLadder(m)
	switch {
	case inLadder && p.chance(uint64(p.moveNumber)) < p.LadderMisreads:
		return max(policy, ladderPolicy)
	case inLadder && p.losesLadder(m):
		// The masters' policy would go on, since a master who has come so far has a reason.
		return min(policy, overlookedPolicy)
	case policy > overlookedPolicy && p.isEasilyMissed(m) && p.chance(p.shapeKey(m.point)) < p.BlindSpots:
		return overlookedPolicy
	}
	return policy
}

// isEasilyMissed reports whether a move is quiet, and away from the last move or else on the
// edge, where the vital points of life and death are.
func (p *player) isEasilyMissed(m move) bool {
	if m.captured > 0 || m.saved > 0 {
		return false
	}
	touchesLast := p.last != baduk.Pass && Distance(m.point, p.last) <= math.Sqrt2
	return !touchesLast || m.line == 1 && !m.contact
}

// shapeKey identifies a point with the eight around it. A blind spot is drawn by this key, and so lasts
// until a stone is played beside it: a player who misses a vital point goes on missing it.
func (p *player) shapeKey(point baduk.Point) uint64 {
	key := uint64(point)
	for _, around := range [...][4]baduk.Point{grid.Neighbours(point), grid.Diagonals(point)} {
		for _, n := range around {
			key = key<<2 | uint64(p.board.At(n))
		}
	}
	return key
}

// chance returns a number from 0 to 1 that the player's seed and a key decide.
func (p *player) chance(key uint64) float64 {
	return rand.New(rand.NewPCG(p.seed, key<<2|uint64(p.side))).Float64()
}

// continuesLadder reports whether a move runs from the last move's atari to two liberties, or
// chases stones that have just run so.
func (p *player) continuesLadder(m move) bool {
	if m.line == 1 || p.last == baduk.Pass || m.captured > 0 {
		return false
	}
	if m.saved > 0 {
		return m.liberties == 2 && p.chainTouches(m.point, p.side, p.last)
	}
	return m.atari && p.chases(m.point)
}

// losesLadder reads out the long ladder that a move continues, and reports whether it fails for the player.
func (p *player) losesLadder(m move) bool {
	b := p.board
	var reader board.LadderReader
	if m.saved == 0 {
		return len(b.Chain(p.last)) >= longLadder && !reader.Works(b, m.point, p.last)
	}

	b.Play(m.point, p.side)
	defer b.Undo()
	b.Liberties(m.point, 3)
	stones, liberties := b.Found()
	size := len(stones)
	first, second := liberties[0], liberties[1]
	return size >= longLadder && (reader.Works(b, first, m.point) || reader.Works(b, second, m.point))
}

// chainTouches reports whether one of a colour's chains beside a point is also beside another.
func (p *player) chainTouches(point baduk.Point, c baduk.Color, other baduk.Point) bool {
	besideOther := func(stone baduk.Point) bool { return grid.Distance(stone, other) == 1 }
	for _, n := range grid.Neighbours(point) {
		if p.board.At(n) == c && slices.ContainsFunc(p.board.Chain(n), besideOther) {
			return true
		}
	}
	return false
}

// chases reports whether an atari is on the stones that fled from the player's own last move, and
// leaves them two liberties when they flee again.
func (p *player) chases(atari baduk.Point) bool {
	b := p.board
	prey := p.side.Other()
	if p.own == baduk.Pass || b.At(p.last) != prey || !p.chainTouches(p.last, prey, p.own) {
		return false
	}
	b.Play(atari, p.side)
	defer b.Undo()
	if b.Liberties(p.last, 2) != 1 {
		return false
	}
	_, liberties := b.Found()
	if !b.Try(liberties[0], prey) {
		return false
	}
	defer b.Undo()
	return b.Liberties(p.last, 3) == 2
}
