package policy

import (
	"math/bits"

	"github.com/kishi/kishi/internal/pages"
)

// dictionary has a weight for each pattern that was played often enough. It knows
// patterns by 32 bits of their hashes, so it mistakes about one in ten thousand.
type dictionary struct {
	entries []entry // a power of two, at most half in use
	shift   int
	used    int
}

type entry struct {
	key    uint32 // zero in a free place
	weight float32
}

// newDictionary has room for at least so many patterns.
func newDictionary(room int) dictionary {
	size := bits.Len(uint(2*max(room, 1) - 1))
	return dictionary{entries: pages.Make[entry](1 << size), shift: 32 - size}
}

func keyOf(hash uint64) uint32 { return max(uint32(hash>>32), 1) }

// find returns the place of a key, or where it would go.
func (d *dictionary) find(key uint32) (slot uint32, found bool) {
	for slot = key >> (d.shift & 31); ; slot = (slot + 1) & uint32(len(d.entries)-1) {
		if k := d.entries[slot].key; k == key || k == 0 {
			return slot, k == key
		}
	}
}

// add enters a pattern, unless it is known or there is no room.
func (d *dictionary) add(key uint32, weight float32) {
	if slot, found := d.find(key); !found && 2*d.used < len(d.entries) {
		d.entries[slot] = entry{key, weight}
		d.used++
	}
}
