package playout

import "github.com/kishi/kishi/baduk"

// Safe reports whether a move on the empty point p is legal, and either captures or is no
// self-atari.
func (b *Board) Safe(p Point) bool {
	if !b.Legal(p) {
		return false
	}
	found := few{points: [8]Point{p}, n: 1}
	for _, n := range b.Neighbours(p) {
		switch c := b.At(n); {
		case c == baduk.Empty:
			found.add(n)
		case c == b.toMove:
			b.findLiberties(&found, n, 3)
		case c != border && b.InAtari(n):
			return true
		}
	}
	return found.n >= 3 // p itself, and two liberties
}

// few is a short list of distinct points.
type few struct {
	points [8]Point
	n      int
}

// add appends p if it is new. No more than the room is ever added.
func (f *few) add(p Point) {
	known := false
	for _, q := range f.points[:f.n] {
		known = known || q == p
	}
	if !known {
		f.points[f.n&7] = p
		f.n++
	}
}

// findLiberties adds a chain's liberties to a list, until that has enough.
func (b *Board) findLiberties(found *few, stone Point, enough int) {
	for p := stone; ; {
		neighbours := b.Neighbours(p)
		for side := b.open(p); side != 0; side &= side - 1 {
			if found.n >= enough {
				return
			}
			found.add(neighbours[sideIndex(side)])
		}
		p = b.cells[p&mask].next
		if p == stone {
			return
		}
	}
}

// TwoLiberties returns the liberties of a chain, if it has exactly two.
func (b *Board) TwoLiberties(stone Point) (two [2]Point, ok bool) {
	// Two points can be counted four times each at most.
	if b.chain(stone).liberties&4095 > 8 {
		return two, false
	}
	var found few
	b.findLiberties(&found, stone, 3)
	return [2]Point(found.points[:]), found.n == 2
}

// counterCapture returns a legal move that saves a chain of the side to move by
// taking a neighbour, or Pass.
func (b *Board) counterCapture(stone Point) Point {
	for p, left := stone, b.ChainSize(stone); left > 0; p, left = b.cells[p&mask].next, left-1 {
		neighbours := b.Neighbours(p)
		for side := b.beside(p, b.toMove.Other()); side != 0; side &= side - 1 {
			if n := neighbours[sideIndex(side)]; b.InAtari(n) && b.OnlyLiberty(n) != b.ko {
				return b.OnlyLiberty(n)
			}
		}
	}
	return Pass
}

// openSides counts the empty neighbours of p. Package bits would first ask the processor
// whether it can count.
func (b *Board) openSides(p Point) int {
	open := int(b.open(p))
	open += open >> 4
	return open&3 + open>>2&3
}

// Line returns how far p is from the nearest edge: 1 on the first line.
func (b *Board) Line(p Point) int {
	x, y := b.xy(p)
	return 1 + min(x, y, b.width-1-x, b.height-1-y)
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
