package search

import (
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// mateInOne returns a move that mates from a square beside the king, or NoMove. The
// mover is not in check. It misses mates from afar or through a pin, which the search
// finds a ply later, and tries each move that it returns.
func (w *worker) mateInOne(p *minishogi.Position, c *nnue.Control) minishogi.Move {
	us, them := p.ToMove()&1, p.ToMove().Other()&1
	king := p.King(them)
	ring := minishogi.Attacks(minishogi.Piece(minishogi.King), king, 0)
	// A mating piece has support, and only the king could take it.
	posts := ring & c.Once[us] &^ (c.Twice[them] | p.Pieces(us))
	if posts == 0 {
		return minishogi.NoMove
	}
	occupied := p.Occupied()
	cover := ring&^(p.Pieces(them)|c.Once[us]) | king.Bit()
	covers := func(k minishogi.Kind, to minishogi.Square) bool {
		return cover&^minishogi.Attacks(minishogi.MakePiece(us, k), to, occupied&^king.Bit()) == 0
	}

	for k := minishogi.Gold; k > minishogi.Pawn; k-- {
		if p.InHand(us, k) == 0 {
			continue
		}
		for b := posts &^ occupied; b != 0; b &= b - 1 {
			if m := minishogi.Drop(k, b.First()); covers(k, b.First()) && w.mates(p, m) {
				return m
			}
		}
	}
	for b := posts & c.Twice[us]; b != 0; b &= b - 1 {
		to := b.First()
		for pieces := p.Attackers(to, us, occupied); pieces != 0; pieces &= pieces - 1 {
			k, m := p.At(pieces.First()).Kind(), minishogi.BoardMove(pieces.First(), to)
			if covers(k, to) && p.IsLegal(m) && w.mates(p, m) {
				return m
			}
			if k <= minishogi.Rook && covers(k.Promoted(), to) && p.IsLegal(m.Promoting()) && w.mates(p, m.Promoting()) {
				return m.Promoting()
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
