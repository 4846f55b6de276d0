package solver

import (
	"math/bits"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/wudao/board"
)

// fact is what is known of a position with the defender to move. Below disproved, it
// is one more than the greatest allowance with which the prover has failed.
type fact uint8

const (
	nothing   fact = 0
	disproved fact = 1<<factBits - 2
	proved    fact = 1<<factBits - 1

	factBits = 6
)

// The marks in a board's guard bits that tell apart the questions asked of it.
const (
	sizeMarks             = 5 // and 11
	drawMark  board.Board = 1 << 17
	freshMark board.Board = 1 << 23
	whiteMark board.Board = 1 << 37
)

func sizeMark(size int) board.Board { return board.Board(size&1|size&2<<5) << sizeMarks }

// mostExtra is what fits the three guard bits that are left.
const mostExtra = 7

func extraMark(extra int) board.Board { return board.Board(extra&1|extra&2<<5|extra&4<<10) << 43 }

// table keeps facts for any number of threads. An entry holds the whole board,
// so there are no collisions for a proof to rest on.
type table struct{ words alphabeta.Words }

func newTable(megabytes int) *table { return &table{alphabeta.NewWords(max(megabytes, 1))} }

// slot is a board as entries hold it, and the group that it belongs in.
type slot struct{ key, group uint64 }

func (t *table) slot(b board.Board) slot {
	key := uint64(b.Own())<<factBits | uint64(b.Enemy())<<(factBits+29)
	hash := uint64(b) * 0x9e3779b97f4a7c15
	group, _ := bits.Mul64((hash^hash>>32)*0xbf58476d1ce4e5b9, uint64(len(t.words)))
	return slot{key, group}
}

func (t *table) prefetch(s slot) { t.words.Prefetch(s.group) }

func (t *table) probe(s slot) fact {
	group := &t.words[s.group]
	for i := range group {
		if entry := group[i].Load() ^ s.key; entry <= uint64(proved) {
			return fact(entry)
		}
	}
	return nothing
}

// store replaces a weaker fact about the board, or else the entry with the most stones.
func (t *table) store(s slot, f fact) {
	group := &t.words[s.group]
	victim, most := 0, -1
	for i := range group {
		entry := group[i].Load()
		if old := entry ^ s.key; entry == 0 || old <= uint64(proved) {
			if entry == 0 || fact(old) < f {
				group[i].Store(s.key | uint64(f))
			}
			return
		}
		if stones := bits.OnesCount64(entry >> factBits); stones > most {
			victim, most = i, stones
		}
	}
	group[victim].Store(s.key | uint64(f))
}
