package playout

import "github.com/kishi/kishi/baduk"

// Captures returns how many stones the side to move takes by playing on the
// empty point p. A chain that touches p twice counts twice.
func (b *Board) Captures(p Point) int { return b.inAtariBeside(p, b.toMove.Other()) }

// Saves is like Captures, for the mover's own stones in atari that p extends.
func (b *Board) Saves(p Point) int { return b.inAtariBeside(p, b.toMove) }

func (b *Board) inAtariBeside(p Point, c baduk.Color) (stones int) {
	neighbours := b.Neighbours(p)
	for side := b.beside(p, c); side != 0; side &= side - 1 {
		if n := neighbours[sideIndex(side)]; b.InAtari(n) {
			stones += b.ChainSize(n)
		}
	}
	return stones
}

// Safe reports whether a move on the empty point p is legal and no self-atari.
func (b *Board) Safe(p Point) bool {
	stones, _ := b.selfAtari(p)
	return stones == 0 && b.Legal(p)
}

// selfAtari returns the size of the chain that the side to move leaves in atari by
// playing on p, with its liberty, or 0 if it has more liberties or the move captures.
func (b *Board) selfAtari(p Point) (stones int, left Point) {
	open := b.open(p)
	if open&(open-1) != 0 {
		return 0, Pass
	}
	var after liberties
	var joined [4]Point
	neighbours, size := b.Neighbours(p), 1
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
		return 0, Pass
	}
	if after == 0 {
		return size, Pass
	}
	return size, after.only()
}

// MostLiberties is as far as liberties are counted.
const MostLiberties = 6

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
		if p = b.cells[p&mask].next; p == stone {
			return
		}
	}
}

// Liberties counts those of a stone's chain, up to MostLiberties.
func (b *Board) Liberties(stone Point) int {
	if b.ChainSize(stone) == 1 {
		return b.openSides(stone)
	}
	if b.chain(stone).liberties&4095 > 3*MostLiberties {
		return MostLiberties // or all but: few points touch a chain three times
	}
	var found few
	b.findLiberties(&found, stone, MostLiberties)
	return found.n
}

// LibertiesAfter counts, up to enough, the liberties of the chain that the side to
// move makes by playing on p. Of captured stones only those beside p are counted.
func (b *Board) LibertiesAfter(p Point, enough int) int {
	found := few{points: [8]Point{p}, n: 1}
	neighbours := b.Neighbours(p)
	for _, n := range neighbours {
		if c := b.At(n); c == baduk.Empty || c == b.toMove.Other() && b.InAtari(n) {
			found.points[found.n&7] = n
			found.n++
		}
	}
	for side := b.beside(p, b.toMove); side != 0 && found.n <= enough; side &= side - 1 {
		if n := neighbours[sideIndex(side)]; !b.InAtari(n) {
			b.findLiberties(&found, n, enough+1)
		}
	}
	return min(found.n-1, enough)
}

// twoLiberties returns the liberties of a chain, if it has exactly two.
func (b *Board) twoLiberties(stone Point) (two [2]Point, ok bool) {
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
