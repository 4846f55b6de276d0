package policy

import (
	"math"
	"math/bits"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

const (
	recentMoves = 4
	// A recent move within near lines each way has a feature for its very place.
	near      = 5
	places    = (2*near + 1) * (2*near + 1)
	distances = 12
	edges     = 2 * 10 // which side the nearer edge is on, and how far
	shades    = 12     // of potential
	glances   = 4*4 + 1
	slopes    = 7
	sizes     = 4 // of chains
	standings = breaths*breaths*sizes*2 + 1
)

// The first row of each group of features. A move has one feature of each group, or of
// each part of it. A change here, or in what they mean, needs a new version of the file.
const (
	shapeRows     = 0
	pairRows      = shapeRows + shapes
	quadRows      = pairRows + pairs*states*states
	probeRows     = quadRows + quads*256
	potentialRows = probeRows + probes/2*glances*glances
	gradientRows  = potentialRows + shades*shades
	edgeRows      = gradientRows + slopes*slopes
	recentRows    = edgeRows + edges*edges
	phaseRows     = recentRows + recentMoves*(places+distances+1)
	matchRows     = phaseRows + 16*4
	captureRows   = matchRows + (levels+1)*2
	atariRows     = captureRows + 5*4*7
	joinRows      = atariRows + 4*3*3*2*3
	friendRows    = joinRows + 4*4*sizes*2
	foeRows       = friendRows + standings
	rows          = foeRows + standings

	picks = 1 + pairs + quads + probes/2 + 3 + recentMoves + 7
)

// features describes a move.
type features struct {
	picks [picks]uint16
	// keys name its nested patterns, as far as they were read, and window its place in the
	// last move's marked window, if it has one.
	keys   [levels]uint32
	window uint32
	// slots are the dictionary's places for those that it has: first matched nested ones.
	slots         [levels + 1]uint32
	matched, hits int
}

var shapeTable = sync.OnceValue(listShapes)

// shade is the step of each potential, of which there are three to a doubling at first.
var shade = func() (table [2048]uint8) {
	for p := range table {
		table[p] = uint8(min(2.6*math.Log2(1+float64(p)/16), shades-1))
	}
	return table
}()

var (
	stoneClass = [...]int{0, 1, 2, 3, 3, 3, 4} // of a number of stones, up to 6
	sizeClass  = [...]int{0, 0, 1, 2, 2, 3, 3}
)

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// describe finds the features of a legal move. It reads spare more of the nested patterns
// than the dictionary needs.
func (v *view) describe(f *features, p playout.Point, d *dictionary, table *[1 << 16]shape, spare int) {
	x, y := v.xy(p)
	at, b := spotAt(x, y), v.board

	// Step 1. Read the nested patterns outward, turning the board so that they read
	// greatest. All other features are read in that orientation.
	first := table[v.around(at)]
	among, hash := first.best, uint64(first.number)
	f.keys, f.matched = [levels]uint32{}, 0
	for level := range levels {
		if level > f.matched+spare && among&(among-1) == 0 {
			break
		}
		var code uint64
		if level > 0 {
			code, among = v.ring(at, level, among)
		}
		hash = mix(hash+uint64(level)<<56) + code
		if f.keys[level] = keyOf(mix(hash)); level == f.matched {
			var found bool
			f.slots[level], found = d.find(f.keys[level])
			f.matched += flag(found)
		}
	}
	o := v.breakTie(x, y, among)
	l := &turned[o%orientations]
	f.hits, f.window = f.matched, v.windowKey(x, y)
	if f.window != 0 {
		var found bool
		f.slots[f.hits], found = d.find(f.window)
		f.hits += flag(found)
	}

	// Step 2. The stones round it, and further off their potential.
	n := 0
	pick := func(row int) { f.picks[n] = uint16(row); n++ }
	pick(shapeRows + int(first.number))
	state := func(offset int16) int { return int(v.states[(at+int(offset))&within]) }
	for i := range pairs {
		f.picks[1+i] = uint16(pairRows + (i*states+state(l.pairs[2*i]))*states + state(l.pairs[2*i+1]))
	}
	stone := func(offset int16) int { return int(v.stones[(at+int(offset))&within]) }
	for i := range quads {
		f.picks[1+pairs+i] = uint16(quadRows + i<<8 + stone(l.quads[4*i])<<6 + stone(l.quads[4*i+1])<<4 + stone(l.quads[4*i+2])<<2 + stone(l.quads[4*i+3]))
	}
	n += pairs + quads
	for i := range probes / 2 {
		pick(probeRows + (i*glances+v.glance(at+int(l.probes[2*i])))*glances + v.glance(at+int(l.probes[2*i+1])))
	}
	ours, theirs := v.potentials(at)
	pick(potentialRows + int(shade[ours])*shades + int(shade[theirs]))
	pick(gradientRows + v.slope(at, 2*l.east)*slopes + v.slope(at, 2*l.north))

	// Step 3. Where it lies: from the edges, from the recent moves, and in the game.
	low, high := offset{-x - 1, -y - 1}.unturn(o), offset{v.width - x, v.height - y}.unturn(o)
	pick(edgeRows + edge(low.x, high.x)*edges + edge(low.y, high.y))
	for i := range recentMoves {
		place := places + distances
		if q := b.Recent(i); q != playout.Pass {
			qx, qy := v.xy(q)
			d := offset{qx - x, qy - y}.unturn(o)
			far := max(abs(d.x), abs(d.y))
			if place = (d.y+near)*(2*near+1) + d.x + near; far > near {
				place = places + min((abs(d.x)+abs(d.y)+far-2*near-2)/3, distances-1)
			}
		}
		pick(recentRows + i*(places+distances+1) + place)
	}
	filled := (b.Area() - len(b.Empties())) * 20
	pick(phaseRows + min(int(uint32(filled)/uint32(b.Area())), 15)*4 + min((v.width+v.height)/11, 3))
	pick(matchRows + f.matched*2 + f.hits - f.matched)

	// Step 4. What it does.
	t := v.of(p)
	stones := func(n int) int { return stoneClass[min(n, 6)] }
	breath := t.liberties - flag(t.liberties < 2 || t.trapped)
	pick(captureRows + (stones(t.captured)*4+min(stones(t.extended), 3))*7 + max(breath, 0))
	vital := flag(t.vital != baduk.Empty) + flag(t.vital == b.ToMove())
	force := min(flag(t.laddered > 0)+2*flag(t.ataris > 1), 2)
	pick(atariRows + (((min(stones(t.ataried), 3)*3+force)*3+min(t.freed, 2))*2+flag(b.Ko() != playout.Pass))*3 + vital)
	// The move before last may have been a threat for a ko that the one before it took.
	retakes := t.captured == 1 && t.foe == v.chainAt(b.Recent(2))
	pick(joinRows + ((min(t.friends, 3)*4+min(t.foes, 3))*sizes+sizeClass[min((t.size+1)/2, 6)])*2 + flag(retakes))
	pick(friendRows + t.friend.standing())
	pick(foeRows + t.foe.standing())
}

// breakTie chooses among orientations in which the patterns read alike, by where they
// put the last move.
func (v *view) breakTie(x, y int, among uint8) (best int) {
	if among&(among-1) == 0 || v.board.Last() == playout.Pass {
		return bits.TrailingZeros8(among)
	}
	lastX, lastY := v.xy(v.board.Last())
	most := math.MinInt
	for ; among != 0; among &= among - 1 {
		o := bits.TrailingZeros8(among)
		if d := (offset{lastX - x, lastY - y}).unturn(o); d.y*2*stride+d.x > most {
			best, most = o, d.y*2*stride+d.x
		}
	}
	return best
}

// windowKey names a reply in the last move's window, or is zero outside it.
func (v *view) windowKey(x, y int) uint32 {
	lastX, lastY := v.xy(v.board.Last())
	reply := offset{x - lastX, y - lastY}
	if v.board.Last() == playout.Pass || abs(reply.x) > 2 || abs(reply.y) > 2 {
		return 0
	}
	var most uint64
	for o, window := range v.window {
		d := reply.unturn(o)
		most = max(most, window+uint64(d.y*5+d.x+12))
	}
	return keyOf(mix(most))
}

// glance sums up the potential at a distant spot.
func (v *view) glance(at spot) int {
	ours, theirs := v.potentials(at)
	seen := int(shade[ours]+1)/4*4 + int(shade[theirs]+1)/4
	if v.stones[at&within] == offBoard {
		seen = glances - 1
	}
	return seen
}

// slope sums up how the signed potential changes across a spot.
func (v *view) slope(at spot, step int) int {
	ours, theirs := v.potentials(at + step)
	oursBehind, theirsBehind := v.potentials(at - step)
	rise := ours - theirs - oursBehind + theirsBehind
	steepness := int(shade[min(abs(rise), len(shade)-1)]+1) / 4
	return slopes/2 + steepness*(1-2*flag(rise < 0))
}

// edge sums up a point's place between two edges, given the steps to just beyond each.
func edge(a, b int) int {
	back, forth := -min(a, b), max(a, b)
	return (min(back, forth, edges/2)-1)*2 + flag(forth < back)
}

// standing sums up a chain's part in a fight. There may be no chain.
func (c *chain) standing() int {
	if c == nil {
		return standings - 1
	}
	return ((int(c.breath)*breaths+int(c.foe))*sizes+sizeClass[min(c.size, 6)])*2 + flag(c.touched)
}
