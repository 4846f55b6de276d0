package corpus

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// Fingerprint identifies a game by its board, its first stones and its moves. It is
// the same under any symmetry of the board, and with or without passes.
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

// Fingerprint returns the game's fingerprint.
func (g *Game) Fingerprint() Fingerprint {
	width, height := g.Start.Size()
	code := func(symmetry grid.Symmetry, p baduk.Point, c baduk.Color) uint64 {
		x, y := p.XY()
		x, y = symmetry.XY(x, y, width, height)
		return uint64(c)<<16 | uint64(y)<<8 | uint64(x)
	}

	var hashes [grid.SymmetryCount]uint64
	for _, s := range grid.Symmetries {
		columns, rows := s.Size(width, height)
		hashes[s] = mix(uint64(columns<<8 | rows))
	}
	for p := range g.Start.Points() {
		if g.Start.At(p) == baduk.Empty {
			continue
		}
		for s := range hashes {
			hashes[s] += mix(code(grid.Symmetry(s), p, g.Start.At(p)))
		}
	}
	for _, m := range g.Moves {
		if m.Point == baduk.Pass {
			continue
		}
		for s := range hashes {
			hashes[s] = mix(hashes[s] ^ code(grid.Symmetry(s), m.Point, m.Color))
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
