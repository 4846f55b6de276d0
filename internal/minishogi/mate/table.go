package mate

import (
	"math/bits"
	"unsafe"
)

type entry struct {
	key uint64
	value
	scope uint16 // what pn and dn hold for
	// work is the logarithm of the nodes that the entry saves, and 0 in an empty one.
	work uint8
	// inEscapeSet says that [Solver.verifyEscape] has the position in its set, in this scope.
	inEscapeSet bool
}

// bucket holds the entries whose keys share a place in the table. It fills in order.
type bucket [4]entry

// table is the transposition table. It grows as it fills, so that an easy problem costs little. At its largest, the
// entries that took the least work are replaced.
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

// findOrInsert returns the entry for a key, which is new and knows nothing if there was none.
func (t *table) findOrInsert(key uint64) *entry {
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
	*victim = entry{key: key, value: value{maxPlies: noMate}, scope: noMate, work: 1}
	return victim
}

func (t *table) grow() {
	old := t.buckets
	t.buckets = make([]bucket, min(len(old)*growth, t.largest))
	t.used = 0
	for i := range old {
		for _, e := range &old[i] {
			if e.work != 0 {
				*t.findOrInsert(e.key) = e
			}
		}
	}
}

// store records a search of so many nodes. It keeps any tighter bounds that it had.
func (t *table) store(key uint64, v value, scope uint16, nodes uint64) {
	e := t.findOrInsert(key)
	v.minPlies = max(v.minPlies, e.minPlies)
	v.maxPlies = min(v.maxPlies, e.maxPlies)
	e.value = v
	e.inEscapeSet = e.inEscapeSet && e.scope == scope
	e.scope = scope
	e.work = max(e.work, uint8(bits.Len64(nodes)))
}

func (t *table) inEscapeSet(key uint64, scope uint16) bool {
	e := t.find(key)
	return e != nil && e.inEscapeSet && e.scope == scope
}

// addToEscapeSet takes a position, with the attacker to move, for an escape in a scope. It
// reports whether it was in the set already.
func (t *table) addToEscapeSet(key uint64, scope uint16) (already bool) {
	e := t.findOrInsert(key)
	already = e.inEscapeSet && e.scope == scope
	e.pn, e.dn = infinite, 0
	e.minPlies = max(e.minPlies, 1)
	e.scope = scope
	e.inEscapeSet = true
	e.work = max(e.work, escapeSetWork)
	return already
}

// escapeSetWork keeps such an entry from being replaced by cheap ones. To lose it is to verify it again.
const escapeSetWork = 12
