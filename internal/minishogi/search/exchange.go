package search

import (
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// swing is what changes hands when a piece is taken: its worth on the board, and
// its worth in the taker's hand. Only exchanges and the order of captures use it.
var swing = [16]score{
	minishogi.Pawn: 220, minishogi.Silver: 790, minishogi.Gold: 940, minishogi.Bishop: 900, minishogi.Rook: 1200,
	minishogi.Tokin: 500, minishogi.PromotedSilver: 850, minishogi.Horse: 1120, minishogi.Dragon: 1460,
	minishogi.King: 30000,
}

// moved returns the kind that stands on a move's destination afterwards.
func moved(p *minishogi.Position, m minishogi.Move) minishogi.Kind {
	switch {
	case m.IsDrop():
		return m.Dropped()
	case m.Promotes():
		return p.At(m.From()).Kind().Promoted()
	}
	return p.At(m.From()).Kind()
}

// gain returns the material that a move wins before any reply.
func gain(p *minishogi.Position, m minishogi.Move) score {
	won := swing[p.At(m.To()).Kind()]
	if m.Promotes() {
		k := p.At(m.From()).Kind()
		won += swing[k.Promoted()] - swing[k]
	}
	return won
}

// winsAtLeast reports whether a move wins so much once both sides have taken on
// its square for as long as they wish. It knows of no pins, and of no piece that
// only the move itself lets through.
func winsAtLeast(p *minishogi.Position, c *nnue.Control, m minishogi.Move, least score) bool {
	us, to := p.ToMove(), m.To()
	// surplus is for the side that moved last, over what it needs.
	surplus := gain(p, m) - least
	if surplus < 0 || !c.Once[us.Other()&1].Has(to) {
		return surplus >= 0
	}
	occupied, exposed := p.Occupied()&^m.From().Bit(), swing[moved(p, m)&15]
	for side := us; ; side = side.Other() {
		if surplus >= exposed {
			return side == us
		}
		takers := p.Attackers(to, side.Other(), occupied)
		if takers == 0 {
			return side == us
		}
		taker := takers.First()
		for takers &= takers - 1; takers != 0; takers &= takers - 1 {
			if s := takers.First(); swing[p.At(s).Kind()] < swing[p.At(taker).Kind()] {
				taker = s
			}
		}
		occupied &^= taker.Bit()
		surplus, exposed = exposed-surplus-1, swing[p.At(taker).Kind()]
	}
}
