// Package playout plays Go games to their end, quickly and at random.
//
// Start with [Board] in board.go. It keeps chains, liberties and each point's 3x3
// neighbourhood up to date as stones come and go (play.go), and knows only simple ko;
// package baduk is its plain twin. light.go plays light playouts, with no knowledge.
package playout

import (
	"math/bits"

	"github.com/kishi/kishi/baduk"
)

// Point indexes a board's cells. Rows are packed for the board's own width, so
// that a small board is a small copy.
type Point uint16

const (
	// Pass is a cell of the border.
	Pass Point = 0
	// Cells bounds every Point. Masking an index with it removes the bounds check.
	Cells = 1024
	mask  = Cells - 1

	// A colour takes two bits, and the border has the bits of both players.
	border = baduk.Black | baduk.White
)

// liberties describes a chain's pseudo-liberties, each counted once for every stone
// beside it: from the top, the sum of their squares in 31 bits, their sum in 21
// and their number in 12. One addition updates all three.
type liberties uint64

var liberty = func() (table [Cells]liberties) {
	for p := range liberties(Cells) {
		table[p] = p*p<<33 | p<<12 | 1
	}
	return table
}()

// atMostOne reports whether all the liberties counted are the same point, which
// is when the Cauchy-Schwarz inequality is an equality.
func (l liberties) atMostOne() bool {
	sum := l >> 12 & (1<<21 - 1)
	return l&4095*(l>>33) == sum*sum
}

// only returns the liberty of a chain in atari.
func (l liberties) only() Point { return Point(uint32(l>>12&(1<<21-1)) / uint32(l&4095)) }

type cell struct {
	liberties liberties // of the chain that this stone heads
	head      Point     // of this stone's chain; Pass on an empty point or the border
	next      Point     // round the ring of the chain's stones
	// around holds the colours of the neighbours: north, west, east and south in
	// the low byte, then north-west, north-east, south-west and south-east.
	around uint16
	// count is the size of the chain that this stone heads, or an empty point's
	// place in Board.empty.
	count uint16
}

// Board is a position that is cheap to copy and to play on, and has no undo. A light playout
// on 19x19 takes 33 µs of CPU time on it, and 125 µs on package board's (BenchmarkLight).
type Board struct {
	header
	cells  [Cells]cell
	colors [Cells]baduk.Color
	empty  [Cells]Point
}

type header struct {
	width, height int
	stride        Point
	empties       int
	toMove        baduk.Color
	ko            Point // where the side to move may not retake
	taken         int   // stones that the last move captured
}

// Load sets the board to a game's position, with the given side to move.
func (b *Board) Load(g *baduk.Game, toMove baduk.Color) {
	stones := g.Board()
	*b = Board{}
	b.width, b.height = stones.Size()
	b.stride = Point(b.width + 1)
	for p := range Point(Cells) {
		b.colors[p] = border
		b.cells[p].around = 0xffff
	}

	for p := range stones.Points() {
		b.vacate(b.From(p), border)
	}
	// Every chain of a legal position has a liberty, so nothing is captured.
	for p := range stones.Points() {
		b.toMove = stones.At(p)
		if b.toMove != baduk.Empty {
			b.Play(b.From(p))
		}
	}

	b.toMove = toMove
	b.ko = Pass
	b.taken = 0
	moves := g.Moves()
	if len(moves) == 0 {
		return
	}

	last := b.From(moves[len(moves)-1].Point)
	if b.At(last) == toMove.Other() && b.InAtari(last) && b.ChainSize(last) == 1 {
		retake := b.OnlyLiberty(last)
		if g.Check(baduk.Move{Color: toMove, Point: b.To(retake)}) != nil {
			b.ko = retake
		}
	}
}

// CopyFrom makes b the same as other, copying only the cells in use.
func (b *Board) CopyFrom(other *Board) {
	b.header = other.header
	used := other.Limit() + int(other.stride) + 1
	copy(b.cells[:used], other.cells[:used])
	copy(b.colors[:used], other.colors[:used])
	copy(b.empty[:other.empties], other.empty[:])
}

// From converts a point of the rules.
func (b *Board) From(p baduk.Point) Point {
	if p == baduk.Pass {
		return Pass
	}
	x, y := p.XY()
	return Point(y+1)*b.stride + Point(x+1)
}

// To converts to a point of the rules.
func (b *Board) To(p Point) baduk.Point {
	if p == Pass {
		return baduk.Pass
	}
	return baduk.Pt(int(p%b.stride)-1, int(p/b.stride)-1)
}

// Limit is above every point of the board.
func (b *Board) Limit() int { return (b.height + 1) * int(b.stride) }

// Area returns the number of points.
func (b *Board) Area() int { return b.width * b.height }

// ToMove returns the side to move.
func (b *Board) ToMove() baduk.Color { return b.toMove }

// At returns what stands on p.
func (b *Board) At(p Point) baduk.Color { return b.colors[p&mask] }

// Empties lists the empty points. The list changes with the board.
func (b *Board) Empties() []Point { return b.empty[:b.empties] }

// Neighbours returns the cells beside p, which may be of the border.
func (b *Board) Neighbours(p Point) [4]Point {
	return [4]Point{p + b.stride, p - 1, p + 1, p - b.stride}
}

func (b *Board) chain(stone Point) *cell { return &b.cells[b.cells[stone&mask].head&mask] }

// ChainSize returns the number of stones in a stone's chain.
func (b *Board) ChainSize(stone Point) int { return int(b.chain(stone).count) }

// InAtari reports whether a stone's chain has one liberty.
func (b *Board) InAtari(stone Point) bool { return b.chain(stone).liberties.atMostOne() }

// OnlyLiberty returns the liberty of a chain in atari.
func (b *Board) OnlyLiberty(stone Point) Point { return b.chain(stone).liberties.only() }

// sides has the low bit of each of the four nearest neighbours in cell.around.
const sides = 0x55

// open has a bit of sides for each empty neighbour of p.
func (b *Board) open(p Point) uint16 {
	around := b.cells[p&mask].around
	return ^(around | around>>1) & sides
}

// beside has a bit of sides for each neighbour of p that is a stone of colour c.
func (b *Board) beside(p Point, c baduk.Color) uint16 {
	differs := b.cells[p&mask].around ^ sides*uint16(c)
	return ^(differs | differs>>1) & sides
}

// sideIndex returns the place in neighbours of the lowest of some bits of sides.
func sideIndex(side uint16) int { return bits.TrailingZeros32(uint32(side)) >> 1 & 3 }

// Legal reports whether the side to move may play on the empty point p. Suicide
// is never legal here: it is all but never a good move.
func (b *Board) Legal(p Point) bool { return b.open(p) != 0 || b.legalEnclosed(p) }

func (b *Board) legalEnclosed(p Point) bool {
	if p == b.ko {
		return false
	}
	// It takes an enemy chain in atari, or a friendly chain that is not.
	return b.makesLegal(p+b.stride) || b.makesLegal(p-1) || b.makesLegal(p+1) || b.makesLegal(p-b.stride)
}

func (b *Board) makesLegal(n Point) bool {
	c := b.colors[n&mask]
	return c != border && b.InAtari(n) != (c == b.toMove)
}
