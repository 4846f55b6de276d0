package search

import "github.com/kishi/kishi/minishogi"

// evaluate returns the worth of a position that is not in check: material, then
// activity and the safety of the kings.
func evaluate(p *minishogi.Position) score {
	us, them := measure(p, p.ToMove()), measure(p, p.ToMove().Other())
	return tempo + us.worth + us.attackOn(&them) - them.worth - them.attackOn(&us)
}

// army is what one side has.
type army struct {
	worth   score
	inHand  score              // pieces other than pawns
	attacks minishogi.Bitboard // without the king's
	ring    minishogi.Bitboard // the squares beside the king
}

func measure(p *minishogi.Position, c minishogi.Color) (a army) {
	king, occupied := p.King(c), p.Occupied()
	pieces, open := p.Pieces(c)&^king.Bit(), ^p.Pieces(c)
	for b := pieces; b != 0; b &= b - 1 {
		piece := p.At(b.First())
		attacks := minishogi.Attacks(piece, b.First(), occupied)
		a.attacks |= attacks
		a.worth += boardValue[piece.Kind()] + mobility*score((attacks&open).Count())
	}
	a.worth += handValue[minishogi.Pawn] * score(p.InHand(c, minishogi.Pawn))
	for k := minishogi.Silver; k <= minishogi.Gold; k++ {
		held := score(p.InHand(c, k))
		a.worth += handValue[k] * held
		a.inHand += held
	}
	a.ring = minishogi.Attacks(p.At(king), king, occupied)
	a.worth -= loosePiece * score((pieces &^ (a.attacks | a.ring)).Count())

	advance := score(king / minishogi.Size)
	if c == minishogi.Sente {
		advance = minishogi.Size - 1 - advance
	}
	a.worth -= kingAdvance * advance
	return a
}

// attackOn returns the worth of a's pressure on the enemy king.
func (a *army) attackOn(enemy *army) score {
	pressed := a.attacks & enemy.ring
	holes := score((pressed &^ enemy.attacks).Count())
	return kingPressure*score(pressed.Count()) + holes*(kingHole+dropThreat*a.inHand)
}
