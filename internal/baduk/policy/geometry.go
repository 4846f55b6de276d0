package policy

import (
	"math/bits"
	"slices"
)

// orientations is the number of ways to turn and mirror a board. The bits of one
// mirror the columns, the rows and the diagonal.
const orientations = 8

type offset struct{ x, y int }

// turn returns where an offset of a pattern lies on the board.
func (d offset) turn(o int) offset {
	if o&4 != 0 {
		d.x, d.y = d.y, d.x
	}
	return offset{d.x * (1 - o&1*2), d.y * (1 - o&2)}
}

// unturn is the inverse of turn.
func (d offset) unturn(o int) offset {
	d = offset{d.x * (1 - o&1*2), d.y * (1 - o&2)}
	if o&4 != 0 {
		d.x, d.y = d.y, d.x
	}
	return d
}

// rings are what each nested pattern adds to the last, with all their mirror images.
// The patterns have 8, 12, 20, 28, 36, 48, 68 and 100 points.
var rings = [...][]offset{
	{{1, 0}, {1, 1}}, {{2, 0}}, {{2, 1}}, {{2, 2}, {3, 0}}, {{3, 1}}, {{3, 2}, {4, 0}},
	{{4, 1}, {3, 3}, {4, 2}}, {{5, 0}, {4, 3}, {5, 1}, {4, 4}, {5, 2}},
}

const (
	levels = len(rings)
	pairs  = 12
	quads  = 12
	probes = 8
)

// The spots that the features read, each with its three rotations. The pairs cover
// the 5x5 window, and the quads reach four lines out.
var (
	pairSpots  = []offset{{1, 0}, {1, 1}, {2, 0}, {2, -1}, {2, 1}, {2, 2}}
	quadSpots  = []offset{{3, -1}, {3, 0}, {3, 1}, {4, 0}, {3, 2}, {4, 1}, {4, 2}, {3, 3}, {3, -2}, {4, -1}, {4, -2}, {3, -3}}
	probeSpots = []offset{{5, 0}, {4, 4}}
)

// layout has those offsets in the grid, for one orientation.
type layout struct {
	rings       [levels][]int16
	pairs       [2 * pairs]int16
	quads       [4 * quads]int16
	probes      [probes]int16
	east, north int
}

var turned = func() (all [orientations]layout) {
	for o := range all {
		step := func(d offset) int16 { d = d.turn(o); return int16(d.y*stride + d.x) }
		rotated := func(spots []offset) (steps []int16) {
			spots = slices.Clone(spots)
			for range 4 {
				for i, d := range spots {
					steps, spots[i] = append(steps, step(d)), offset{-d.y, d.x}
				}
			}
			return steps
		}
		l := &all[o]
		l.pairs, l.quads, l.probes = [2 * pairs]int16(rotated(pairSpots)), [4 * quads]int16(rotated(quadSpots)), [probes]int16(rotated(probeSpots))
		l.east, l.north = int(step(offset{1, 0})), int(step(offset{0, 1}))
		for level, seeds := range rings {
			for _, seed := range seeds {
				for image := range orientations {
					if s := step(seed.turn(image)); !slices.Contains(l.rings[level], s) {
						l.rings[level] = append(l.rings[level], s)
					}
				}
			}
		}
	}
	return all
}()

// ring reads one ring round a spot in each of a set of orientations. It returns the
// greatest reading, and the orientations that give it.
func (v *view) ring(at spot, level int, among uint8) (code uint64, best uint8) {
	for left := among; left != 0; left &= left - 1 {
		o := bits.TrailingZeros8(left) % orientations
		var reading uint64
		for _, offset := range turned[o].rings[level] {
			reading = reading<<2 | uint64(v.stones[(at+int(offset))&within])
		}
		switch {
		case reading == 0:
			return 0, among
		case reading > code:
			code, best = reading, 1<<o
		case reading == code:
			best |= 1 << o
		}
	}
	return code, best
}

// shapes is the number of 3x3 patterns that can occur, less their mirror images.
const shapes = 1107

// shape is a 3x3 pattern's number, with the orientations in which it reads greatest.
type shape struct {
	number uint16
	best   uint8
}

// around reads the first ring as it lies.
func (v *view) around(at spot) (code uint16) {
	for _, offset := range (*[8]int16)(turned[0].rings[0]) {
		code = code<<2 | uint16(v.stones[(at+int(offset))&within])
	}
	return code
}

// listShapes returns the shape of each value of around.
func listShapes() *[1 << 16]shape {
	table, numbers, v := new([1 << 16]shape), map[uint64]uint16{}, new(view)
	at := spotAt(0, 0)
	for edge := range 9 {
		edgeX, edgeY := edge%3-1, edge/3-1
		var free []spot
		for _, d := range [...]offset{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			if v.stones[at+d.y*stride+d.x] = offBoard; d.x*edgeX != 1 && d.y*edgeY != 1 {
				free = append(free, at+d.y*stride+d.x)
			}
		}
		var fill func(free []spot)
		fill = func(free []spot) {
			if len(free) > 0 {
				for v.stones[free[0]] = range uint8(offBoard) {
					fill(free[1:])
				}
				return
			}
			code, best := v.ring(at, 0, 1<<orientations-1)
			if _, known := numbers[code]; !known {
				numbers[code] = uint16(len(numbers))
			}
			table[v.around(at)] = shape{numbers[code], best}
		}
		fill(free)
	}
	return table
}
