package playout

import "github.com/kishi/kishi/baduk"

// keys are Zobrist's, by colour and cell. Only stones have any.
var keys = func() (table [4][Cells]uint64) {
	var r Random
	for c := baduk.Black; c <= baduk.White; c++ {
		for p := range table[c] {
			table[c][p] = uint64(r.Below(1<<30))<<30 | uint64(r.Below(1<<30))
		}
	}
	return table
}()

// Hash returns a hash of the stones. The board does not keep one, since playouts need none.
func (b *Board) Hash() (hash uint64) {
	for p, c := range b.colors[:b.Limit()] {
		hash ^= keys[c&3][p]
	}
	return hash
}

// HashChange returns the bits of Hash that a legal move would flip.
func (b *Board) HashChange(p Point) uint64 {
	if p == Pass {
		return 0
	}
	var taken [4]Point
	change, neighbours, enemy := keys[b.toMove&3][p&mask], b.Neighbours(p), b.toMove.Other()
	for side := b.beside(p, enemy); side != 0; side &= side - 1 {
		head := b.Head(neighbours[sideIndex(side)])
		if b.InAtari(head) && head != taken[0] && head != taken[1] && head != taken[2] {
			for q, left := head, b.ChainSize(head); left > 0; q, left = b.cells[q&mask].next, left-1 {
				change ^= keys[enemy&3][q&mask]
			}
		}
		taken[sideIndex(side)] = head
	}
	return change
}
