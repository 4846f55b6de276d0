package checker

import "math/bits"

// A position has the stones of the side to move in its low 32 bits and the other
// side's in its high 32. The point on file f and rank r, both from 0, is bit 6r+f.
type position = uint64

// A line is a rank or a file: five bits of the side to move, then five of the other.
const lineStates = 1 << 10

// rules has the game on one size of board. All that happens in Wudao happens along
// a line, so each rule is stated for a line and kept as a table.
type rules struct {
	size   int
	points uint32
	// taken is what the side to move captures by having just played at a place on a
	// line, and exposed is where a stone of either side could be captured along a line
	// whose stones all stay. Each is laid out along rank 1, and then along file a.
	taken   [5][lineStates][2]uint32
	exposed [lineStates][2]position
	// images has where each of the eight symmetries puts the stones of a rank.
	images [5][32][8]uint32
}

func newRules(size int) *rules {
	r := &rules{size: size}
	for line := range lineStates {
		has := func(side, at int) bool { return at >= 0 && at < size && line>>(5*side+at)&1 != 0 }
		for at := range size {
			for _, d := range []int{-1, 1} {
				// The stone at "at" may be captured by a pair on near and far, unless it has a root.
				near, far := at+d, at+2*d
				root := at - d
				if far < 0 || far >= size {
					continue
				}
				for layout, step := range []int{1, 6} {
					if has(1, at) && has(0, near) && has(0, far) && !has(1, root) {
						r.taken[near][line][layout] |= 1 << (at * step)
						r.taken[far][line][layout] |= 1 << (at * step)
					}
					for side := range 2 {
						// The pair needs both points, and one of them must be played anew.
						blocked := has(side, near) || has(side, far) || has(1-side, near) && has(1-side, far)
						if !has(side, root) && !blocked {
							r.exposed[line][layout] |= 1 << (32*side + at*step)
						}
					}
				}
			}
		}
	}

	for rank := range size {
		for file := range size {
			r.points |= 1 << (6*rank + file)
			x, y := file, rank
			for i := range 8 {
				for stones := range 32 {
					r.images[rank][stones][i] |= uint32(stones>>file&1) << (6*y + x)
				}
				x, y = size-1-y, x
				if i == 3 { // four rotations, a mirror, and four more
					x, y = y, x
				}
			}
		}
	}
	return r
}

func rankOf(p position, rank int) position { return p>>(6*rank)&31 | p>>(32+6*rank)&31<<5 }

func fileOf(p position, file int) position {
	// The product brings bits 0, 6, 12, 18 and 24 together at 20.
	gather := func(stones position) position { return stones >> file & 0x1041041 * 0x108421 >> 20 & 31 }
	return gather(p) | gather(p>>32)<<5
}

func (r *rules) empty(p position) uint32 { return r.points &^ uint32(p|p>>32) }

// play puts a stone on an empty point, takes what it captures, and gives the other side the move.
func (r *rules) play(p position, point int) position {
	file, rank := point%6, point/6
	p |= 1 << point
	taken := r.taken[file][rankOf(p, rank)][0]<<(6*rank) | r.taken[rank][fileOf(p, file)][1]<<file
	return p>>32&^position(taken) | p<<32
}

// guaranteedStones returns how many stones the side to move, and the other side, can be sure to end with.
//
// It drops exposed stones until none is left. None of the rest can be the first of
// them to be captured, so all stay. So would a stone on an empty point that is not
// exposed, and by taking turns a side gets half of those points.
func (r *rules) guaranteedStones(p position) (mover, other int) {
	for staying := p; ; {
		var exposed position
		for i := range r.size {
			exposed |= r.exposed[rankOf(staying, i)][0]<<(6*i) | r.exposed[fileOf(staying, i)][1]<<i
		}
		if staying&exposed == 0 {
			count := bits.OnesCount32
			return count(uint32(staying)) + (count(r.empty(p)&^uint32(exposed))+1)/2,
				count(uint32(staying>>32)) + count(r.empty(p)&^uint32(exposed>>32))/2
		}
		staying &^= exposed
	}
}

// canonical returns the least of a position's images under the eight symmetries.
func (r *rules) canonical(p position) position {
	var ranks [5][2]*[8]uint32
	for rank := range ranks {
		ranks[rank] = [2]*[8]uint32{&r.images[rank][p>>(6*rank)&31], &r.images[rank][p>>(32+6*rank)&31]}
	}
	for i := range 8 {
		side := func(s int) position {
			return position(ranks[0][s][i] | ranks[1][s][i] | ranks[2][s][i] | ranks[3][s][i] | ranks[4][s][i])
		}
		p = min(p, side(0)|side(1)<<32)
	}
	return p
}
