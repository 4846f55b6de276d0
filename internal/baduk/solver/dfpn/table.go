package dfpn

import (
	"math/bits"
	"sync/atomic"

	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/compute/hugepages"
)

// table is the transposition table, which grows in place to a bound. Threads share it by lockless
// hashing: a slot's two words check each other, so a torn one reads as absent.
// Nothing in it depends on the path by which a position was reached.
type table struct {
	buckets []bucket // the part of the memory that is in use
	memory  hugepages.Reserved[bucket]
}

type bucket [4]struct{ check, data atomic.Uint64 }

const bucketBytes = 64

// The low bits of a slot's check hold its move, its effort and its state. The other 49
// are the low bits of the key, whose high bits chose the bucket.
const (
	effortShift = 7
	stateShift  = 13
	keyShift    = 15

	openState, wonState, lostState = 1, 2, 3
)

// minBuckets is the fewest with which a slot's place and check give its whole key.
const minBuckets = 1 << keyShift

// newTable returns a small table that may grow to the given size, or to 2 MB.
func newTable(bytes int) *table {
	fitting := max(bytes/bucketBytes, minBuckets)
	t := &table{memory: hugepages.Reserve[bucket](fitting - fitting%minBuckets)}
	t.memory.UseHugePages()
	t.buckets = t.memory.Elements[:minBuckets]
	return t
}

// room returns how many nodes in all may be searched before the table should grow.
func (t *table) room() uint64 {
	if len(t.buckets) == len(t.memory.Elements) {
		return 1 << 62
	}
	return 4 * uint64(len(t.buckets))
}

// grow enlarges the table. No search may be running. An entry can only move up, so the last move first.
func (t *table) grow() {
	old := t.buckets
	t.buckets = t.memory.Elements[:min(4*len(old), len(t.memory.Elements))]
	for index := len(old) - 1; index >= 0; index-- {
		high := uint64(index/(len(old)/minBuckets)) << (64 - keyShift)
		var checks, data [len(bucket{})]uint64
		for i := range old[index] {
			data[i] = old[index][i].data.Swap(0)
			checks[i] = xorData(old[index][i].check.Swap(0), data[i])
		}
		for i, check := range checks {
			if check != 0 {
				t.store(high|check>>keyShift, unpack(check, data[i]))
			}
		}
	}
}

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// xorData mixes a slot's data into its check, or out again. The low bits stay as they are.
func xorData(check, data uint64) uint64 { return check ^ data*0x9e3779b97f4a7c15&^(1<<keyShift-1) }

func (t *table) load(key uint64) (v entry, found bool) {
	b := t.bucket(key)
	for i := range b {
		data := b[i].data.Load()
		if check := xorData(b[i].check.Load(), data); (check^key<<keyShift)>>keyShift == 0 && check != 0 {
			return unpack(check, data), true
		}
	}
	return v, false
}

func unpack(check, data uint64) entry {
	v := entry{proof: proofNumber(data >> 32), disproof: proofNumber(uint32(data))}
	switch check >> stateShift & 3 {
	case wonState:
		v = entry{disproof: infinity, zone: localboard.Bitboard(data)}
	case lostState:
		v = entry{proof: infinity, zone: localboard.Bitboard(data)}
	}
	v.move = localboard.Cell(check & (1<<effortShift - 1))
	v.nodes = nodesOf(check >> effortShift & 63)
	return v
}

// store keeps v in place of the bucket's cheapest entry. It never reopens a position.
func (t *table) store(key uint64, v entry) {
	state := uint64(openState)
	data := uint64(v.proof)<<32 | uint64(v.disproof)
	if v.proof == 0 {
		state = wonState
		data = uint64(v.zone)
	} else if v.disproof == 0 {
		state = lostState
		data = uint64(v.zone)
	}

	b := t.bucket(key)
	victim := 0
	cheapest := uint64(64)
	for i := range b {
		check := xorData(b[i].check.Load(), b[i].data.Load())
		if (check^key<<keyShift)>>keyShift == 0 {
			if check>>stateShift&3 > openState {
				return
			}
			victim = i
			break
		}
		if effort := check >> effortShift & 63; effort < cheapest {
			victim, cheapest = i, effort
		}
	}
	b[victim].data.Store(data)
	b[victim].check.Store(xorData(key<<keyShift|state<<stateShift|effortOf(v.nodes)<<effortShift|uint64(v.move), data))
}

// effortOf returns about twice the logarithm of a count, and at least 1.
func effortOf(nodes uint64) uint64 {
	if nodes < 2 {
		return 1
	}
	size := uint64(bits.Len64(nodes)) - 1
	return min(2*size+nodes>>(size-1)&1, 63)
}

func nodesOf(effort uint64) uint64 { return (2 + effort&1) << (effort / 2) / 2 }
