package position

import (
	"cmp"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// side returns own for the side to move, opposing for the other, and else zero.
func (p *Position) side(c baduk.Color, own, opposing uint32) uint32 {
	switch c {
	case p.toMove:
		return own
	case p.toMove.Other():
		return opposing
	}
	return 0
}

// markStones describes the stones and the legal moves, and returns a key of the ko bans.
func (p *Position) markStones(in *Input) (bans uint64) {
	for m, at := range p.cells {
		in.Legal[m] = false
		color := p.board.At(at)
		if color == baduk.Empty {
			var ko bool
			in.Legal[m], ko = p.check(at)
			if ko {
				p.planes[at] |= koBan
				bans += board.Zobrist(at, baduk.Black) * whiteKey
			}
		} else if p.planes[at] == 0 {
			planes := p.side(color, ownStone, opposingStone)
			if n := p.board.Liberties(at, 4); n < 4 {
				planes |= oneLiberty << (n - 1)
			}
			stones, _ := p.board.Found()
			for _, stone := range stones {
				p.planes[stone] = planes
			}
		}
	}
	in.Legal[p.Pass()] = true
	return bans
}

// markMoves describes the latest moves as far as they alternate, and returns how many.
func (p *Position) markMoves(in *Input, limit int) (shown int) {
	history := p.board.History()
	mover := p.toMove.Other()
	for ; shown < limit; shown++ {
		switch turn := history[len(history)-1-shown]; {
		case turn.Color != mover:
			return shown
		case turn.Point == baduk.Pass:
			in.Globals[lastPassed+shown] = 1
		default:
			p.planes[turn.Point] |= lastMove << shown
		}
		mover = mover.Other()
	}
	return shown
}

// markLadders sets stonePlane on the stones that a ladder can capture, and movePlane on the
// moves that start one against the opponent of attacker.
func (p *Position) markLadders(stonePlane, movePlane uint32, attacker baduk.Color) {
	b := &p.board
	var seen [grid.Cells]bool
	for _, at := range p.cells {
		owner := b.At(at)
		if owner == baduk.Empty || seen[at] {
			continue
		}
		count := b.Liberties(at, 3)
		stones, liberties := b.Found()
		for _, stone := range stones {
			seen[stone] = true
		}

		captured := count == 1 && p.ladders.Captured(b, at)
		if count == 2 {
			for _, atari := range [...]cell{liberties[0], liberties[1]} {
				if !p.ladders.Works(b, atari, at) {
					continue
				}
				captured = true
				if owner != attacker {
					p.planes[atari] |= movePlane
				}
			}
		}
		if captured {
			for _, stone := range b.Chain(at) {
				p.planes[stone] |= stonePlane
			}
		}
	}
}

// markEarlierLadders describes the ladders of so many moves ago and before. For a
// board that is not shown, it repeats the one after.
func (p *Position) markEarlierLadders(ago, shown int) {
	if ago > shown {
		for ; ago <= laddersShown; ago++ {
			for _, at := range p.cells {
				p.planes[at] |= p.planes[at] & (laddered << (ago - 1)) << 1
			}
		}
		return
	}
	last := p.lastMove()
	p.board.Undo()
	p.markLadders(laddered<<ago, 0, baduk.Empty)
	p.markEarlierLadders(ago+1, shown)
	p.board.Play(last.Point, last.Color)
}

// markAreas gives each point to the side whose pass-alive stone or territory it is, or else
// to its stone, or else to the side that alone surrounds it. Under a tax, an area that may be in
// seki keeps only its stones.
func (p *Position) markAreas(suicide, taxed bool) {
	var owners [grid.Cells]baduk.Color
	for c := baduk.Black; c <= baduk.White; c++ {
		p.life.Find(&p.board, c, suicide)
		for _, at := range p.cells {
			passAlive := p.life.Alive(at) || p.life.Territory(at)
			if passAlive || owners[at] == baduk.Empty && p.life.Surrounded(at) {
				owners[at] = c
			}
		}
	}

	for _, at := range p.cells {
		owners[at] = cmp.Or(owners[at], p.board.At(at))
	}

	var seki [grid.Cells]bool
	for _, at := range p.cells {
		if taxed && p.suggestsSeki(&owners, at) {
			markConnected(&seki, &owners, at)
		}
	}
	for _, at := range p.cells {
		if !seki[at] || p.board.At(at) == owners[at] {
			p.planes[at] |= p.side(owners[at], ownArea, opposingArea)
		}
	}
}

// suggestsSeki reports whether a point of an area touches a neutral one, or has its owner's stone in atari.
func (p *Position) suggestsSeki(owners *[grid.Cells]baduk.Color, at cell) bool {
	if owners[at] == baduk.Empty {
		return false
	}
	for _, n := range grid.Neighbours(at) {
		if owners[n] == baduk.Empty && p.board.At(n) == baduk.Empty {
			return true
		}
	}
	return p.board.At(at) == owners[at] && p.planes[at]&oneLiberty != 0
}

// markConnected marks the whole of the area that has a point.
func markConnected(marks *[grid.Cells]bool, owners *[grid.Cells]baduk.Color, at cell) {
	marks[at] = true
	for _, n := range grid.Neighbours(at) {
		if !marks[n] && owners[n] == owners[at] {
			markConnected(marks, owners, n)
		}
	}
}
