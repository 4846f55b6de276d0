package playout

import "github.com/kishi/kishi/baduk"

// Each kind of reply is tried with a chance, in per cent, that leaves room for
// the moves that it would always hide.
const (
	atariChance      = 90
	twoLibertyChance = 50
	shapeChance      = 95
)

// choice picks one of the moves offered to it, each with the same chance.
type choice struct {
	move    Point
	offered int
}

func (c *choice) offer(p Point, r *Random) {
	if c.offered++; r.Below(c.offered) == 0 {
		c.move = p
	}
}

// TacticalMove returns a plausible answer to the last move, or else a random
// move that fills no eye and wastes no stones, or Pass.
func (b *Board) TacticalMove(r *Random) Point {
	if b.last != Pass {
		if p := b.reply(r); p != Pass {
			return p
		}
	}
	n := b.empties
	i := r.Below(n)
	for range n {
		if p := b.empty[i&mask]; b.sensible(p) {
			return p
		}
		if i++; i == n {
			i = 0
		}
	}
	return Pass
}

// sensible reports whether a move on the empty point p is legal, fills no eye
// and wastes no stones.
func (b *Board) sensible(p Point) bool {
	open := b.open(p)
	return open&(open-1) != 0 || !b.IsEye(p) && b.Legal(p) && !b.wasteful(p)
}

// Safe reports whether a move on the empty point p is legal and no self-atari.
func (b *Board) Safe(p Point) bool { return b.Legal(p) && b.SelfAtari(p) == 0 }

func (b *Board) reply(r *Random) Point {
	// Step 1. Take the last stone if it is in atari, or save what it put in atari.
	var c choice
	last, neighbours, touched := b.last, b.neighbours(b.last), b.beside(b.last, b.toMove)
	if r.Below(100) < atariChance {
		if b.At(last) == b.toMove.Other() && b.InAtari(last) && b.OnlyLiberty(last) != b.ko {
			c.offer(b.OnlyLiberty(last), r)
		}
		for side := touched; side != 0; side &= side - 1 {
			if stone := neighbours[sideIndex(side)]; b.InAtari(stone) {
				if p := b.counterCapture(stone); p != Pass {
					c.offer(p, r)
				} else if p := b.OnlyLiberty(stone); b.Safe(p) {
					c.offer(p, r)
				}
			}
		}
		if c.offered > 0 {
			return c.move
		}
	}

	// Step 2. Take the point that leaves the opponent one eye.
	if p := b.VitalPoint(); p != Pass {
		return p
	}

	// Step 3. Where a chain has two liberties, take the one that would gain more.
	if r.Below(100) < twoLibertyChance {
		if b.At(last) == b.toMove.Other() {
			b.offerLiberties(&c, last, r)
		}
		for side := touched; side != 0; side &= side - 1 {
			b.offerLiberties(&c, neighbours[sideIndex(side)], r)
		}
		if c.offered > 0 {
			return c.move
		}
	}

	// Step 4. Make a good shape next to the last move.
	if r.Below(100) < shapeChance {
		north, south := last+b.stride, last-b.stride
		for _, p := range [...]Point{north - 1, north, north + 1, last - 1, last + 1, south - 1, south, south + 1} {
			if b.At(p) == baduk.Empty && b.GoodShape(p) && b.Safe(p) && !b.IsEye(p) {
				c.offer(p, r)
			}
		}
	}
	return c.move
}

func (b *Board) offerLiberties(c *choice, stone Point, r *Random) {
	if found, ok := b.twoLiberties(stone); ok {
		for _, p := range found {
			if b.openSides(p) >= 2 {
				c.offer(p, r)
			}
		}
	}
}

// Tactical plays tactical moves until both sides pass, and appends them to moves,
// which must have room for MoveLimit more if nothing is to be allocated.
func (b *Board) Tactical(r *Random, moves []Point) []Point {
	for passes, left := 0, b.MoveLimit(); passes < 2 && left > 0; left-- {
		p := b.TacticalMove(r)
		b.Play(p)
		moves = append(moves, p)
		if passes++; p != Pass {
			passes = 0
		}
	}
	return moves
}
