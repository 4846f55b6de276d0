package playout

import (
	"math/bits"

	"github.com/kishi/kishi/baduk"
)

// Random is a generator small enough to be inlined into a playout. It is Wang
// Yi's wyrand, and any value is a good seed.
type Random uint64

// Below returns a number from 0 to n-1.
func (r *Random) Below(n int) int {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return int(uint64(uint32(high^low)) * uint64(n) >> 32)
}

// eyeCorners says, by colour and the four diagonal neighbours, whether a point
// that the colour surrounds is a real eye.
var eyeCorners = func() (table [4][256]bool) {
	for c := baduk.Black; c <= baduk.White; c++ {
		for corners := range table[c] {
			var count [4]int
			for shift := 0; shift < 8; shift += 2 {
				count[corners>>shift&3]++
			}
			table[c][corners] = count[c.Other()]+min(count[border], 1) < 2
		}
	}
	return table
}()

// IsEye reports whether the empty point p is an eye of the side to move.
func (b *Board) IsEye(p Point) bool {
	around := b.cells[p&mask].around
	own := sides * uint16(b.toMove)
	return around&own == own && eyeCorners[b.toMove&3][around>>8]
}

// LightMove returns a random legal move that fills no eye of the mover, or Pass.
func (b *Board) LightMove(r *Random) Point {
	n := b.empties
	i := r.Below(n)
	for range n {
		if p := b.empty[i&mask]; b.open(p) != 0 || !b.IsEye(p) && b.legalEnclosed(p) {
			return p
		}
		i++
		if i == n {
			i = 0
		}
	}
	return Pass
}

// MoveLimit ends a playout that is caught in a cycle longer than a ko.
func (b *Board) MoveLimit() int { return 3 * b.Area() }

// Light plays light moves until both sides pass, and returns how many it played.
func (b *Board) Light(r *Random) (moves int) {
	for passes, limit := 0, b.MoveLimit(); passes < 2 && moves < limit; moves++ {
		p := b.LightMove(r)
		b.Play(p)
		passes++
		if p != Pass {
			passes = 0
		}
	}
	return moves
}

// Ownership sums, by point, 1 for each game in which Black had it and -1 for White.
type Ownership [Cells]int32

var sign = [4]int32{baduk.Black: 1, baduk.White: -1}

// Score returns Black's area less White's at the end of a playout, and adds who
// has each point to owners.
func (b *Board) Score(owners *Ownership) int {
	var lead int32
	for p, c := range b.colors[:b.Limit()] {
		owners[p] += sign[c&3]
		lead += sign[c&3]
	}
	for _, p := range b.Empties() {
		owner := int32(min(b.beside(p, baduk.Black), 1)) - int32(min(b.beside(p, baduk.White), 1))
		owners[p&mask] += owner
		lead += owner
	}
	return int(lead)
}
