package puct

import (
	"hash/maphash"
	"sync"
	"unsafe"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/compute/hugepages"
)

// Cache keeps one network's latest evaluations for the analyses of any number of engines, since
// the searches of a game's successive turns reach many of the same positions.
type Cache struct {
	mu sync.Mutex
	// entries is a ring, filled in order so that memory is taken only as it is needed.
	entries []cacheEntry
	next    int
	places  map[uint64]int32 // in entries, by key
}

type cacheEntry struct {
	key    uint64
	output network.Output
}

// NewCache returns a cache of at most so many bytes.
func NewCache(bytes int) *Cache {
	c := &Cache{places: map[uint64]int32{}}
	c.entries = hugepages.Unmanaged[cacheEntry](c, max(bytes/int(unsafe.Sizeof(cacheEntry{})), 1))
	return c
}

// Clear forgets every evaluation.
func (c *Cache) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.places)
	c.next = 0
}

// load copies out the evaluation with a key, and reports whether there is one.
func (c *Cache) load(key uint64, out *network.Output) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	place, found := c.places[key]
	if found {
		*out = c.entries[place].output
	}
	return found
}

// store keeps an evaluation in place of the oldest.
func (c *Cache) store(key uint64, out *network.Output) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := &c.entries[c.next]
	if int(c.places[entry.key]) == c.next {
		delete(c.places, entry.key)
	}
	entry.key = key
	entry.output = *out
	c.places[key] = int32(c.next)
	c.next = (c.next + 1) % len(c.entries)
}

var cacheSeed = maphash.MakeSeed()

// exactKey is the same only for inputs that are. It is for the root, whose evaluation is reported.
func (w *worker) exactKey(i int) uint64 {
	in := &w.inputs[i]
	area := in.Width * in.Height
	var h maphash.Hash
	h.SetSeed(cacheSeed)
	for _, planes := range in.Planes[:area] {
		maphash.WriteComparable(&h, planes)
	}
	maphash.WriteComparable(&h, in.Globals)
	maphash.WriteComparable(&h, [...]uint64{in.Key, uint64(in.Symmetry)})
	return h.Sum64()
}

// leafKey returns the key of a leaf of the batch. Like KataGo's, it leaves out the order of the moves.
func (w *worker) leafKey(i int) uint64 {
	in := &w.inputs[i]
	return maphash.Comparable(cacheSeed, [...]uint64{in.Key, uint64(in.Symmetry), uint64(w.playouts[i].leaf.passes)})
}
