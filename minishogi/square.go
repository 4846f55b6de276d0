package minishogi

import "math/bits"

// Size is the number of files and of ranks.
const Size = 5

// Square counts from 5a (0) to 1e (24), along the ranks as SFEN lists them.
type Square uint8

// Squares is the number of squares on the board.
const Squares = Size * Size

// NoSquare is where a king stands that a mating problem leaves out. The tables
// are empty for it, so nothing attacks it and it has no moves.
const NoSquare Square = 31

func (s Square) row() int    { return int(s) / Size }
func (s Square) column() int { return int(s) % Size }

// String returns the square in USI notation, such as "2e".
func (s Square) String() string {
	return string([]byte{byte('5' - s.column()), byte('a' + s.row())})
}

func parseSquare(text string) (Square, bool) {
	column, row := '5'-text[0], text[1]-'a'
	return Square(row*Size + column), column < Size && row < Size
}

// Bitboard is a set of squares: bit n stands for Square n.
type Bitboard uint32

const (
	allSquares Bitboard = 1<<Squares - 1
	rankA      Bitboard = 1<<Size - 1
	file5      Bitboard = allSquares / rankA
)

// farRank is where each side promotes.
var farRank = [2]Bitboard{rankA, rankA << (Squares - Size)}

// Bit returns the set that holds s alone.
func (s Square) Bit() Bitboard { return 1 << (s & 31) }

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b&s.Bit() != 0 }

// First returns the lowest square of a set that is not empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros32(uint32(b))) & 31 }

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount32(uint32(b)) }

func (b Bitboard) moreThanOne() bool { return b&(b-1) != 0 }
