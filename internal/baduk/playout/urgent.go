package playout

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// The first of each group of urgencies, which say why a move is urgent. The groups that
// defend come first.
const (
	runUrgency     = 0                      // from atari, by size and gain
	extendUrgency  = runUrgency + 3*8       // from two or three liberties, by size, gain and race
	rescueUrgency  = extendUrgency + 2*3*16 // by a capture, by both sizes and own liberties
	takeUrgency    = rescueUrgency + 3*3*3  // the last move's chain, by size and gain
	retakeUrgency  = takeUrgency + 3*8      // the chain of the opponent's move before
	atariUrgency   = retakeUrgency + 3      // on the last move's chain, by size and both gains
	squeezeUrgency = atariUrgency + 3*8*8   // the same, when it has three liberties
	raceUrgency    = squeezeUrgency + 3*8   // by both chains' liberties and sizes, and gain
	// approachUrgency prepares to fill a liberty where that would be self-atari.
	approachUrgency = raceUrgency + 3*3*3*2*9
	vitalUrgency    = approachUrgency + 3
	urgencies       = vitalUrgency + 2
)

func slotOf(urgency int) int { return attackSlot + bit[int](urgency < rescueUrgency) }

const (
	// A race is between chains with at most raceLiberties, and a chain of one or two stones
	// is in one only with fewer. Finding the liberties of more than largestRacer takes too long.
	raceLiberties = 4
	largestRacer  = 24
)

// sizeClass tells one stone from a few, and those from many.
func (b *Board) sizeClass(stone Point) int {
	size := b.ChainSize(stone)
	return bit[int](size > 1) + bit[int](size > 3)
}

// outskirts is what lies round a chain. A scan writes past the ends of the lists, which
// spares it a branch for each neighbour.
type outskirts struct {
	liberties, foes [16]Point
	free, enemies   int // how many of each
}

func (o *outskirts) all() []Point { return o.liberties[:o.free] }

// mayBeShort reports whether a chain could have at most so many liberties, and is small
// enough to be worth a look. Few liberties touch a chain more than twice.
func (b *Board) mayBeShort(stone Point, most int) bool {
	chain := b.chain(stone)
	return int(chain.liberties&4095) <= min(2*most, most+int(chain.count)-1) && chain.count <= largestRacer
}

// scan lists a chain's liberties, and reports whether they are at most so many.
func (pl *Player) scan(o *outskirts, stone Point, most int) bool {
	b, free := pl.board, 0
	pl.stamp++
	stamp := pl.stamp
	visit := func(n Point) {
		n &= mask
		o.liberties[free&15] = n
		free += bit[int](b.colors[n] == baduk.Empty) & bit[int](pl.stamps[n] != stamp)
		pl.stamps[n] = stamp
	}
	for p := stone; ; {
		visit(p + b.stride)
		visit(p - 1)
		visit(p + 1)
		visit(p - b.stride)
		if p = b.cells[p&mask].next; p == stone || free > most {
			o.free = free
			return free <= most
		}
	}
}

// scanFoes lists the enemy chains beside a chain that could have at most so many liberties.
func (pl *Player) scanFoes(o *outskirts, stone Point, most int) {
	b, enemy, found := pl.board, pl.board.At(stone).Other(), 0
	pl.stamp++
	stamp, bound := pl.stamp, liberties(2*most+1)
	visit := func(n Point) {
		head := b.cells[n&mask].head & mask
		o.foes[found&15] = head
		found += bit[int](b.colors[n&mask] == enemy) & bit[int](pl.stamps[head] != stamp) & bit[int](b.cells[head].liberties&4095 <= bound)
		pl.stamps[head] = stamp
	}
	for p := stone; ; {
		visit(p + b.stride)
		visit(p - 1)
		visit(p + 1)
		visit(p - b.stride)
		if p = b.cells[p&mask].next; p == stone || found > len(o.foes)-4 {
			o.enemies = found
			return
		}
	}
}

// gain sums up what a chain would get from a stone on its liberty: up to three new
// liberties, plus four if it would join a chain that is not in atari.
func (b *Board) gain(stone, liberty Point) int {
	neighbours, joins := b.Neighbours(liberty), false
	if friends := b.beside(liberty, b.At(stone)); friends&(friends-1) != 0 {
		for head := b.Head(stone); friends != 0; friends &= friends - 1 {
			n := neighbours[sideIndex(friends)]
			joins = joins || b.Head(n) != head && !b.InAtari(n)
		}
	}
	return b.openSides(liberty) + 4*bit[int](joins)
}

// findUrgent offers the urgent moves. It returns the liberties of the last move's chain, up
// to four, and a bit for each stone beside the last move that is in atari.
func (pl *Player) findUrgent() (liberties int, ataris uint8) {
	b := pl.board
	last := b.last

	// Step 1. Attack the chain that has just moved.
	found := &pl.theirs
	liberties = 4
	size := b.sizeClass(last)
	if b.InAtari(last) {
		p := b.OnlyLiberty(last)
		pl.offer(p, takeUrgency+size*8+b.gain(last, p))
		liberties, ataris = 1, b.atarisAround(last)
	} else if most := 2 + min(size, 1); b.mayBeShort(last, most) && pl.scan(found, last, most) {
		if liberties = found.free; liberties == 2 {
			p, q := found.liberties[0], found.liberties[1]
			x, y := b.gain(last, p), b.gain(last, q)
			pl.offer(p, atariUrgency+(size*8+x)*8+y)
			pl.offer(q, atariUrgency+(size*8+y)*8+x)
		} else {
			for _, p := range found.all() {
				pl.offer(p, squeezeUrgency+size*8+b.gain(last, p))
			}
		}
	}

	// Step 2. Look after the chains that it touches.
	var seen [4]Point
	neighbours := b.Neighbours(last)
	for side := b.beside(last, b.toMove); side != 0; side &= side - 1 {
		i := sideIndex(side)
		head := b.Head(neighbours[i])
		ataris |= bit[uint8](b.InAtari(head)) << i
		if head != seen[0] && head != seen[1] && head != seen[2] {
			pl.defend(head)
		}
		seen[i] = head
	}

	// Step 3. Take back a ko, and take the point that leaves the opponent one eye.
	if before := b.Recent(2); b.At(before) == b.toMove.Other() && b.InAtari(before) {
		pl.offer(b.OnlyLiberty(before), retakeUrgency+b.sizeClass(before))
	}
	if p := b.VitalPoint(); p != Pass {
		pl.offer(p, vitalUrgency+min(b.taken, 1))
	}
	return liberties, ataris
}

// defend offers the moves that could save a chain of the side to move, if it is short of
// liberties: gaining more, or capturing a neighbour first.
func (pl *Player) defend(stone Point) {
	b := pl.board
	own, size := &pl.ours, b.sizeClass(stone)
	if most := min(2+size, raceLiberties); b.InAtari(stone) {
		own.liberties[0], own.free = b.OnlyLiberty(stone), 1
	} else if !b.mayBeShort(stone, most) || !pl.scan(own, stone, most) {
		return
	}
	pl.scanFoes(own, stone, own.free)
	race := 0
	for _, foe := range own.foes[:own.enemies] {
		if b.InAtari(foe) {
			pl.offer(b.OnlyLiberty(foe), rescueUrgency+(size*3+b.sizeClass(foe))*3+min(own.free, 3)-1)
		} else if most := min(own.free, 2+b.sizeClass(foe)); most > 1 && b.mayBeShort(foe, most) && pl.scan(&pl.theirs, foe, most) {
			race = 1
			pl.race(own, &pl.theirs, size, foe)
		}
	}
	switch own.free {
	case 1:
		pl.offer(own.liberties[0], runUrgency+size*8+b.gain(stone, own.liberties[0]))
	case 2, 3:
		for _, p := range own.all() {
			pl.offer(p, extendUrgency+((own.free-2)*3+size)*16+race*8+b.gain(stone, p))
		}
	}
}

// race offers to fill the liberties of a foe that has no more than the mover's chain.
func (pl *Player) race(own, theirs *outskirts, size int, foe Point) {
	const shared = 8 // in place of a gain
	b := pl.board
	kind := ((theirs.free-2)*3+size)*3 + b.sizeClass(foe)
	kind = kind*2 + bit[int](own.free > theirs.free)
	for _, p := range theirs.all() {
		gain := shared
		if !slices.Contains(own.all(), p) {
			gain = b.gain(foe, p)
			if stones, left := b.selfAtari(p); stones > 1 && left != Pass {
				pl.offer(left, approachUrgency+theirs.free-2)
			}
		}
		pl.offer(p, raceUrgency+kind*9+gain)
	}
}

// The first of each group of risks, which say why a move may be thrown back.
const (
	harmless      = 0
	forbidden     = 1 // retakes a ko at once, or would break a seki
	koRisk        = 2
	captureRisk   = 3                  // by size, and whether the stones could have run
	runRisk       = captureRisk + 4*2  // from atari, by size, to a ladder or two or more liberties
	selfAtariRisk = runRisk + 3*3      // by size, and three more things
	risks         = selfAtariRisk + 32 // their number
)

// riskOf returns the risk of a move that is not barred.
func (pl *Player) riskOf(p Point) int {
	b := pl.board
	open := b.open(p)
	if open&(open-1) != 0 && pl.ataris[p&mask] == 0 {
		return harmless
	}
	if p == b.ko {
		return forbidden
	}
	saves := 0
	if pl.ataris[p&mask] != 0 {
		if stones := b.Captures(p); stones == 1 && open == 0 && b.beside(p, b.toMove) == 0 {
			return koRisk
		} else if stones > 0 {
			return captureRisk + (min(stones, 3)-1+bit[int](stones > 5))*2 + bit[int](open&(open-1) != 0)
		}
		saves = b.Saves(p)
	}
	if stones, left := b.selfAtari(p); stones > 0 {
		if b.wasteful(p, stones) {
			return forbidden
		}
		// A sacrifice that fills an eye space has no better point to start from.
		cramped := left == Pass || b.LibertiesAfter(left, 2) < 2
		return selfAtariRisk + (min(stones, 4)-1)*8 + bit[int](cramped)*4 + bit[int](b.givesAtari(p))*2 + min(saves, 1)
	}
	if saves == 0 {
		return harmless
	}
	escape := 2
	if b.LibertiesAfter(p, 3) == 2 {
		escape = 1 - bit[int](pl.ladders.Trapped(b, p))
	}
	return runRisk + (min(saves, 3)-1)*3 + escape
}

// givesAtari reports whether p is one of the last two liberties of an enemy chain.
func (b *Board) givesAtari(p Point) bool {
	neighbours := b.Neighbours(p)
	for side := b.beside(p, b.toMove.Other()); side != 0; side &= side - 1 {
		// Without p, which may be counted once for each side, one point must be left.
		stone := neighbours[sideIndex(side)]
		left := b.chain(stone).liberties
		for _, n := range neighbours {
			left -= liberty[p&mask] * liberties(bit[int](b.Head(n) == b.Head(stone)))
		}
		if left.atMostOne() {
			return true
		}
	}
	return false
}
