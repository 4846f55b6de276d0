package paper

import "github.com/kishi/kishi/minishogi"

// score is in hundredths of a pawn, for the side to move.
type score = int

// The evaluation's numbers.
const (
	tempo score = 20
	// mobility is for each square that a piece attacks and its own side does not hold.
	mobility score = 6
	// loosePiece is lost for each piece that no other defends.
	loosePiece score = 14
	// kingPressure is for each square beside the enemy king that is attacked, and
	// kingHole is added if only the king defends it.
	kingPressure score = 10
	kingHole     score = 18
	// dropThreat is for each such hole and each piece in hand that could use it.
	dropThreat score = 12
	// kingAdvance is lost for each rank that the king has left its own.
	kingAdvance score = 25
)

var (
	boardValue = [16]score{
		minishogi.Pawn: 100, minishogi.Silver: 370, minishogi.Gold: 440, minishogi.Bishop: 420, minishogi.Rook: 560,
		minishogi.Tokin: 380, minishogi.PromotedSilver: 430, minishogi.Horse: 640, minishogi.Dragon: 820,
	}
	// A piece in hand can go anywhere, which makes up for its lack of mobility.
	handValue = [8]score{
		minishogi.Pawn: 120, minishogi.Silver: 420, minishogi.Gold: 500, minishogi.Bishop: 480, minishogi.Rook: 640,
	}
)

// evaluate returns the static evaluation for the mover, in hundredths of a pawn, of a position
// with both kings that is not in check: material, then activity and the safety of
// the kings.
func evaluate(p *minishogi.Position) int {
	us, them := evaluateSide(p, p.ToMove()), evaluateSide(p, p.ToMove().Other())
	return tempo + us.value + us.attackOn(&them) - them.value - them.attackOn(&us)
}

// sideEval is one side's terms of the evaluation.
type sideEval struct {
	value   score
	inHand  score              // pieces other than pawns
	attacks minishogi.Bitboard // without the king's
	ring    minishogi.Bitboard // the squares beside the king
}

func evaluateSide(p *minishogi.Position, c minishogi.Color) (a sideEval) {
	king := p.King(c)
	occupied := p.Occupied()
	pieces := p.Pieces(c) &^ king.Bit()
	open := ^p.Pieces(c)
	for b := pieces; b != 0; b &= b - 1 {
		piece := p.At(b.First())
		attacks := minishogi.Attacks(piece, b.First(), occupied)
		a.attacks |= attacks
		a.value += boardValue[piece.Kind()] + mobility*score((attacks&open).Count())
	}
	a.value += handValue[minishogi.Pawn] * score(p.InHand(c, minishogi.Pawn))
	for k := minishogi.Silver; k <= minishogi.Gold; k++ {
		held := score(p.InHand(c, k))
		a.value += handValue[k] * held
		a.inHand += held
	}
	a.ring = minishogi.Attacks(p.At(king), king, occupied)
	a.value -= loosePiece * score((pieces &^ (a.attacks | a.ring)).Count())

	advance := score(king / minishogi.Size)
	if c == minishogi.Sente {
		advance = minishogi.Size - 1 - advance
	}
	a.value -= kingAdvance * advance
	return a
}

// attackOn returns the value of a's pressure on the enemy king.
func (a *sideEval) attackOn(enemy *sideEval) score {
	pressed := a.attacks & enemy.ring
	holes := score((pressed &^ enemy.attacks).Count())
	return kingPressure*score(pressed.Count()) + holes*(kingHole+dropThreat*a.inHand)
}
