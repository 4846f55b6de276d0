package search

import (
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// mateInOne returns a move that mates from a square beside the king, or NoMove. The
// mover is not in check. It misses mates from afar or through a pin, which the search
// finds a ply later, and verifies each move that it returns.
func (w *worker) mateInOne(p *minishogi.Position, c *nnue.Control) minishogi.Move {
	us, them := p.ToMove()&1, p.ToMove().Other()&1
	king := p.King(them)
	kingRing := minishogi.Attacks(minishogi.Piece(minishogi.King), king, 0)
	// A mating piece has support, and only the king could take it.
	matingSquares := kingRing & c.Once[us] &^ (c.Twice[them] | p.Pieces(us))
	if matingSquares == 0 {
		return minishogi.NoMove
	}

	// The piece must attack the king, and each flight square that no other piece does.
	occupied := p.Occupied()
	mustAttack := kingRing&^(p.Pieces(them)|c.Once[us]) | king.Bit()
	covers := func(k minishogi.Kind, to minishogi.Square) bool {
		return mustAttack&^minishogi.Attacks(minishogi.MakePiece(us, k), to, occupied&^king.Bit()) == 0
	}

	// Drops. A pawn may not be dropped with mate.
	for k := minishogi.Gold; k > minishogi.Pawn; k-- {
		if p.InHand(us, k) == 0 {
			continue
		}
		for b := matingSquares &^ occupied; b != 0; b &= b - 1 {
			m := minishogi.Drop(k, b.First())
			if covers(k, b.First()) && w.mates(p, m) {
				return m
			}
		}
	}

	// Moves on the board, which need a second attacker for support.
	for b := matingSquares & c.Twice[us]; b != 0; b &= b - 1 {
		to := b.First()
		for pieces := p.Attackers(to, us, occupied); pieces != 0; pieces &= pieces - 1 {
			k := p.At(pieces.First()).Kind()
			m := minishogi.BoardMove(pieces.First(), to)
			if covers(k, to) && p.IsLegal(m) && w.mates(p, m) {
				return m
			}
			promoting := m.Promoting()
			if k <= minishogi.Rook && covers(k.Promoted(), to) && p.IsLegal(promoting) && w.mates(p, promoting) {
				return promoting
			}
		}
	}
	return minishogi.NoMove
}

// mates reports whether a legal move leaves no reply.
func (w *worker) mates(p *minishogi.Position, m minishogi.Move) bool {
	next := *p
	next.MakeLegal(m)
	return len(next.LegalMoves(w.buffer[:0])) == 0
}
