package position

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// life finds the stones that live even if their owner always passes, after Benson,
// "Life in the game of Go" (1976), and from them who holds each point.
type life struct {
	owner [cells]baduk.Color
	// For the colour in hand, label has each stone's index in eyes, and each other
	// point's index in regions. Index zero is for the wall.
	label   [cells]int16
	eyes    []int16 // of each chain
	regions []region
	queue   []cell
}

// region is a connected set of points without a stone of the colour in hand.
type region struct {
	// eyeOf lists the chains that have all its empty points as liberties, and zeros.
	eyeOf [4]int16
	inner int16 // points that touch no chain
	// invaded says that it holds an opposing stone, and unsafe that it touches a
	// chain that can die.
	invaded, unsafe bool
}

// findOwners gives each point to the side that has it for certain, or else to its
// stone, or else to the side that alone surrounds it.
func (p *Position) findOwners(suicide bool) *[cells]baduk.Color {
	l := &p.life
	clear(l.owner[:])
	for c := baduk.Black; c <= baduk.White; c++ {
		p.divide(c, suicide)
		if len(l.eyes) == 1 {
			continue
		}
		for p.discount(c) {
		}
		for _, at := range p.points {
			if p.color[at] == c {
				if l.eyes[l.label[at]] >= 2 {
					l.owner[at] = c
				}
			} else if r := &l.regions[l.label[at]]; !r.unsafe && (r.inner <= 1 || !r.invaded) || !r.invaded && l.owner[at] == baduk.Empty {
				l.owner[at] = c
			}
		}
	}
	for _, at := range p.points {
		if l.owner[at] == baduk.Empty {
			l.owner[at] = p.color[at]
		}
	}
	return &l.owner
}

// divide labels the chains of a colour, and then the regions between them.
func (p *Position) divide(c baduk.Color, suicide bool) {
	l := &p.life
	clear(l.label[:])
	l.eyes, l.regions = append(l.eyes[:0], 0), append(l.regions[:0], region{})
	for _, at := range p.points {
		if p.color[at] == c && l.label[at] == 0 {
			p.spread(at, c, int16(len(l.eyes)))
			l.eyes = append(l.eyes, 0)
		}
	}
	for _, start := range p.points {
		if p.color[start] != baduk.Empty || l.label[start] != 0 {
			continue
		}
		r := region{eyeOf: p.chainsBeside(start, c)}
		for _, at := range p.spread(start, c, int16(len(l.regions))) {
			beside := p.chainsBeside(at, c)
			if beside == [4]int16{} {
				r.inner++
			}
			r.invaded = r.invaded || p.color[at] != baduk.Empty
			// By a suicide the opponent can empty the points of its own stones.
			for i, chain := range r.eyeOf {
				if chain != 0 && (suicide || p.color[at] == baduk.Empty) && !slices.Contains(beside[:], chain) {
					r.eyeOf[i] = 0
				}
			}
		}
		l.regions = append(l.regions, r)
	}
}

// spread labels and returns the chain of c, or the region, that has a cell.
func (p *Position) spread(start cell, c baduk.Color, label int16) []cell {
	l, inChain := &p.life, p.color[start] == c
	l.queue, l.label[start] = append(l.queue[:0], start), label
	for i := 0; i < len(l.queue); i++ {
		for _, next := range l.queue[i].neighbours() {
			if l.label[next] == 0 && p.color[next] != wall && (p.color[next] == c) == inChain {
				l.queue, l.label[next] = append(l.queue, next), label
			}
		}
	}
	return l.queue
}

// chainsBeside lists once each chain of c that touches a cell.
func (p *Position) chainsBeside(at cell, c baduk.Color) (chains [4]int16) {
	for i, next := range at.neighbours() {
		if label := p.life.label[next]; p.color[next] == c && !slices.Contains(chains[:i], label) {
			chains[i] = label
		}
	}
	return chains
}

// discount counts each chain's safe eyes. It then marks the regions beside a chain
// with fewer than two as unsafe, and reports whether any was safe before.
func (p *Position) discount(c baduk.Color) (changed bool) {
	l := &p.life
	clear(l.eyes)
	for _, r := range l.regions {
		for _, chain := range r.eyeOf {
			if !r.unsafe {
				l.eyes[chain]++
			}
		}
	}
	for _, at := range p.points {
		if p.color[at] != c || l.eyes[l.label[at]] >= 2 {
			continue
		}
		for _, next := range at.neighbours() {
			if p.color[next] != c && p.color[next] != wall && !l.regions[l.label[next]].unsafe {
				l.regions[l.label[next]].unsafe, changed = true, true
			}
		}
	}
	return changed
}
