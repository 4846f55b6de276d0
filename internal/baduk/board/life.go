package board

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// Life finds the chains of one colour that are unconditionally alive, or pass-alive: they
// cannot be captured even if their owner always passes. It is the algorithm of Benson, "Life
// in the game of Go" (1976). The zero value is ready, and once warm it allocates nothing.
type Life struct {
	board *Board
	color baduk.Color
	// labels has each own stone's index in vitalRegions, and each other point's index in
	// regions. Index zero is for the border.
	labels       [grid.Cells]int16
	vitalRegions []int16 // by chain, how many it has
	regions      []region
	queue        []baduk.Point
}

// region is a maximal connected set of points without an own stone.
type region struct {
	// vitalTo lists the chains that have all its empty points as liberties, and zeros.
	vitalTo     [4]int16
	interior    int16 // how many of its points touch no own stone
	hasOpponent bool
	removed     bool // it touches a chain that can be captured
}

// Find analyses a board for a colour. If suicide is legal, the opponent can also empty the
// points of its own stones.
func (l *Life) Find(b *Board, c baduk.Color, suicide bool) {
	l.board = b
	l.color = c
	l.label(suicide)
	for l.removeRegions() {
	}
}

// Alive reports whether an unconditionally alive stone of the colour is on p.
func (l *Life) Alive(p baduk.Point) bool {
	return l.board.colors[p] == l.color && l.vitalRegions[l.labels[p]] >= 2
}

// Territory reports whether p is pass-alive territory: living chains enclose it, and leave
// the opponent no room for two eyes, or it holds no opposing stone.
func (l *Life) Territory(p baduk.Point) bool {
	r := l.regionAt(p)
	return r != nil && !r.removed && (r.interior <= 1 || !r.hasOpponent)
}

// Surrounded reports whether p is in an empty region that borders the colour alone.
func (l *Life) Surrounded(p baduk.Point) bool {
	r := l.regionAt(p)
	return r != nil && !r.hasOpponent
}

// regionAt returns nil for an own stone, and everywhere if the colour has no stone.
func (l *Life) regionAt(p baduk.Point) *region {
	if l.board.colors[p] == l.color || len(l.vitalRegions) == 1 {
		return nil
	}
	return &l.regions[l.labels[p]]
}

// label numbers the chains, and then the regions between them.
func (l *Life) label(suicide bool) {
	b := l.board
	clear(l.labels[:])
	l.vitalRegions = append(l.vitalRegions[:0], 0)
	l.regions = append(l.regions[:0], region{})

	for _, p := range b.points {
		if b.colors[p] == l.color && l.labels[p] == 0 {
			l.fill(p, int16(len(l.vitalRegions)))
			l.vitalRegions = append(l.vitalRegions, 0)
		}
	}

	for _, start := range b.points {
		if b.colors[start] != baduk.Empty || l.labels[start] != 0 {
			continue
		}
		r := region{vitalTo: l.chainsBeside(start)}
		for _, p := range l.fill(start, int16(len(l.regions))) {
			beside := l.chainsBeside(p)
			if beside == [4]int16{} {
				r.interior++
			}
			empty := b.colors[p] == baduk.Empty
			r.hasOpponent = r.hasOpponent || !empty
			for i, chain := range r.vitalTo {
				if chain != 0 && (empty || suicide) && !slices.Contains(beside[:], chain) {
					r.vitalTo[i] = 0
				}
			}
		}
		l.regions = append(l.regions, r)
	}
}

// fill labels and returns the chain, or the region, that has a point.
func (l *Life) fill(start baduk.Point, label int16) []baduk.Point {
	colors := &l.board.colors
	inChain := colors[start] == l.color
	l.labels[start] = label
	l.queue = append(l.queue[:0], start)
	for i := 0; i < len(l.queue); i++ {
		for _, n := range grid.Neighbours(l.queue[i]) {
			if l.labels[n] == 0 && colors[n] != OffBoard && (colors[n] == l.color) == inChain {
				l.labels[n] = label
				l.queue = append(l.queue, n)
			}
		}
	}
	return l.queue
}

// chainsBeside lists once each own chain that touches a point.
func (l *Life) chainsBeside(p baduk.Point) (chains [4]int16) {
	for i, n := range grid.Neighbours(p) {
		if l.board.colors[n] == l.color && !slices.Contains(chains[:i], l.labels[n]) {
			chains[i] = l.labels[n]
		}
	}
	return chains
}

// removeRegions is one round of Benson's algorithm. It counts each chain's vital regions,
// removes the regions beside a chain with fewer than two, and reports whether there were any.
func (l *Life) removeRegions() (changed bool) {
	b := l.board
	clear(l.vitalRegions)
	for _, r := range l.regions {
		if r.removed {
			continue
		}
		for _, chain := range r.vitalTo {
			l.vitalRegions[chain]++
		}
	}

	for _, p := range b.points {
		if b.colors[p] != l.color || l.vitalRegions[l.labels[p]] >= 2 {
			continue
		}
		for _, n := range grid.Neighbours(p) {
			if b.colors[n] != l.color && b.colors[n] != OffBoard && !l.regions[l.labels[n]].removed {
				l.regions[l.labels[n]].removed = true
				changed = true
			}
		}
	}
	return changed
}
