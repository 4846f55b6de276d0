package playout

import (
	"math/bits"

	"github.com/kishi/kishi/baduk"
)

// Captures returns how many stones the side to move takes by playing on the
// empty point p. A chain that touches p twice counts twice.
func (b *Board) Captures(p Point) int { return b.inAtariBeside(p, b.toMove.Other()) }

// Saves is like Captures, for the mover's own stones in atari that p extends.
func (b *Board) Saves(p Point) int { return b.inAtariBeside(p, b.toMove) }

func (b *Board) inAtariBeside(p Point, c baduk.Color) (stones int) {
	neighbours := b.neighbours(p)
	for side := b.beside(p, c); side != 0; side &= side - 1 {
		if n := neighbours[sideIndex(side)]; b.InAtari(n) {
			stones += b.ChainSize(n)
		}
	}
	return stones
}

// SelfAtari returns the size of the chain that the side to move leaves in atari
// by playing on p, or 0 if it has more liberties or the move captures.
func (b *Board) SelfAtari(p Point) int {
	open := b.open(p)
	if open&(open-1) != 0 {
		return 0
	}
	var after liberties
	var joined [4]Point
	neighbours, size := b.neighbours(p), 1
	if open != 0 {
		after = liberty[neighbours[sideIndex(open)]&mask]
	}
	for side := b.beside(p, b.toMove); side != 0; side &= side - 1 {
		head := b.cells[neighbours[sideIndex(side)]&mask].head
		if head != joined[0] && head != joined[1] && head != joined[2] {
			after += b.cells[head&mask].liberties
			size += int(b.cells[head&mask].count)
		}
		joined[sideIndex(side)] = head
		after -= liberty[p&mask]
	}
	if !after.atMostOne() || b.Captures(p) > 0 {
		return 0
	}
	return size
}

// twoLiberties returns the liberties of a chain, if it has exactly two.
func (b *Board) twoLiberties(stone Point) (found [2]Point, ok bool) {
	// Two points can be counted four times each at most.
	if b.chain(stone).liberties&4095 > 8 {
		return found, false
	}
	n := 0
	for p, left := stone, b.ChainSize(stone); left > 0; p, left = b.cells[p&mask].next, left-1 {
		neighbours := b.neighbours(p)
		for side := b.open(p); side != 0; side &= side - 1 {
			if l := neighbours[sideIndex(side)]; l != found[0] && l != found[1] {
				if n == 2 {
					return found, false
				}
				found[n] = l
				n++
			}
		}
	}
	return found, n == 2
}

// counterCapture returns a legal move that saves a chain of the side to move by
// taking a neighbour, or Pass.
func (b *Board) counterCapture(stone Point) Point {
	for p, left := stone, b.ChainSize(stone); left > 0; p, left = b.cells[p&mask].next, left-1 {
		neighbours := b.neighbours(p)
		for side := b.beside(p, b.toMove.Other()); side != 0; side &= side - 1 {
			if n := neighbours[sideIndex(side)]; b.InAtari(n) && b.OnlyLiberty(n) != b.ko {
				return b.OnlyLiberty(n)
			}
		}
	}
	return Pass
}

func (b *Board) openSides(p Point) int { return bits.OnesCount16(b.open(p)) }

// Line returns how far p is from the nearest edge: 1 on the first line.
func (b *Board) Line(p Point) int {
	x, y := b.xy(p)
	return 1 + min(x, y, b.width-1-x, b.height-1-y)
}

// Distance returns the number of steps along lines between two points.
func (b *Board) Distance(p, q Point) int {
	px, py := b.xy(p)
	qx, qy := b.xy(q)
	return max(px-qx, qx-px) + max(py-qy, qy-py)
}

// Lonely reports whether no stone is within the given distance of p.
func (b *Board) Lonely(p Point, distance int) bool {
	px, py := b.xy(p)
	for y := max(py-distance, 0); y <= min(py+distance, b.height-1); y++ {
		reach := distance - max(y-py, py-y)
		for x := max(px-reach, 0); x <= min(px+reach, b.width-1); x++ {
			if b.At(Point(y+1)*b.stride+Point(x+1)) != baduk.Empty {
				return false
			}
		}
	}
	return true
}
