package search

import (
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// pieceValue is what changes hands when a piece is captured: its value on the board, plus
// its value in the capturer's hand. Only SEE, delta pruning and the order of captures use it.
var pieceValue = [16]score{
	minishogi.Pawn:           220,
	minishogi.Silver:         790,
	minishogi.Gold:           940,
	minishogi.Bishop:         900,
	minishogi.Rook:           1200,
	minishogi.Tokin:          500,
	minishogi.PromotedSilver: 850,
	minishogi.Horse:          1120,
	minishogi.Dragon:         1460,
	minishogi.King:           30000,
}

// movedKind returns the kind that stands on a move's destination afterwards.
func movedKind(p *minishogi.Position, m minishogi.Move) minishogi.Kind {
	switch {
	case m.IsDrop():
		return m.Dropped()
	case m.Promotes():
		return p.At(m.From()).Kind().Promoted()
	}
	return p.At(m.From()).Kind()
}

// materialGain returns the material that a move wins before any reply.
func materialGain(p *minishogi.Position, m minishogi.Move) score {
	won := pieceValue[p.At(m.To()).Kind()]
	if m.Promotes() {
		k := p.At(m.From()).Kind()
		won += pieceValue[k.Promoted()] - pieceValue[k]
	}
	return won
}

// seeAtLeast is static exchange evaluation (SEE). It reports whether a move wins at least a
// threshold once both sides have captured on its square for as long as they wish. It ignores
// pins, and an exchange whose only attackers are those that the move itself uncovers.
func seeAtLeast(p *minishogi.Position, c *nnue.Control, m minishogi.Move, threshold score) bool {
	us := p.ToMove()
	to := m.To()
	// balance is what the side that captured last has, over what it needs.
	balance := materialGain(p, m) - threshold
	if balance < 0 || !c.Once[us.Other()&1].Has(to) {
		return balance >= 0
	}

	occupied := p.Occupied() &^ m.From().Bit()
	victim := pieceValue[movedKind(p, m)&15] // the piece now on the square
	for side := us; ; side = side.Other() {
		if balance >= victim {
			return side == us
		}
		attackers := p.Attackers(to, side.Other(), occupied)
		if attackers == 0 {
			return side == us
		}

		// Recapture with the least valuable attacker.
		attacker := attackers.First()
		for attackers &= attackers - 1; attackers != 0; attackers &= attackers - 1 {
			s := attackers.First()
			if pieceValue[p.At(s).Kind()] < pieceValue[p.At(attacker).Kind()] {
				attacker = s
			}
		}
		occupied &^= attacker.Bit()
		balance = victim - balance - 1
		victim = pieceValue[p.At(attacker).Kind()]
	}
}
