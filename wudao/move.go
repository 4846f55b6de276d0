package wudao

import (
	"fmt"
	"math/bits"
	"strings"
)

// The sizes of board. The game proper is played on the largest.
const (
	MinSize = 3
	MaxSize = 5
)

// stride leaves an unused column after each rank, so that no line of stones
// wraps round the edge when a bitboard is shifted.
const stride = MaxSize + 1

// Move is a point, or Pass. Its value is below 32.
type Move uint8

// Pass is the move of a player who cannot place a stone.
const Pass Move = 31

// Point returns the point on a file and rank, both counted from 0 at a1.
func Point(file, rank int) Move { return Move(rank*stride + file) }

// String returns "a1" to "e5", or "pass".
func (m Move) String() string {
	if m == Pass {
		return "pass"
	}
	return string([]byte{'a' + byte(m%stride), '1' + byte(m/stride)})
}

// ParseMove reads "a1" to "e5" or "pass", in either case.
func ParseMove(text string) (Move, error) {
	lower := strings.ToLower(text)
	if lower == "pass" {
		return Pass, nil
	}
	if len(lower) == 2 && lower[0]-'a' < MaxSize && lower[1]-'1' < MaxSize {
		return Point(int(lower[0]-'a'), int(lower[1]-'1')), nil
	}
	return Pass, fmt.Errorf("%.20q is not a Wudao move: a1 to e5, or pass", text)
}

// Bitboard is a set of moves: bit n stands for Move n.
type Bitboard uint32

// Bit returns the set that holds m alone.
func (m Move) Bit() Bitboard { return 1 << (m & 31) }

// Has reports whether m is in the set.
func (b Bitboard) Has(m Move) bool { return b>>m&1 != 0 }

// First returns the lowest move of a set that is not empty.
func (b Bitboard) First() Move { return Move(bits.TrailingZeros32(uint32(b))) & 31 }

// Count returns the number of moves in the set.
func (b Bitboard) Count() int { return bits.OnesCount32(uint32(b)) }

// boards holds the points of each size of board.
var boards = func() (boards [8]Bitboard) {
	for size := MinSize; size <= MaxSize; size++ {
		for rank := range size {
			boards[size] |= (1<<size - 1) << (rank * stride)
		}
	}
	return boards
}()
