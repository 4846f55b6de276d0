package tsume

import (
	"math"

	"github.com/kishi/kishi/minishogi"
)

// Difficulty is counted in bits: a move among n checks takes log2(n) to find, and a check with
// n replies log2(n) to be sure of. Moves that players overlook add to that. The weights are a
// judgement, and have not been fitted to players' results.
const (
	bitsPerMove       = 1.0 // for holding one more of the attacker's moves in mind
	sacrificeBits     = 2.0
	discoveredBits    = 1.5
	declinedBits      = 3.0 // a promotion declined
	interpositionBits = 2.0 // the best defence is a drop
)

// Difficulty estimates how hard a problem is for a person.
func (p Problem) Difficulty() (bits float64) {
	positions := p.positions()
	for ply := 0; ply < len(p.Line); ply += 2 {
		before, checked := positions[ply], positions[ply+1]
		move := p.Line[ply]
		bits += bitsPerMove + math.Log2(float64(len(before.Checks(nil))))
		bits += math.Log2(float64(max(len(checked.LegalMoves(nil)), 1)))
		if isSacrifice(before, move) {
			bits += sacrificeBits
		}
		checkers := checked.Attackers(checked.King(minishogi.Gote), minishogi.Sente, checked.Occupied())
		if checkers != move.To().Bit() {
			bits += discoveredBits
		}
		if !move.IsDrop() && !move.Promotes() && before.IsLegal(move.Promoting()) {
			bits += declinedBits
		}
		if ply+1 < len(p.Line) && p.Line[ply+1].IsDrop() {
			bits += interpositionBits
		}
	}
	return bits
}

// isSacrifice reports whether a move captures nothing, and lets its piece be captured.
func isSacrifice(p minishogi.Position, move minishogi.Move) bool {
	if p.At(move.To()) != minishogi.NoPiece {
		return false
	}
	checked := after(p, move)
	for _, capture := range checked.Captures(nil) {
		if capture.To() == move.To() {
			return true
		}
	}
	return false
}
