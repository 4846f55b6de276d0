package alphabeta

import (
	"math/bits"
	"sync/atomic"

	"github.com/kishi/kishi/internal/compute/hugepages"
)

// Move is a game's own move, which must be below 2048.
type Move uint16

// Bound says how a stored score relates to the true one.
type Bound uint8

// The bounds. An entry with none holds only a move.
const (
	NoBound Bound = iota
	Lower
	Upper
	Exact = Lower | Upper
)

// BoundOf returns the bound that a search in (alpha, beta) puts on its result.
func BoundOf(score, alpha, beta Score) Bound {
	switch {
	case score >= beta:
		return Lower
	case score <= alpha:
		return Upper
	}
	return Exact
}

// Entry is a transposition table entry. It is one word, so that threads need no
// lock: from the top, 24 bits of the key, then score 16, move 11, depth 7,
// generation 4 and bound 2. The zero Entry knows nothing.
type Entry uint64

const (
	checkShift      = 40
	scoreShift      = 24
	moveShift       = 13
	depthShift      = 6
	generationShift = 2
	generations     = 16
)

// Move returns the best move found. Keys can collide, so it may be illegal.
func (e Entry) Move() Move { return Move(e >> moveShift & 2047) }

// Depth returns the depth of the search that made the entry.
func (e Entry) Depth() int { return int(e >> depthShift & 127) }

// Score returns the score as seen at a ply, and how it bounds the true one.
func (e Entry) Score(ply int) (Score, Bound) {
	return Score(int16(e >> scoreShift)).rebased(-ply), Bound(e & 3)
}

func (e Entry) generation() int { return int(e >> generationShift % generations) }

// Cutoff returns the entry's score, and whether that settles a search of the
// given depth and window.
func (e Entry) Cutoff(depth, ply int, alpha, beta Score) (Score, bool) {
	score, bound := e.Score(ply)
	return score, e.Depth() >= depth &&
		(bound == Exact || bound == Lower && score >= beta || bound == Upper && score <= alpha)
}

// bucket holds the entries whose keys share a place in the table.
type bucket [4]atomic.Uint64

const bucketBytes = 32

// Table is a lockless transposition table that any number of threads may share.
type Table struct {
	buckets    []bucket
	generation int
}

// NewTable returns a table of the given size.
func NewTable(megabytes int) *Table {
	return &Table{buckets: hugepages.Make[bucket](megabytes << 20 / bucketBytes)}
}

// The top of a key picks the bucket, and its bottom is kept as the check.
func (t *Table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (e Entry) matches(key uint64) bool { return (uint64(e)^key<<checkShift)>>checkShift == 0 }

// Prefetch starts to bring a key's entry from memory, for a Probe a little later.
func (t *Table) Prefetch(key uint64) { prefetch(t.bucket(key)) }

// Probe returns the entry for a key, or the zero Entry.
func (t *Table) Probe(key uint64) Entry {
	// Which entry matches cannot be predicted, so no branch depends on it.
	b := t.bucket(key)
	pick := func(i int, otherwise Entry) Entry {
		e := Entry(b[i].Load())
		difference := (uint64(e) ^ key<<checkShift) >> checkShift
		same := Entry(int64(difference-1) >> 63) // all ones if there is no difference
		return e&same | otherwise&^same
	}
	return pick(0, pick(1, pick(2, pick(3, 0))))
}

// Store records a search of the given depth, made at the given ply.
// It replaces the position's own entry, or else the shallowest and oldest.
func (t *Table) Store(key uint64, move Move, score Score, bound Bound, depth, ply int) {
	bucket := t.bucket(key)
	victim, leastPriority := 0, 1<<30
	for i := range bucket {
		e := Entry(bucket[i].Load())
		age := (t.generation - e.generation()) & (generations - 1)
		if e.matches(key) {
			if age == 0 && bound != Exact && e.Depth() > depth+2 {
				return
			}
			victim = i
			break
		}
		priority := e.Depth() - 4*age
		if e == 0 || priority < leastPriority {
			victim, leastPriority = i, priority
			if e == 0 {
				break // buckets fill in order, so no match lies further on
			}
		}
	}

	entry := key<<checkShift |
		uint64(uint16(score.rebased(ply)))<<scoreShift |
		uint64(move)<<moveShift |
		uint64(depth)<<depthShift |
		uint64(t.generation)<<generationShift |
		uint64(bound)
	bucket[victim].Store(entry)
}

// newSearch begins a generation, so that older entries are replaced first.
func (t *Table) newSearch() { t.generation = (t.generation + 1) % generations }
