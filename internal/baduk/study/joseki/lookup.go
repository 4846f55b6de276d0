package joseki

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/records/library"
)

// Lookup reads the statistics of whole positions point by point, as a network takes them.
// It is much quicker than [Statistics.Find], which answers as a search would.
type Lookup struct {
	statistics *Statistics
	regions    []region // the whole board, and then its corners
}

// NewLookup returns a lookup for boards of one size.
func (s *Statistics) NewLookup(size library.Board) *Lookup {
	return &Lookup{statistics: s, regions: regionsOf(size)}
}

// PointCounts is what the statistics say of a point, within the board or within its corner.
// Points that a symmetry of the position makes equal share their counts evenly.
type PointCounts struct {
	// Seen is how often the board or the corner stood as it does now.
	Seen float32
	// Played is how often each colour's stone here was the next in the board or the corner.
	// AtOnce leaves out the times when a move elsewhere came first.
	Played, AtOnce [baduk.White + 1]float32
}

// Count fills in the counts for a position. All three slices run in rows from the top left.
func (l *Lookup) Count(stones []baduk.Color, opening, corners []PointCounts) {
	clear(opening)
	clear(corners)
	l.countRegion(l.regions[0], stones, opening)
	for _, corner := range l.regions[1:] {
		l.countRegion(corner, stones, corners)
	}
}

func (l *Lookup) countRegion(r region, stones []baduk.Color, counts []PointCounts) {
	r.hashes = slices.Clone(r.hashes)
	for point, cell := range r.cells {
		if cell >= 0 {
			r.toggle(cell, stones[point])
		}
	}
	key, _ := r.key()
	moves := l.statistics.entryAt(key).moves
	if len(moves) == 0 {
		return
	}

	// Moves are stored as twice their cell, plus their side.
	byMove := make([]played, 2*len(r.cells))
	seen := 0
	for _, m := range moves {
		seen += m.count
		if m.move != noMove && m.move < len(byMove) {
			byMove[m.move] = m
		}
	}

	// A symmetrical position has its key in several images.
	least := slices.Min(r.hashes)
	var images []int
	for i, hash := range r.hashes {
		if hash == least {
			images = append(images, i)
		}
	}
	share := 1 / float32(len(images))

	for point, cell := range r.cells {
		if cell < 0 {
			continue
		}
		counts[point].Seen = float32(seen)
		for _, i := range images {
			image := &r.images[i]
			for side, color := range [...]baduk.Color{baduk.Black, baduk.White} {
				if image.Swapped {
					color = color.Other()
				}
				m := byMove[2*int(image.To[cell])+side]
				counts[point].Played[color] += share * float32(m.count)
				counts[point].AtOnce[color] += share * float32(m.count-m.later)
			}
		}
	}
}

// entryAt returns the entry of a key, which is empty if there is none.
func (s *Statistics) entryAt(key uint64) entry {
	at, found := slices.BinarySearch(s.keys, key)
	if !found {
		return entry{}
	}
	start := 0
	if at > 0 {
		start = s.ends[at-1]
	}
	return (&reader{data: s.numbers[start:]}).entry()
}
