package corpus

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// Fingerprint identifies a game by its board, its first stones and its moves. It is
// the same however the board is turned or mirrored, and with or without passes.
//
// It must never change: everything that Kishi has learned avoided the games that
// it holds out.
type Fingerprint uint64

// Parts is how many equal parts the fingerprints divide games into.
const Parts = 20

// Part returns the game's part, from 0.
func (f Fingerprint) Part() int { return int(f % Parts) }

// HeldOut reports whether the game is in the part that nothing built into Kishi
// learns from, and on which its figures are measured.
func (f Fingerprint) HeldOut() bool { return f.Part() == 0 }

// ForTuning reports whether the game is in the part that the network does not learn
// from either, and on which choices about it are made.
func (f Fingerprint) ForTuning() bool { return f.Part() == 1 }

// Orient returns the column and row of p in one of a board's eight orientations,
// whose bits mirror the columns, the rows, and the diagonal.
func Orient(p baduk.Point, orientation, width, height int) (x, y int) {
	x, y = p.XY()
	if orientation&1 != 0 {
		x = width - 1 - x
	}
	if orientation&2 != 0 {
		y = height - 1 - y
	}
	if orientation&4 != 0 {
		x, y = y, x
	}
	return x, y
}

// Fingerprint returns the game's fingerprint.
func (g *Game) Fingerprint() Fingerprint {
	width, height := g.Start.Size()
	var hashes [8]uint64
	code := func(orientation int, p baduk.Point, c baduk.Color) uint64 {
		x, y := Orient(p, orientation, width, height)
		return uint64(c)<<16 | uint64(y)<<8 | uint64(x)
	}
	for o := range hashes {
		hashes[o] = mix(uint64([2]int{width<<8 | height, height<<8 | width}[o/4]))
	}
	for p := range g.Start.Points() {
		for o := 0; o < len(hashes) && g.Start.At(p) != baduk.Empty; o++ {
			hashes[o] += mix(code(o, p, g.Start.At(p)))
		}
	}
	for _, m := range g.Moves {
		for o := 0; o < len(hashes) && m.Point != baduk.Pass; o++ {
			hashes[o] = mix(hashes[o] ^ code(o, m.Point, m.Color))
		}
	}
	return Fingerprint(mix(slices.Min(hashes[:])))
}

// mix is the last step of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
