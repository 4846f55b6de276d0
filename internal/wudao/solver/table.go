package solver

import (
	"math/bits"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/wudao/board"
)

// status is what is known of an AND node. Between unknown and disproved, it is one more
// than the greatest capture budget with which the prover has failed.
type status uint8

const (
	unknown   status = 0
	disproved status = 1<<statusBits - 2
	proved    status = 1<<statusBits - 1

	statusBits = 6
)

// Tags in a board's guard bits keep apart its entries for different goals.
const (
	sizeShift                   = 5 // and 11
	drawTag         board.Board = 1 << 17
	irreversibleTag board.Board = 1 << 23
	whiteTag        board.Board = 1 << 37
	// forecastTags are those of a size that no board has.
	forecastTags board.Board = 1 << 11
)

func goalTags(shape *board.Shape, drawSuffices bool) board.Board {
	tags := board.Board(shape.Size&1|shape.Size&2<<5) << sizeShift
	if drawSuffices {
		tags |= drawTag
	}
	return tags
}

// maxExtra is what fits the three guard bits that are left.
const maxExtra = 7

func extraTag(extra int) board.Board { return board.Board(extra&1|extra&2<<5|extra&4<<10) << 43 }

// table is a lockless transposition table. An entry holds the whole board and its
// status, so there are no collisions for a proof to rest on.
type table struct {
	buckets    alphabeta.RawTable
	popularity popularity
}

func newTable(megabytes int) *table {
	return &table{buckets: alphabeta.NewRawTable(max(megabytes, 1))}
}

// slot is a board as entries hold it, and the bucket that it belongs in.
type slot struct{ key, bucket uint64 }

func (t *table) slot(b board.Board) slot {
	key := uint64(b.Own())<<statusBits | uint64(b.Enemy())<<(statusBits+29)
	hash := uint64(b) * 0x9e3779b97f4a7c15
	bucket, _ := bits.Mul64((hash^hash>>32)*0xbf58476d1ce4e5b9, uint64(len(t.buckets)))
	return slot{key, bucket}
}

func (t *table) prefetch(s slot) { t.buckets.Prefetch(s.bucket) }

func (t *table) probe(s slot) status {
	bucket := &t.buckets[s.bucket]
	for i := range bucket {
		if entry := bucket[i].Load() ^ s.key; entry <= uint64(proved) {
			return status(entry)
		}
	}
	return unknown
}

// store replaces a weaker status about the board, or else the entry with the most stones.
func (t *table) store(s slot, known status) {
	bucket := &t.buckets[s.bucket]
	victim, mostStones := 0, -1
	for i := range bucket {
		entry := bucket[i].Load()
		old := entry ^ s.key // just the status, if the board is the same
		if entry == 0 || old <= uint64(proved) {
			if entry == 0 || status(old) < known {
				bucket[i].Store(s.key | uint64(known))
			}
			return
		}
		if stones := bits.OnesCount64(entry >> statusBits); stones > mostStones {
			victim, mostStones = i, stones
		}
	}
	bucket[victim].Store(s.key | uint64(known))
}
