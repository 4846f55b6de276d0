package pattern

import (
	"encoding/binary"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/compute/cpu"
	"github.com/kishi/kishi/internal/records/library"
)

// The prefilter rules out most games before any is replayed.
//
// Each game's time is cut into ticks, and each point has three: the last at which it is
// empty, the first at which it is black, and the first at which it is white. A pattern
// can stand only if the last of its stones arrives before the first of its empty points
// fills for good. That test lets through little more than the true hits.
//
// A block has a row for each of the three and each point, in that order, and a row has a
// byte for each of 64 games, so that a few instructions test a point in all of them.
const (
	lanes    = 64
	lastTick = 126
	never    = lastTick + 1
	// group is how many empty points are tested before asking whether any game is left.
	group = 8
)

func blockSize(b library.Board) int { return 3 * b.Width * b.Height * lanes }

// row returns the offset in a block of a point's row for a colour.
func row(b library.Board, c baduk.Color, point int) int {
	return (int(c)*b.Width*b.Height + point) * lanes
}

// Derive implements [library.Index] with the blocks of the games.
func (Index) Derive(b library.Board, lines [][]byte) []byte {
	size := blockSize(b)
	points := b.Width * b.Height
	// A point where nothing is played is empty to the last, and never black or white.
	blank := slices.Concat(slices.Repeat([]byte{lastTick}, size/3), slices.Repeat([]byte{never}, size/3*2))
	blocks := slices.Repeat(blank, (len(lines)+lanes-1)/lanes)

	for game, line := range lines {
		lane := blocks[game/lanes*size+game%lanes:]
		ticksPerEvent := (never << 16) / (len(line)/2 + 1) // in fixed point
		tick := func(event int) byte { return byte((event * ticksPerEvent) >> 16) }
		var stones [noPoint]baduk.Color
		for i, e := range Events(line) {
			p, c := e.Point(), e.Color()
			if p >= points {
				continue
			}
			if c == baduk.Empty {
				lane[row(b, c, p)] = lastTick
			} else {
				lane[row(b, c, p)] = min(lane[row(b, c, p)], tick(i+1))
				if stones[p] == baduk.Empty {
					lane[row(b, baduk.Empty, p)] = tick(i)
				}
			}
			stones[p] = c
		}
	}
	return blocks
}

// Tests turn this off to compare the twins.
var hasAVX2 = cpu.HasAVX2

// prefilter sets a bit of passed, for each origin, for each game of a block that may have a
// pattern there. The stones and empties are offsets of rows from an origin. There is at
// least one origin, and the empties come in whole groups. The rows that are read are
// prefetched from the block that follows, since a corner waits mostly for memory.
func prefilter(block, following []byte, origins, stones, empties []uint32, passed []uint64) {
	if hasAVX2 {
		prefilterAVX2(&block[0], &following[0], origins, stones, empties, passed)
	} else {
		prefilterPlain(block, origins, stones, empties, passed)
	}
}

// prefilterPlain takes eight games in a word (SWAR). A tick leaves the top bit of its byte clear,
// so (x | topBits) - y has that bit set in the bytes where x >= y.
func prefilterPlain(block []byte, origins, stones, empties []uint32, passed []uint64) {
	const (
		lowBits = 0x0101010101010101
		topBits = 0x8080808080808080
		gather  = 0x0102040810204080 // a product with it has the low bit of each byte in its top byte
	)
	for i, origin := range origins {
		var games uint64
		for lane := 0; lane < lanes; lane += 8 {
			from := block[int(origin)+lane:]

			// Find the tick at which the last stone arrives: a maximum in each byte.
			var latest uint64
			for _, at := range stones {
				difference := (binary.LittleEndian.Uint64(from[at:]) | topBits) - latest
				later := difference & topBits
				latest += difference & (later - later>>7)
			}

			// Keep the games in which it does arrive, while each empty point is still to be empty.
			left := ((lastTick*lowBits | topBits) - latest) & topBits
			for j := 0; j < len(empties) && left != 0; j++ {
				left &= (binary.LittleEndian.Uint64(from[empties[j]:]) | topBits) - latest
			}
			games |= ((left >> 7) * gather >> 56) << lane
		}
		passed[i] = games
	}
}
