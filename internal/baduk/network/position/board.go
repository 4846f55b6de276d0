package position

import (
	"math/rand/v2"

	"github.com/kishi/kishi/baduk"
)

// cell is a place on a grid that has a wall around the board. Zero is no cell.
type cell int16

const (
	stride = baduk.MaxSize + 1
	cells  = (baduk.MaxSize+2)*stride + 1
	wall   = baduk.White + 1
)

func (c cell) neighbours() [4]cell { return [4]cell{c - stride, c - 1, c + 1, c + stride} }

var stoneKeys = func() (keys [cells][3]uint64) {
	random := rand.NewPCG(22, 19)
	for c := range keys {
		keys[c][baduk.Black], keys[c][baduk.White] = random.Uint64(), random.Uint64()
	}
	return keys
}()

// board is stones with moves that can be taken back. It finds chains by flood fill,
// which stops as soon as a question is answered.
type board struct {
	color [cells]baduk.Color
	key   uint64
	ko    cell // where a stone may not be retaken at once

	changes []change
	taken   []cell // the stones that each change removed, in order

	// chain and free hold the stones and the liberties that the last count met.
	chain []cell
	free  [4]cell
	// A cell has been met by that count if its mark equals the stamp.
	mark  [cells]uint64
	stamp uint64
}

// change is a move, with what undoing it must restore.
type change struct {
	at, ko     cell // at is zero for a pass
	mover      baduk.Color
	suicide    bool
	firstTaken int32
	key        uint64
}

func (b *board) set(at cell, c baduk.Color) {
	b.key ^= stoneKeys[at][b.color[at]] ^ stoneKeys[at][c]
	b.color[at] = c
}

// liberties counts those of the chain at a cell, up to most, which is at most four.
// If it has fewer, b.chain is the whole of it.
func (b *board) liberties(at cell, most int) (n int) {
	b.stamp++
	own := b.color[at]
	b.chain, b.mark[at] = append(b.chain[:0], at), b.stamp
	for i := 0; i < len(b.chain); i++ {
		for _, next := range b.chain[i].neighbours() {
			if b.mark[next] == b.stamp {
				continue
			}
			b.mark[next] = b.stamp
			switch b.color[next] {
			case own:
				b.chain = append(b.chain, next)
			case baduk.Empty:
				b.free[n], n = next, n+1
				if n == most {
					return n
				}
			}
		}
	}
	return n
}

// beside counts the neighbours of a cell that hold c.
func (b *board) beside(at cell, c baduk.Color) (n int) {
	for _, next := range at.neighbours() {
		if b.color[next] == c {
			n++
		}
	}
	return n
}

func (b *board) takeIfSmothered(at cell) bool {
	if b.liberties(at, 1) > 0 {
		return false
	}
	for _, stone := range b.chain {
		b.set(stone, baduk.Empty)
	}
	b.taken = append(b.taken, b.chain...)
	return true
}

// play puts a stone on an empty cell, or passes, whatever the rules say. It returns
// how many of the mover's own stones die.
func (b *board) play(at cell, mover baduk.Color) (suicide int) {
	first := len(b.taken)
	b.changes = append(b.changes, change{at: at, ko: b.ko, mover: mover, firstTaken: int32(first), key: b.key})
	b.ko = 0
	if at == 0 {
		return 0
	}
	b.set(at, mover)
	for _, next := range at.neighbours() {
		if b.color[next] == mover.Other() {
			b.takeIfSmothered(next)
		}
	}
	switch taken := len(b.taken) - first; {
	case taken == 1 && b.beside(at, mover) == 0 && b.beside(at, baduk.Empty) == 1:
		b.ko = b.taken[first]
	case taken == 0 && b.takeIfSmothered(at):
		b.changes[len(b.changes)-1].suicide = true
		return len(b.taken) - first
	}
	return 0
}

func (b *board) undo() {
	last := b.changes[len(b.changes)-1]
	victim := last.mover.Other()
	if last.suicide {
		victim = last.mover
	}
	for _, stone := range b.taken[last.firstTaken:] {
		b.color[stone] = victim
	}
	if last.at != 0 {
		b.color[last.at] = baduk.Empty
	}
	b.key, b.ko = last.key, last.ko
	b.changes, b.taken = b.changes[:len(b.changes)-1], b.taken[:last.firstTaken]
}

// try plays a stone unless it is a suicide or retakes a ko, and reports whether it did.
func (b *board) try(at cell, mover baduk.Color) bool {
	if at == b.ko {
		return false
	}
	if b.play(at, mover) > 0 {
		b.undo()
		return false
	}
	return true
}
