package certificate

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// assumptions is the part of a local board's boundary on which some lemmas rest. The checker
// is told nothing of the rest, and so proves them whatever stands there.
type assumptions struct {
	*localboard.Board
	winner   localboard.Side
	anchored [2]localboard.Bitboard // by side, stones that have no liberty in their zone
	sealed   localboard.Bitboard    // cells that must have no liberty outside the region
	exits    localboard.Bitboard    // those on which the defender may not play
}

func (a *assumptions) add(l *lemma) {
	p := &l.position
	a.anchor(p, l.zone)
	moves := l.move.Bit()
	if a.winner == localboard.Attacker && a.Layout.Aim == localboard.Connection {
		// The target must have no way round, past the wall or the region.
		a.anchored[localboard.Attacker] |= p.Stones[localboard.Attacker] & l.zone
		a.sealed |= l.zone &^ p.Stones[localboard.Attacker] &^ a.Finish
	}
	if len(l.next) == 0 {
		a.anchored[localboard.Defender] |= p.Stones[localboard.Defender] & l.zone
		a.sealed |= l.zone &^ p.Stones[localboard.Defender] // the eyes
	} else if p.Turn != a.winner {
		moves = l.zone & a.Empty(p)
	}

	us := p.Turn
	for ; moves != 0; moves &= moves - 1 {
		move := moves.First()
		var next localboard.Position
		legal := a.Play(p, move, &next)
		captured := p.Stones[us.Other()] &^ next.Stones[us.Other()] & l.zone
		switch {
		case !legal && !next.Stones[us].Has(move):
			a.exits |= move.Bit() & a.Exits
			continue
		case !legal:
			a.sealed |= a.Flood(move.Bit(), next.Stones[us])
		case captured != 0:
			a.sealed |= captured | move.Bit()
		case us != a.winner:
			continue
		}
		a.anchor(&next, l.zone)
	}
}

// anchor notes the stones of a zone that have no liberty in it.
func (a *assumptions) anchor(p *localboard.Position, zone localboard.Bitboard) {
	besideLiberty := a.Adjacent(a.Empty(p) & zone)
	for side, stones := range p.Stones {
		stones &= zone
		a.anchored[side] |= stones &^ a.Flood(stones&besideLiberty, stones)
	}
}

// state puts the assumptions in a statement.
func (a *assumptions) state(s *checker.Statement) {
	board := &a.Layout.Board
	var safe [3][]baduk.Point // by colour
	outside := func(p baduk.Point) []baduk.Point {
		return slices.DeleteFunc(grid.Adjacent(board, p, grid.Orthogonal), func(q baduk.Point) bool {
			return a.Cell(q) != localboard.Pass
		})
	}
	for _, p := range a.Layout.Region {
		if a.exits.Has(a.Cell(p)) && a.winner == localboard.Attacker {
			s.Exits = append(s.Exits, p)
		}
		if !a.sealed.Has(a.Cell(p)) {
			continue
		}
		for _, q := range outside(p) {
			if color := board.At(q); color == baduk.Empty {
				s.Closed = append(s.Closed, q)
			} else {
				safe[color] = append(safe[color], board.Chain(q)...)
			}
		}
	}

	// An anchor is a safe stone beside the cell or, failing that, an assumption about the cell itself.
	isClosed := func(q baduk.Point) bool { return slices.Contains(s.Closed, q) }
	for _, p := range a.Layout.Region {
		around := outside(p)
		for side, color := range a.Colors {
			needed := a.anchored[side].Has(a.Cell(p)) || slices.ContainsFunc(around, isClosed)
			if !needed || !a.Anchor[side].Has(a.Cell(p)) {
				continue
			}
			if i := slices.IndexFunc(around, func(q baduk.Point) bool { return board.At(q) == color }); i >= 0 {
				safe[color] = append(safe[color], board.Chain(around[i])...)
			} else {
				safe[color] = append(safe[color], p)
			}
		}
	}
	if s.Goal == checker.Connect {
		defender := a.Colors[localboard.Defender]
		safe[defender] = append(safe[defender], s.Other...)
	}
	s.SafeBlack = sortedSet(safe[baduk.Black])
	s.SafeWhite = sortedSet(safe[baduk.White])
	s.Closed = sortedSet(s.Closed)
}

func sortedSet(points []baduk.Point) []baduk.Point {
	slices.Sort(points)
	return slices.Compact(points)
}
