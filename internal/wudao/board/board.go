// Package board is Wudao in one machine word, for the searches: moves and
// symmetries in board.go, and in settled.go the stones that can never be captured,
// which decide most games long before the board is full.
//
// Package wudao is its plain twin, and has the history that a Board lacks.
package board

import (
	"math/bits"

	"github.com/kishi/kishi/wudao"
)

// Board has the mover's [wudao.Bitboard] in its low half and the opponent's in its high half.
type Board uint64

const (
	stride = wudao.MaxSize + 1
	// both copies a set of points into each half.
	both = 1<<32 | 1
	// rank1 and fileA are those lines of the largest board, in both halves.
	rank1 Board = 0b11111 * both
	fileA Board = 0b000001_000001_000001_000001_000001 * both
)

// New returns the board with the mover's and the opponent's stones.
func New(own, enemy wudao.Bitboard) Board { return Board(own) | Board(enemy)<<32 }

// Of returns the board of a position.
func Of(p wudao.Position) Board { return New(p.Stones(p.ToMove()), p.Stones(p.ToMove().Other())) }

// Own returns the mover's stones.
func (b Board) Own() wudao.Bitboard { return wudao.Bitboard(b) }

// Enemy returns the opponent's stones.
func (b Board) Enemy() wudao.Bitboard { return wudao.Bitboard(b >> 32) }

// Stones returns how many stones there are.
func (b Board) Stones() int { return bits.OnesCount64(uint64(b)) }

// Lead returns the mover's stones less the opponent's.
func (b Board) Lead() int { return b.Own().Count() - b.Enemy().Count() }

// Passed returns the board with the other side to move.
func (b Board) Passed() Board { return b<<32 | b>>32 }

// Play returns the board after the mover has put a stone on an empty point.
func (b Board) Play(m wudao.Move) Board {
	stone := m.Bit()
	own, enemy := b.Own()|stone, b.Enemy()
	// The lower stone of each new pair, along a rank and along a file.
	across := own & (own >> 1) & (stone | stone>>1)
	up := own & (own >> stride) & (stone | stone>>stride)
	// A pair captures the stone at either end, unless that has a friend behind it.
	captured := across<<2&^(enemy>>1) | across>>1&^(enemy<<1) |
		up<<(2*stride)&^(enemy>>stride) | up>>stride&^(enemy<<stride)
	return New(enemy&^captured, own)
}

// Transposed exchanges files and ranks.
func (b Board) Transposed() Board {
	const (
		off1 = 0b010000_001000_000100_000010 * both
		off2 = 0b010000_001000_000100 * both
		off3 = 0b010000_001000 * both
		off4 = 0b010000 * both
	)
	return b.swap(off1, 5).swap(off2, 10).swap(off3, 15).swap(off4, 20)
}

// swap is a delta swap: it exchanges the points of a mask with those so many bits higher.
func (b Board) swap(mask Board, distance uint) Board {
	differ := (b ^ b>>distance) & mask
	return b ^ differ ^ differ<<distance
}

// Shape is a size of board.
type Shape struct {
	Size   int
	Points wudao.Bitboard
	// spare is how many lines of the largest board this one lacks.
	spare uint
	// The points that have two more to their right, to their left, above and below.
	right, left, above, below Board
}

var shapes = func() (shapes [wudao.MaxSize + 1]Shape) {
	for size := wudao.MinSize; size <= wudao.MaxSize; size++ {
		start, _ := wudao.Start(size, wudao.Black)
		all := start.Empty()
		twice := func(points wudao.Bitboard) Board { return Board(all&points) * both }
		shapes[size] = Shape{
			Size:   size,
			Points: all,
			spare:  uint(wudao.MaxSize - size),
			right:  twice(all >> 1 & (all >> 2)),
			left:   twice(all << 1 & (all << 2)),
			above:  twice(all >> (2 * stride)),
			below:  twice(all << (2 * stride)),
		}
	}
	return shapes
}()

// Full is the shape of the game proper.
var Full = Sized(wudao.MaxSize)

// Sized returns the shape of a size that package wudao allows.
func Sized(size int) *Shape { return &shapes[size] }

// Empty returns the points that hold no stone.
func (s *Shape) Empty(b Board) wudao.Bitboard { return s.Points &^ (b.Own() | b.Enemy()) }

func (s *Shape) mirrored(b Board) Board { return b.swap(fileA, 4).swap(fileA<<1, 2) >> (s.spare & 3) }

func (s *Shape) flipped(b Board) Board {
	return b.swap(rank1, 4*stride).swap(rank1<<stride, 2*stride) >> (s.spare & 3 * stride)
}

// Symmetries is the number of symmetries of the board. They are numbered from 0, the identity.
const Symmetries = 8

// Transform applies a symmetry. Its bits 0, 1 and 2 mirror the files, mirror the ranks and transpose.
func (s *Shape) Transform(b Board, symmetry int) Board {
	if symmetry&1 != 0 {
		b = s.mirrored(b)
	}
	if symmetry&2 != 0 {
		b = s.flipped(b)
	}
	if symmetry&4 != 0 {
		b = b.Transposed()
	}
	return b
}

// TransformMove returns the move that is to the transformed board what m is to the board.
func (s *Shape) TransformMove(m wudao.Move, symmetry int) wudao.Move {
	if m == wudao.Pass {
		return m
	}
	return s.Transform(New(m.Bit(), 0), symmetry).Own().First()
}

// Inverse returns the symmetry that undoes a symmetry.
func Inverse(symmetry int) int { return [Symmetries]int{0, 1, 2, 3, 4, 6, 5, 7}[symmetry] }

// Canonical returns the least of a board's eight images.
func (s *Shape) Canonical(b Board) Board {
	t := b.Transposed()
	mb, mt := s.mirrored(b), s.mirrored(t)
	return min(b, t, mb, mt, s.flipped(b), s.flipped(t), s.flipped(mb), s.flipped(mt))
}

// CanonicalSymmetry returns the canonical board, and a symmetry that transforms b into it.
func (s *Shape) CanonicalSymmetry(b Board) (canonical Board, symmetry int) {
	canonical = s.Canonical(b)
	for s.Transform(b, symmetry) != canonical {
		symmetry++
	}
	return canonical, symmetry
}

// Distinct returns one of each set of moves that the board's own symmetry makes alike.
func (s *Shape) Distinct(b Board, moves wudao.Bitboard) wudao.Bitboard {
	for symmetry := 1; symmetry < Symmetries; symmetry++ {
		if s.Transform(b, symmetry) != b {
			continue
		}
		for rest := moves; rest != 0; rest &= rest - 1 {
			m := rest.First()
			image := s.TransformMove(m, symmetry)
			if image < m && moves.Has(image) {
				moves &^= m.Bit()
			}
		}
	}
	return moves
}
