package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

type point = baduk.Point

// A board's cells are indexed by the points of the rules, which leave a border.
const (
	stride = baduk.MaxSize + 1
	cells  = (baduk.MaxSize+2)*stride + 2
	border = baduk.Black | baduk.White
)

func neighbours(p point) [4]point { return [4]point{p - stride, p - 1, p + 1, p + stride} }

func diagonals(p point) [4]point {
	return [4]point{p - stride - 1, p - stride + 1, p + stride - 1, p + stride + 1}
}

// cell is what stands on a point.
type cell struct {
	color baduk.Color
	// living marks the stones that the count takes for alive, as against dead stones and
	// those that are only being tried.
	living bool
}

// board is a position on which moves are tried and taken back. It knows no ko.
type board struct {
	cells   [cells]cell
	points  []point // all that are on the board
	changes []change
	seen    [cells]uint32 // a point is seen if it has the latest stamp
	stamp   uint32
	queue   []point
}

type change struct {
	at  point
	was cell
}

// newBoard returns a board on which every stone is living.
func newBoard(from *baduk.Board) *board {
	b := &board{points: slices.Collect(from.Points())}
	for p := range b.cells {
		b.cells[p].color = border
	}
	for _, p := range b.points {
		b.cells[p] = cell{from.At(p), from.At(p) != baduk.Empty}
	}
	return b
}

func (b *board) at(p point) baduk.Color { return b.cells[p].color }

// holds reports whether a living stone of c is on p.
func (b *board) holds(p point, c baduk.Color) bool { return b.cells[p] == cell{c, true} }

// vacant reports whether p is empty, or will be once the dead are taken off.
func (b *board) vacant(p point) bool { return !b.cells[p].living && b.at(p) != border }

// touches reports whether a living stone of c is beside p.
func (b *board) touches(p point, c baduk.Color) bool {
	return b.holds(p-stride, c) || b.holds(p-1, c) || b.holds(p+1, c) || b.holds(p+stride, c)
}

func (b *board) set(p point, to cell) {
	b.changes = append(b.changes, change{p, b.cells[p]})
	b.cells[p] = to
}

// now returns a time to which restore can go back.
func (b *board) now() int { return len(b.changes) }

func (b *board) restore(time int) {
	for _, c := range slices.Backward(b.changes[time:]) {
		b.cells[c.at] = c.was
	}
	b.changes = b.changes[:time]
}

// flood returns p and the points that it reaches through those that belong. The list is
// good until the next flood or count of liberties.
func (b *board) flood(p point, belongs func(point) bool) []point {
	b.stamp++
	b.queue, b.seen[p] = append(b.queue[:0], p), b.stamp
	for i := 0; i < len(b.queue); i++ {
		for _, n := range neighbours(b.queue[i]) {
			if b.seen[n] != b.stamp && belongs(n) {
				b.queue, b.seen[n] = append(b.queue, n), b.stamp
			}
		}
	}
	return b.queue
}

// chain returns the stones joined to one, as flood does.
func (b *board) chain(stone point) []point {
	return b.flood(stone, func(p point) bool { return b.at(p) == b.at(stone) })
}

// parts divides the points that belong into connected sets.
func (b *board) parts(belongs func(point) bool) (parts [][]point) {
	var taken [cells]bool
	for _, p := range b.points {
		if !taken[p] && belongs(p) {
			part := slices.Clone(b.flood(p, belongs))
			for _, q := range part {
				taken[q] = true
			}
			parts = append(parts, part)
		}
	}
	return parts
}

func (b *board) chains(c baduk.Color) [][]point {
	return b.parts(func(p point) bool { return b.at(p) == c })
}

// liberties returns all the empty points beside some stones.
func (b *board) liberties(stones []point) (points []point) {
	for _, p := range stones {
		for _, n := range neighbours(p) {
			if b.at(n) == baduk.Empty && !slices.Contains(points, n) {
				points = append(points, n)
			}
		}
	}
	return points
}

// plenty is the number of liberties at which counting stops.
const plenty = 5

// breath describes a chain. With plenty of liberties the rest is not filled in.
type breath struct {
	count     int
	liberties [plenty]point
	first     point // the least of its stones, which names it
	size      int
	living    int  // stones
	outer     bool // it touches a living enemy
}

// matters reports whether the chain's capture would change the count. Dead stones gain
// nothing by taking a stone or two, which are then taken back with them.
func (c *breath) matters() bool { return c.living > 0 && c.outer || c.living > 2 }

func (c *breath) points() []point { return c.liberties[:c.count] }

func (b *board) breath(stone point) (c breath) {
	color := b.at(stone)
	b.stamp++
	b.queue, b.seen[stone], c.first = append(b.queue[:0], stone), b.stamp, stone
	for ; c.size < len(b.queue); c.size++ {
		p := b.queue[c.size]
		c.first = min(c.first, p)
		if b.cells[p].living {
			c.living++
		}
		for _, n := range neighbours(p) {
			if b.seen[n] == b.stamp {
				continue
			}
			b.seen[n] = b.stamp
			if b.at(n) == color {
				b.queue = append(b.queue, n)
			} else if b.at(n) == baduk.Empty {
				c.liberties[c.count] = n
				c.count++
				if c.count == plenty {
					return c
				}
			} else if b.cells[n].living {
				c.outer = true
			}
		}
	}
	return c
}

// outcome is what a move did.
type outcome struct {
	legal      bool
	taken      int
	tookLiving bool
	ko         point // the stone taken, if the move can be taken back in the same way
	own        breath
}

// play puts a stone on a point. An illegal move changes nothing.
func (b *board) play(p point, stone cell) (o outcome) {
	if b.at(p) != baduk.Empty {
		return o
	}
	before, last := b.now(), baduk.Pass
	b.set(p, stone)
	for _, n := range neighbours(p) {
		if b.at(n) != stone.color.Other() {
			continue
		}
		if prey := b.breath(n); prey.count == 0 {
			for _, last = range b.queue {
				b.set(last, cell{})
			}
			o.taken, o.tookLiving = o.taken+prey.size, o.tookLiving || prey.matters()
		}
	}
	o.own = b.breath(p)
	if o.own.count == 0 {
		b.restore(before)
		return outcome{}
	}
	o.legal = true
	if o.taken == 1 && o.own.size == 1 && o.own.count == 1 {
		o.ko = last
	}
	return o
}
