package minishogi

import (
	"errors"
	"fmt"
	"slices"
)

// IsLegal reports whether m, which may be any value, is legal here.
func (p *Position) IsLegal(m Move) bool {
	var buffer [Gold]Move // for the drops on one square
	to := m.To().Bit() & allSquares
	if m.IsDrop() {
		return slices.Contains(p.drops(buffer[:0], &dropTargets{0, to, to, to, to, to}), m)
	}
	return slices.Contains(p.boardMoves(buffer[:0], m.From().Bit(), to), m)
}

// whyIllegal names the rule that an illegal move breaks.
func (p *Position) whyIllegal(m Move) error {
	us := p.side
	from, to := m.From(), m.To()
	if m.IsDrop() {
		k := m.Dropped()
		switch {
		case k > Gold || p.InHand(us, k) == 0:
			return fmt.Errorf("%v has no %s in hand", us, kindNames[k&7])
		case p.At(to) != NoPiece:
			return fmt.Errorf("%v is occupied", to)
		case !p.evasionTargets().Has(to):
			return ErrExposesKing
		case farRank[us].Has(to):
			return ErrPawnFarRank
		case p.pawnFiles(us).Has(to):
			return fmt.Errorf("%v %w", us, ErrTwoPawns)
		}
		return ErrPawnMate
	}

	piece := p.At(from)
	switch {
	case !p.Pieces(us).Has(from):
		return fmt.Errorf("%v has no piece on %v", us, from)
	case !(Attacks(piece, from, p.Occupied()) &^ p.Pieces(us)).Has(to):
		return fmt.Errorf("the piece on %v %w %v", from, ErrUnreachable, to)
	case m.Promotes() && !piece.Kind().canPromote():
		return fmt.Errorf("the piece on %v cannot promote", from)
	case m.Promotes() && farRank[us]&(from.Bit()|to.Bit()) == 0:
		return errors.New("a piece promotes only on entering, leaving or moving along the far rank")
	case !m.Promotes() && piece.Kind() == Pawn && farRank[us].Has(to):
		return errors.New("a pawn must promote on the far rank")
	}
	return ErrExposesKing
}

// Some of the rules that a move may break. The error of [Game.Play] wraps them.
var (
	ErrExposesKing = errors.New("it leaves the king in check")
	ErrPawnFarRank = errors.New("a pawn cannot be dropped on the far rank")
	ErrTwoPawns    = errors.New("already has a pawn on that file")
	ErrPawnMate    = errors.New("a pawn drop cannot give mate")
	ErrUnreachable = errors.New("cannot reach")
)
