package puct

import (
	"math"
	"unsafe"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// appraisal is what a search keeps of a network's output, for the side to move.
type appraisal struct {
	key         uint64
	value, lead float32
	count       int32
	edges       [breadth]edge
	owners      [position.MaxPoints]int8
}

// take sums an output up. It keeps the likeliest moves in order, by insertion.
func (a *appraisal) take(in *position.Input, out *network.Output) {
	area := in.Width * in.Height
	a.key, a.value, a.lead, a.count = in.Key, out.Win-out.Loss, out.Lead, 0
	for m, prior := range out.Policy[:area+1] {
		e := newEdge(position.Move(m), prior)
		if !in.Legal[m] || a.count == breadth && e.prior <= a.edges[breadth-1].prior {
			continue
		}
		a.count = min(a.count+1, breadth)
		i := a.count - 1
		for ; i > 0 && a.edges[i-1].prior < e.prior; i-- {
			a.edges[i] = a.edges[i-1]
		}
		a.edges[i] = e
	}
	for at, owner := range out.Ownership[:area] {
		a.owners[at] = int8(math.Round(float64(owner) * math.MaxInt8))
	}
}

// cache remembers appraisals from one search to the next. A newcomer takes its place
// from whatever was there.
type cache struct {
	entries []appraisal
	// era is mixed into the keys that are stored, so that a new one forgets them all.
	era uint64
}

func newCache(bytes int) cache {
	return cache{entries: make([]appraisal, max(bytes/int(unsafe.Sizeof(appraisal{})), 1)), era: 1}
}

func (c *cache) place(key uint64) *appraisal { return &c.entries[(key>>16)%uint64(len(c.entries))] }

func (c *cache) get(key uint64) *appraisal {
	if a := c.place(key); a.key == key^c.era {
		return a
	}
	return nil
}

func (c *cache) put(a *appraisal) {
	entry := c.place(a.key)
	*entry = *a
	entry.key ^= c.era
}
