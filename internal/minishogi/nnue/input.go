package nnue

import (
	"encoding/binary"
	"unsafe"

	"github.com/kishi/kishi/minishogi"
)

// Input is a position as cells, each in one of 32 states. State 0 has no weights.
// A move changes few cells, and only their weights need be exchanged.
type Input [64]uint8

// The groups of cells.
const (
	// A cell for each square holds its piece.
	pieceCells = 0
	// A cell for each kind has 3 times sente's count in hand, plus gote's.
	handCells = pieceCells + minishogi.Squares
	// This cell is always 1. Its weights depend on the side that looks, so they
	// serve as a bias and tell the network who would lose a repetition.
	sideCell = handCells + handKinds
	// A cell for each square has 9 if sente's piece is there or 18 if gote's, plus 3
	// times sente's attackers, plus gote's, counting up to two. Without these cells
	// the validation loss is a fifth higher.
	controlCells = 32

	handKinds = 5
)

// Control is the squares that each side attacks with a piece, and with several.
type Control struct{ Once, Twice [2]minishogi.Bitboard }

// Set finds the control of a position.
func (c *Control) Set(p *minishogi.Position) { c.Once, c.Twice = p.Control() }

// spread turns each bit of its index into a byte.
var spread = func() (table [256]uint64) {
	for b := range table {
		for bit := range 8 {
			table[b] |= uint64(b>>bit&1) << (8 * bit)
		}
	}
	return table
}()

// Set describes a position, whose control is c.
func (in *Input) Set(p *minishogi.Position, c *Control) {
	*(*[minishogi.Squares]minishogi.Piece)(unsafe.Pointer(&in[pieceCells])) = p.Board()
	for k := minishogi.Pawn; k <= minishogi.Gold; k++ {
		in[handCells+k-minishogi.Pawn] = uint8(3*p.InHand(minishogi.Sente, k) + p.InHand(minishogi.Gote, k))
	}
	in[sideCell] = 1
	sente, gote := p.Pieces(minishogi.Sente), p.Pieces(minishogi.Gote)
	for s := 0; s < 32; s += 8 {
		states := 9*(spread[uint8(sente>>s)]+2*spread[uint8(gote>>s)]) +
			3*(spread[uint8(c.Once[0]>>s)]+spread[uint8(c.Twice[0]>>s)]) +
			spread[uint8(c.Once[1]>>s)] + spread[uint8(c.Twice[1]>>s)]
		binary.LittleEndian.PutUint64(in[controlCells+s:], states)
	}
}
