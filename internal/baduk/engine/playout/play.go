package playout

import "github.com/kishi/kishi/baduk"

// Play makes a legal move for the side to move.
func (b *Board) Play(p Point) {
	us := b.toMove
	b.toMove = us.Other()
	b.ko = Pass
	b.taken = 0
	if p == Pass {
		return
	}
	stone := &b.cells[p&mask]
	b.empties--
	moved := b.empty[b.empties&mask]
	b.empty[stone.count&mask] = moved
	b.cells[moved&mask].count = stone.count
	b.recolor(p, us)

	// Empty points and the border share a head whose liberties mean nothing, which
	// spares a branch for each neighbour.
	north := p + b.stride
	south := p - b.stride
	lost := liberty[p&mask]
	b.chain(north).liberties -= lost
	b.chain(p - 1).liberties -= lost
	b.chain(p + 1).liberties -= lost
	b.chain(south).liberties -= lost
	open := liberties(b.open(p))
	stone.liberties = liberty[north&mask]*(open&1) + liberty[(p-1)&mask]*(open>>2&1) +
		liberty[(p+1)&mask]*(open>>4&1) + liberty[south&mask]*(open>>6&1)
	stone.head = p
	stone.next = p
	stone.count = 1

	neighbours := b.Neighbours(p)
	friends := b.beside(p, us)
	for side := friends; side != 0; side &= side - 1 {
		b.join(stone.head, b.cells[neighbours[sideIndex(side)]&mask].head)
	}
	for side := b.beside(p, us.Other()); side != 0; side &= side - 1 {
		if n := neighbours[sideIndex(side)]; b.chain(n).liberties == 0 && b.colors[n&mask] != baduk.Empty {
			b.capture(n)
			b.ko = n
		}
	}
	if b.taken != 1 || friends != 0 || open != 0 {
		b.ko = Pass
	}
}

// join merges two chains, given by their heads, under the head of the larger.
func (b *Board) join(head, other Point) {
	if head == other {
		return
	}
	if b.cells[head&mask].count <= b.cells[other&mask].count {
		head, other = other, head
	}
	large := &b.cells[head&mask]
	small := &b.cells[other&mask]
	large.liberties += small.liberties
	large.count += small.count
	for p := other; b.cells[p&mask].head != head; p = b.cells[p&mask].next {
		b.cells[p&mask].head = head
	}
	large.next, small.next = small.next, large.next
}

func (b *Board) capture(stone Point) {
	color := b.colors[stone&mask]
	for p := stone; b.colors[p&mask] == color; p = b.cells[p&mask].next {
		gained := liberty[p&mask]
		b.chain(p + b.stride).liberties += gained
		b.chain(p - 1).liberties += gained
		b.chain(p + 1).liberties += gained
		b.chain(p - b.stride).liberties += gained
		b.vacate(p, color)
		b.taken++
	}
}

// vacate makes p, which holds the given colour, an empty point.
func (b *Board) vacate(p Point, was baduk.Color) {
	b.recolor(p, was)
	b.cells[p&mask].head = Pass
	b.cells[p&mask].count = uint16(b.empties)
	b.empty[b.empties&mask] = p
	b.empties++
}

// recolor changes p from empty to c, or back.
func (b *Board) recolor(p Point, c baduk.Color) {
	b.colors[p&mask] ^= c
	north := p + b.stride
	south := p - b.stride
	code := uint16(c)
	b.cells[south&mask].around ^= code
	b.cells[(p+1)&mask].around ^= code << 2
	b.cells[(p-1)&mask].around ^= code << 4
	b.cells[north&mask].around ^= code << 6
	b.cells[(south+1)&mask].around ^= code << 8
	b.cells[(south-1)&mask].around ^= code << 10
	b.cells[(north+1)&mask].around ^= code << 12
	b.cells[(north-1)&mask].around ^= code << 14
}
