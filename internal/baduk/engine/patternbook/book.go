// Package patternbook is a book of local replies, after Hsu and Yen, "從圍棋棋譜擷取棋形之探勘技術"
// (Mining patterns from Go game records): the 5x5 window around the last move, with
// its empty points marked by influence, and where in it the masters answered.
//
// Start with window.go, which turns a position into a [Pattern]. mine.go gathers
// patterns from games into a [Book], this file looks them up, choose.go picks a
// move as the paper does, and file.go saves a book and has the built-in one.
package patternbook

import (
	"cmp"
	"io"
	"math/bits"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/system/plot"
)

// Entry is what a book knows of a pattern.
type Entry struct {
	Pattern Pattern
	// Count is how often it was played. Its player went on to win Wins of those
	// times and to lose Losses; the rest were draws, or have no result.
	Count, Wins, Losses uint32

	source uint32
}

// Winrate returns the share of wins among the decided games, if there are any.
func (e *Entry) Winrate() (share float64, known bool) {
	return float64(e.Wins) / max(float64(e.Wins)+float64(e.Losses), 1), e.Wins > 0 || e.Losses > 0
}

// Book is a set of patterns. It never changes, and is safe for concurrent use.
type Book struct {
	// Games and Samples are what was mined, before any pruning.
	Games, Samples int

	entries []Entry // bucket by bucket
	buckets []bucket
	sources names
}

// bucket is where the entries with like hashes begin. Most windows are in no book,
// so it has a Bloom filter of one bit an entry, which ends most searches at once. One
// entry for each bit comes first, in the bits' order, and then any that share a bit.
type bucket struct{ first, seen uint32 }

// start returns the index of the first entry with a bit.
func (in bucket) start(bit uint32) uint32 {
	return in.first + uint32(bits.OnesCount32(in.seen&(bit-1)))
}

const bucketSize = 4 // on average

func (b *Book) place(p Pattern) (bucket uint64, bit uint32) {
	high, low := bits.Mul64(uint64(p), 0x9e3779b97f4a7c15)
	bucket, rest := bits.Mul64((high^low)*0xbf58476d1ce4e5b9, uint64(len(b.buckets)-1))
	return bucket, 1 << (rest >> 59)
}

// fill gives the book a copy of some entries, none of which has a count of 0.
func (b *Book) fill(entries []Entry) {
	b.entries = make([]Entry, len(entries))
	b.buckets = make([]bucket, len(entries)/bucketSize+2)
	for i := range entries {
		at, bit := b.place(entries[i].Pattern)
		b.buckets[at+1].first++
		b.buckets[at].seen |= bit
	}
	for i := 1; i < len(b.buckets); i++ {
		b.buckets[i].first += b.buckets[i-1].first
	}
	for _, e := range entries {
		at, bit := b.place(e.Pattern)
		i := b.buckets[at].start(bit)
		if b.entries[i].Count > 0 {
			for i = b.buckets[at+1].first - 1; b.entries[i].Count > 0; {
				i--
			}
		}
		b.entries[i] = e
	}
}

// Len returns the number of patterns.
func (b *Book) Len() int { return len(b.entries) }

// Bytes returns the memory that the book takes, the names of its games included.
func (b *Book) Bytes() int {
	const entrySize, bucketSize, endSize = 24, 8, 4
	return entrySize*cap(b.entries) + bucketSize*cap(b.buckets) + len(b.sources.text) + endSize*cap(b.sources.ends)
}

// Source returns the name of the first game that had the pattern.
func (b *Book) Source(e *Entry) string { return b.sources.at(e.source) }

// Reply is a point of the board that a pattern answers on.
type Reply struct {
	Point baduk.Point
	*Entry
}

// MaxReplies is the most that one look-up can find.
const MaxReplies = cells - 1

// Lookup appends the replies that the book has to the last move, legal or not. In
// a symmetrical window one entry answers on several points. As in the paper, a move
// in the very corner has none: too little of its window is on the board.
func (b *Book) Lookup(replies []Reply, s *Surroundings, last baduk.Point, mover baduk.Color) []Reply {
	w := s.window(mover)
	if w.isCorner() {
		return replies
	}
	// The reply hides its own cell's influence, so each is a search of its own. Most of
	// the time goes in waiting for memory. The first two loops have no branch that
	// depends on it, which lets their reads overlap.
	var patterns, found [cells]Pattern
	var first, end [cells]uint32
	encodings := w.encodings()
	likely := uint32(0)
	for set := w.empties(); set != 0; set &= set - 1 {
		cell := firstCell(set)
		patterns[cell] = encodings.pattern(&w, cell)
		at, bit := b.place(patterns[cell])
		in := b.buckets[at]
		first[cell] = in.start(bit)
		end[cell] = b.buckets[at+1].first
		likely |= uint32(-uint64(in.seen&bit)>>63) << cell
	}

	for set := likely; set != 0; set &= set - 1 {
		found[firstCell(set)] = b.entries[first[firstCell(set)]].Pattern
	}
	x, y := last.XY()
	for ; likely != 0; likely &= likely - 1 {
		cell := firstCell(likely)
		i := first[cell]
		for found[cell] != patterns[cell] && i+1 < end[cell] {
			i++
			found[cell] = b.entries[i].Pattern
		}
		if found[cell] == patterns[cell] {
			replies = append(replies, Reply{baduk.Pt(x+cell%side-radius, y+cell/side-radius), &b.entries[i]})
		}
	}
	return replies
}

// Entries returns the entries, the most frequent first.
func (b *Book) Entries() []Entry {
	entries := slices.Clone(b.entries)
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Pattern, b.Pattern))
	})
	return entries
}

// WriteCSV writes a row for each pattern, the most frequent first.
func (b *Book) WriteCSV(w io.Writer) error {
	table := plot.NewCSV(w, "pattern", "count", "wins", "losses", "source")
	for _, e := range b.Entries() {
		table.Row(e.Pattern, e.Count, e.Wins, e.Losses, b.Source(&e))
	}
	return table.Flush()
}

// names is a list of strings in one piece of memory.
type names struct {
	text []byte
	ends []uint32
}

func (n *names) add(name string) {
	n.text = append(n.text, name...)
	n.ends = append(n.ends, uint32(len(n.text)))
}

func (n *names) at(i uint32) string {
	if i == 0 {
		return string(n.text[:n.ends[0]])
	}
	return string(n.text[n.ends[i-1]:n.ends[i]])
}
