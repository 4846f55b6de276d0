package opening

import (
	"math"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// Proof is what the book proves of a game, for the side to move.
type Proof struct {
	// Wins and Losses are legal moves.
	Wins, Losses wudao.Bitboard
	// Won says that some move wins, even if the book no longer tells which.
	Won bool
}

// anyHeight is the bound of a side that has not moved.
const anyHeight = math.MaxInt

// Proved returns what the book proves. It speaks only for a side whose every move has led to a lost position
// lower than the one before. The proof of such a position leads only to lower ones, so the cycle
// rule bars no move that it needs. Other moves make a history in which the rule might.
func (k *Book) Proved(g *wudao.Game) (proof Proof) {
	if g.Position().Size() != wudao.MaxSize {
		return proof
	}
	b := board.Of(g.Position())
	legal := g.LegalMoves() &^ wudao.Pass.Bit()
	if bound, follows := k.bound(g, 1); follows {
		proof.Wins = k.movesBelow(b, legal, bound)
		proof.Won = proof.Wins != 0 || bound != anyHeight
	}
	bound, follows := k.bound(g, 0)
	if follows && bound != anyHeight {
		proof.Losses = legal
	} else if _, lost := k.lost.height(b); follows && lost && len(g.Moves()) == 0 {
		proof.Losses = legal
	}
	return proof
}

// bound returns the height to which a side's last move led, and whether it has followed the proof. The side
// is that of the move so many plies before the last.
func (k *Book) bound(g *wudao.Game, pliesBack int) (last int, follows bool) {
	last, later := anyHeight, -1
	earlier := g.Clone()
	for ply := range len(g.Moves()) {
		if ply%2 == pliesBack {
			height, lost := k.lost.height(board.Of(earlier.Position()))
			if !lost || height <= later {
				return 0, false
			}
			last = min(last, height)
			later = height
		}
		earlier.Undo()
	}
	return last, true
}

// movesBelow returns the moves, among some, that lead to a lost position below a height.
func (k *Book) movesBelow(b board.Board, moves wudao.Bitboard, bound int) (below wudao.Bitboard) {
	for ; moves != 0; moves &= moves - 1 {
		if height, lost := k.lost.height(b.Play(moves.First())); lost && height < bound {
			below |= moves.First().Bit()
		}
	}
	return below
}
