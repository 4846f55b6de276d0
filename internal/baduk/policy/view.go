package policy

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// spot indexes a grid that has a margin round the largest board, so that an offset
// means the same on every board and never leaves the grid.
type spot = int

const (
	margin = 6
	stride = 32
	spots  = 2048
	within = spots - 1 // a mask that removes bounds checks
)

func spotAt(x, y int) spot { return (y+margin)*stride + x + margin }

// What a spot holds, as the side to move sees it.
const (
	empty = iota
	own
	enemy
	offBoard
)

// The states of a spot: the marks of the pattern book's windows, with each stone
// told apart by its chain's breath.
const (
	neutral = iota
	ownInfluence
	enemyInfluence
	beyond
	ownStone
	enemyStone = ownStone + breaths
	states     = enemyStone + breaths
)

// glow is what the stones give a spot. From the top: their influence, which is signed
// as in package influence; then the potential of White's and of Black's, 11 bits each.
type glow int32

const (
	potentialUnit = 128
	glowReach     = 5 // beyond which a stone's potential is under 2%
)

// glows is what one stone gives the spots round it.
var glows = func() (table [3][2*glowReach + 1][2*glowReach + 1]glow) {
	for y := -glowReach; y <= glowReach; y++ {
		for x := -glowReach; x <= glowReach; x++ {
			potential := glow(math.Round(potentialUnit * math.Exp2(-math.Hypot(float64(x), float64(y)))))
			var influence glow
			if steps := abs(x) + abs(y); steps == 1 || steps == 2 {
				influence = glow(3-steps) << 22
			}
			table[baduk.Black][y+glowReach][x+glowReach] = potential + influence
			table[baduk.White][y+glowReach][x+glowReach] = potential<<11 - influence
		}
	}
	return table
}()

func abs(n int) int { return max(n, -n) }

// field is the glow of some stones. It pays only for those that have come or gone
// since the last board, which in a search or a game are few.
type field struct {
	width, height int
	colors        [spots]baduk.Color
	glow          [spots]glow
}

func (f *field) recolor(at spot, c baduk.Color) {
	gone, come := &glows[f.colors[at&within]], &glows[c]
	f.colors[at&within] = c
	for y := range come {
		first := at + (y-glowReach)*stride - glowReach
		row := (*[2*glowReach + 1]glow)(f.glow[first:])
		for x := range row {
			row[x] += come[y][x] - gone[y][x]
		}
	}
}

// view is a position as the side to move sees it.
type view struct {
	fights
	field          *field
	width, height  int
	stones, states [spots]uint8
	xs, ys         [playout.Cells]int8
	// ownShift and enemyShift find each side's potential in a glow.
	ownShift, enemyShift uint
	// window is the hash of the marked 5x5 window round the last move, in each orientation.
	window [orientations]uint64
}

// look makes the view that of a board, which must then stay as it is. It brings a
// field up to date and goes on using it.
func (v *view) look(b *playout.Board, f *field) {
	v.read(b)
	width, height := b.Size()
	if v.field = f; f.width != width || f.height != height {
		*f = field{width: width, height: height}
	}
	if v.width != width || v.height != height {
		v.resize(b)
	}
	var relative [4]uint8
	relative[b.ToMove()], relative[b.ToMove().Other()] = own, enemy
	for y := range height {
		p, at := b.From(baduk.Pt(0, y)), spotAt(0, y)
		for x := range width {
			if c := b.At(p + playout.Point(x)); c != f.colors[(at+x)&within] {
				f.recolor(at+x, c)
			}
		}
	}
	sign := glow(1)
	if v.ownShift, v.enemyShift = 0, 11; b.ToMove() == baduk.White {
		v.ownShift, v.enemyShift, sign = 11, 0, -1
	}
	for y := range height {
		p, at := b.From(baduk.Pt(0, y)), spotAt(0, y)
		for range width {
			stone, influence := relative[b.At(p)&3], f.glow[at&within]>>22*sign
			state := uint8(uint32(-influence)>>31*ownInfluence + uint32(influence)>>31*enemyInfluence)
			if ofStone := ownStone + (stone-own)*breaths + v.chainAt(p).breath; stone != empty {
				state = ofStone
			}
			v.stones[at&within], v.states[at&within] = stone, state
			p, at = p+1, at+1
		}
	}
	v.hashWindow()
}

func (v *view) resize(b *playout.Board) {
	v.width, v.height = b.Size()
	for at := range spots {
		v.stones[at], v.states[at] = offBoard, beyond
	}
	for y := range v.height {
		for x := range v.width {
			p := b.From(baduk.Pt(x, y))
			v.xs[p], v.ys[p] = int8(x), int8(y)
		}
	}
}

func (v *view) xy(p playout.Point) (x, y int) {
	return int(v.xs[p%playout.Cells]), int(v.ys[p%playout.Cells])
}

// potentials returns the own and the enemy potential at a spot.
func (v *view) potentials(at spot) (ours, theirs int) {
	g := uint32(v.field.glow[at&within])
	return int(g >> (v.ownShift & 31) & 2047), int(g >> (v.enemyShift & 31) & 2047)
}

// hashWindow reads the window of Hsu and Yen, as package book defines it.
func (v *view) hashWindow() {
	v.window = [orientations]uint64{}
	if v.board.Last() == playout.Pass {
		return
	}
	last := spotAt(v.xy(v.board.Last()))
	for o := range v.window {
		var hash uint64
		for _, offset := range turned[o].pairs {
			at := (last + int(offset)) & within
			mark := v.states[at]
			if mark >= ownStone {
				mark = beyond + v.stones[at]
			}
			hash = hash*6 + uint64(mark)
		}
		v.window[o] = mix(hash)
	}
}

// mix is the last step of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
