// Package joseki answers the Go explorer: what was played in a position, a corner or a
// region, from the library or from the statistics that are built in.
//
// explore.go turns a page's question into a search. [Statistics] are what such searches
// would find, for the openings and corners that recur in a collection: count.go computes
// them from the games that collect.go gathers, and file.go stores them. corners.go finds where
// a game leaves the masters' line. This file says how a position is recognised.
package joseki

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/records/library"
)

// cornerOf returns the square of the corner that a point is nearest, as two points. On 19
// lines it has 9, so that a stone on the side's star point does not hide a joseki.
func cornerOf(b library.Board, p baduk.Point) (from, to baduk.Point) {
	span := func(at, lines int) (int, int) {
		reach := min(9, max(lines/2, min(lines, 5)))
		if 2*at+1 < lines {
			return 0, reach - 1
		}
		return lines - reach, lines - 1
	}
	x, y := p.XY()
	left, right := span(x, b.Width)
	bottom, top := span(y, b.Height)
	return baduk.Pt(left, bottom), baduk.Pt(right, top)
}

// keyBits is how much of a hash is kept. One position in a million that is not among the
// statistics is taken for one that is.
const keyBits = 40

// window follows the stones in a corner or on a whole board, and has a key for them that
// is the same in any orientation and in either colour.
type window struct {
	// images are the orientations of the empty pattern that bring it to the top left.
	images []pattern.Image
	hashes []uint64 // by image
}

func newWindow(p pattern.Pattern, b library.Board) window {
	var w window
	for _, image := range p.Images(true) {
		if image.Edges&pattern.Corner == pattern.Corner && image.Width >= image.Height {
			w.images = append(w.images, image)
			seed := 1<<40 | uint64(b.Width*b.Height)<<24 | uint64(b.Width+b.Height)<<16 | uint64(len(p.Cells))
			w.hashes = append(w.hashes, murmurMix(seed))
		}
	}
	return w
}

// murmurMix is the last step of MurmurHash3. The stored keys depend on it.
func murmurMix(x uint64) uint64 {
	x = (x ^ x>>33) * 0xff51afd7ed558ccd
	x = (x ^ x>>33) * 0xc4ceb9fe1a85ec53
	return x ^ x>>33
}

// toggle puts a stone on a cell, or takes it off.
func (w window) toggle(cell int, c baduk.Color) {
	for i := 0; i < len(w.images) && c != baduk.Empty; i++ {
		seen := c
		if w.images[i].Swapped {
			seen = c.Other()
		}
		w.hashes[i] ^= murmurMix(uint64(w.images[i].To[cell])<<2 | uint64(seen))
	}
}

// key returns the key, and the image in which its statistics are kept.
func (w window) key() (uint64, *pattern.Image) {
	least := 0
	for i, hash := range w.hashes {
		if hash < w.hashes[least] {
			least = i
		}
	}
	return w.hashes[least] & (1<<keyBits - 1), &w.images[least]
}
