package mate

import (
	"math/bits"
	"unsafe"
)

type entry struct {
	key uint64
	value
	scope uint16 // what proof and disproof hold for
	// work is the logarithm of the nodes that the entry saves, and 0 in an empty one.
	work uint8
	// gathered says that [Solver.escapes] has the position in its set, in this scope.
	gathered bool
}

// bucket holds the entries whose keys share a place in the table. It fills in order.
type bucket [4]entry

// table grows as it fills, so that an easy problem costs little. At its largest, the
// entries that took the least work give way.
type table struct {
	buckets       []bucket
	used, largest int // entries, and buckets
}

const (
	growth       = 4
	firstBuckets = 1024 // at most
)

func newTable(bytes int) table {
	t := table{largest: bytes / int(unsafe.Sizeof(bucket{}))}
	size := t.largest
	for size > firstBuckets {
		size = (size + growth - 1) / growth
	}
	t.buckets = make([]bucket, size)
	return t
}

func (t *table) clear() {
	if t.used > 0 {
		clear(t.buckets)
		t.used = 0
	}
}

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// find returns the entry for a key, or nil. It is good until the next store.
func (t *table) find(key uint64) *entry {
	b := t.bucket(key)
	for i := range b {
		if b[i].key == key && b[i].work != 0 {
			return &b[i]
		}
	}
	return nil
}

// place returns the entry for a key, which is new and knows nothing if there was none.
func (t *table) place(key uint64) *entry {
	if e := t.find(key); e != nil {
		return e
	}
	if t.used > len(t.buckets) && len(t.buckets) < t.largest {
		t.grow()
	}
	b := t.bucket(key)
	victim := &b[0]
	for i := range b {
		if b[i].work < victim.work {
			victim = &b[i]
		}
	}
	if victim.work == 0 {
		t.used++
	}
	*victim = entry{key: key, value: value{most: never}, scope: never, work: 1}
	return victim
}

func (t *table) grow() {
	old := t.buckets
	t.buckets, t.used = make([]bucket, min(len(old)*growth, t.largest)), 0
	for i := range old {
		for _, e := range &old[i] {
			if e.work != 0 {
				*t.place(e.key) = e
			}
		}
	}
}

// store records a search of so many nodes. It keeps any tighter bounds that it had.
func (t *table) store(key uint64, v value, scope uint16, nodes uint64) {
	e := t.place(key)
	v.least, v.most = max(v.least, e.least), min(v.most, e.most)
	e.value, e.scope, e.gathered = v, scope, e.gathered && e.scope == scope
	e.work = max(e.work, uint8(bits.Len64(nodes)))
}

func (t *table) gathered(key uint64, scope uint16) bool {
	e := t.find(key)
	return e != nil && e.gathered && e.scope == scope
}

// gather takes a position, with the attacker to move, for an escape in a scope. It
// reports whether it was gathered already.
func (t *table) gather(key uint64, scope uint16) (already bool) {
	e := t.place(key)
	already = e.gathered && e.scope == scope
	e.proof, e.disproof, e.least, e.scope, e.gathered = infinite, 0, max(e.least, 1), scope, true
	e.work = max(e.work, gatheredWork)
	return already
}

// gatheredWork keeps such an entry from giving way to trifles. To lose it is to gather it again.
const gatheredWork = 12
