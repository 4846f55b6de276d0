package playout

import (
	"sync"

	"github.com/kishi/kishi/baduk"
)

// nearby is the points where a reply to the last move is looked for. The first eight
// are in the order of cell.around, and the first four in that of Neighbours.
var nearby = [...][2]int{{0, 1}, {-1, 0}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}, {0, 2}, {-2, 0}, {2, 0}, {0, -2}}

// turns says where each of nearby goes in each of the eight orientations.
var turns = func() (table [8][16]uint8) {
	for o := range table {
		for i, d := range nearby {
			x, y := d[0]*(1-o&1*2), d[1]*(1-o&2)
			if o&4 != 0 {
				x, y = y, x
			}
			for j, e := range nearby {
				if e == [2]int{x, y} {
					table[o][i] = uint8(j)
				}
			}
		}
	}
	return table
}()

// outline is a point's 3x3 neighbourhood as one side sees it, with which of the four
// nearest stones are in atari. Its low three bits are an orientation, and the rest number
// it among the outlines that differ however they are turned. Zero is a point with a stone.
type outline uint16

// outlines bounds their numbers.
const outlines = 1 << 13

func (o outline) number() int { return int(o >> 3) }

// slot returns which of nearby one of them is, once the outline is turned.
func (o outline) slot(i int) int { return int(turns[o&7][i&15] & 15) }

type outlineTable struct {
	// byCode is by cell.around, and above that a bit for each neighbour in atari. It has
	// Black's outline in the low half and White's in the high.
	byCode [1 << 20]uint32
	// barred says that a move there is a suicide, or fills the mover's eye.
	barred [outlines]bool
}

var listOutlines = sync.OnceValue(func() *outlineTable {
	t, numbers := new(outlineTable), map[uint32]outline{}
	t.barred[0] = true
	for around := range uint32(1 << 16) {
		at := func(i int) baduk.Color { return baduk.Color(around >> (2 * i) & 3) }
		off := func(i int) bool { return at(i) == border }
		if off(0) && off(3) || off(1) && off(2) ||
			off(4) != (off(0) || off(1)) || off(5) != (off(0) || off(2)) || off(6) != (off(3) || off(1)) || off(7) != (off(3) || off(2)) {
			continue
		}
		var turned [8]uint32
		var stones, open, friends, foes uint32
		for i := range 8 {
			for o := range turned {
				turned[o] |= uint32(at(i)) << (2 * turns[o][i])
			}
		}
		for i := range 4 {
			*[...]*uint32{&open, &friends, &foes, new(uint32)}[at(i)] |= 1 << i
		}
		stones = friends | foes
		swapped := around&0x5555<<1 | around>>1&0x5555
		for ataris := range uint32(16) {
			if ataris&^stones != 0 {
				continue
			}
			least, best := ^uint32(0), 0
			for o, code := range turned {
				for i := range 4 {
					code |= ataris >> i & 1 << (16 + turns[o][i])
				}
				if code < least {
					least, best = code, o
				}
			}
			number, known := numbers[least]
			if !known {
				number = outline(len(numbers) + 1)
				numbers[least] = number
				suicide := open == 0 && friends&^ataris == 0 && foes&ataris == 0
				t.barred[number] = suicide || open|foes == 0 && eyeCorners[baduk.Black][around>>8]
			}
			t.byCode[around|ataris<<16] |= uint32(number)<<3 | uint32(best)
			t.byCode[swapped|ataris<<16] |= (uint32(number)<<3 | uint32(best)) << 16
		}
	}
	return t
})
