package playout

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// mostOffers bounds the replies and urgent moves of one turn.
const mostOffers = 64

// turn is a player's choices in one position.
type turn struct {
	// The first offers are the replies, in the order of nearby, and the rest are urgent.
	offers    int
	moves     [mostOffers]Point
	offerOdds [mostOffers]float32
	urgencies [mostOffers]uint16
	offered   float32 // the sum of their odds

	half uint    // the shift that finds the mover's half of a pair
	last outline // round the last move
	mood int

	// A choice that was thrown back has its risk in its odds, and is kept if drawn again.
	// Those are the offers with a bit in discounted, and the lowered moves anywhere.
	discounted  uint64
	lowered     []Point // in loweredRoom
	loweredRoom [Cells]Point
	// drawn is the offer that was drawn last, or anywhere, and risk is that of its move.
	drawn, risk int
}

const anywhere = -1

func (pl *Player) outline(p Point) outline { return outline(pl.outlines[p&mask] >> (pl.half / 2 & 16)) }

// Consider finds the choices of the side to move.
func (pl *Player) Consider() {
	b, odds := pl.board, &pl.policy.odds
	pl.half = uint(b.toMove-baduk.Black) * 32
	pl.offers, pl.offered, pl.discounted = 0, 0, 0
	last := b.last
	if b.At(last) != b.toMove.Other() {
		return
	}
	around := b.cells[last&mask].around
	pl.offers = len(nearby)
	liberties, ataris := pl.findUrgent()
	pl.last = outline(pl.policy.table.byCode[uint32(around)|uint32(ataris&15)<<16] >> (pl.half / 2 & 16))
	pl.mood = moodFeatures + (liberties-1)*2 + min(b.taken, 1)

	mood, shift, sum := odds[pl.mood], pl.half/2&16, pl.offered
	byLast, turn := (*[16]float32)(odds[lastFeatures+pl.last.number()*16:]), &turns[pl.last&7]
	for i, step := range &pl.steps {
		p := (last + step) & mask
		o := outline(pl.outlines[p] >> shift)
		x := float32(odds[o.number()*16+o.slot(i)] * byLast[turn[i]&15] * mood)
		pl.moves[i], pl.offerOdds[i] = p, x
		sum += x
	}
	pl.offered = sum
	// Rows share a border, so a jump over it would land on the far side of the board.
	const west, east, jump = 1, 2, 8
	if around>>(2*west)&3 == uint16(border) {
		pl.discount(jump+west, 0)
	} else if around>>(2*east)&3 == uint16(border) {
		pl.discount(jump+east, 0)
	}
}

// offer adds an urgent move on an empty point.
func (pl *Player) offer(p Point, urgency int) {
	if i := pl.offers; i < mostOffers {
		odds := &pl.policy.odds
		x := float32(odds[pl.outline(p).number()*16+slotOf(urgency)] * odds[urgentFeatures+urgency])
		pl.moves[i], pl.offerOdds[i], pl.urgencies[i] = p, x, uint16(urgency)
		pl.offers++
		pl.offered += x
	}
}

func (pl *Player) discount(offer int, share float32) {
	pl.offerOdds[offer] *= share
	pl.discounted |= 1 << offer
	var sum float32
	for _, x := range pl.offerOdds[:pl.offers] {
		sum += x
	}
	pl.offered = sum
}

func (pl *Player) lower(p Point, share float32) {
	was := uint32(pl.odds[p&mask] >> pl.half)
	now := uint32(float32(was) * share)
	if share > 0 {
		now = min(max(now, 1), was)
	}
	change := pair(was-now) << pl.half
	pl.odds[p&mask] -= change
	pl.blocks[p&mask/blockSize] -= change
	pl.total -= change
	pl.lowered = append(pl.lowered, p)
}

// draw returns a move, or Pass if all are barred or forbidden.
func (pl *Player) draw(r *Random) Point {
	for {
		elsewhere := uint32(pl.total >> (pl.half & 32))
		x := r.fraction() * (pl.offered + float32(float32(elsewhere)*(1.0/anywhereUnit)))
		var p Point
		if x < pl.offered {
			i := 0
			for sum := pl.offerOdds[0]; sum <= x && i < pl.offers-1; sum += pl.offerOdds[i%mostOffers] {
				i++
			}
			if pl.offerOdds[i] == 0 {
				continue // by rounding
			}
			p, pl.drawn = pl.moves[i], i
		} else if elsewhere > 0 {
			p, pl.drawn = pl.pointAt(uint32(r.Below(int(elsewhere)))), anywhere
		} else if pl.offered == 0 {
			return Pass
		} else {
			continue
		}
		if pl.risk = pl.riskOf(p); pl.risk == harmless {
			return p
		}
		switch keep := pl.policy.odds[riskFeatures+pl.risk]; {
		case r.fraction() < keep:
			return p
		case pl.drawn != anywhere && pl.discounted>>pl.drawn&1 == 0:
			pl.discount(pl.drawn, keep)
		case pl.drawn == anywhere && (keep == 0 || !slices.Contains(pl.lowered, p)):
			pl.lower(p, keep)
		default:
			return p
		}
	}
}

// pointAt returns the point at which the running sum of the mover's odds passes x.
func (pl *Player) pointAt(x uint32) Point {
	half, block := pl.half&32, 0
	for ; x >= uint32(pl.blocks[block%len(pl.blocks)]>>half); block++ {
		x -= uint32(pl.blocks[block%len(pl.blocks)] >> half)
	}
	p, sum := Point(block*blockSize), uint32(0)
	for _, odds := range (*[blockSize - 1]pair)(pl.odds[block*blockSize:]) {
		sum += uint32(odds >> half)
		p += Point(bit[int](sum <= x))
	}
	return p
}

// Choice is one way to choose a move.
type Choice struct {
	Move     Point
	Features [4]int32
}

func (pl *Player) choice(p Point, offer, risk int) Choice {
	c, o := Choice{Move: p}, pl.outline(p)
	slot := anywhereSlot
	if offer >= len(nearby) {
		urgency := int(pl.urgencies[offer])
		slot, c.Features[1] = slotOf(urgency), int32(urgentFeatures+urgency)
	} else if offer != anywhere {
		slot, c.Features[1], c.Features[2] = o.slot(offer), int32(lastFeatures+pl.last.number()*16+pl.last.slot(offer)), int32(pl.mood)
	}
	if c.Features[0] = int32(o.number()*16 + slot); risk != harmless {
		c.Features[3] = int32(riskFeatures + risk)
	}
	return c
}

// Draw makes a choice after [Player.Consider], and may be repeated. A pass has no features.
func (pl *Player) Draw(r *Random) Choice {
	if p := pl.draw(r); p != Pass {
		return pl.choice(p, pl.drawn, pl.risk)
	}
	return Choice{}
}

// Ways tells visit each choice that leads to a legal move, with its share of the move's
// chance. It comes after [Player.Consider] and before any draw. A move that is never played has none.
func (pl *Player) Ways(p Point, visit func(c Choice, share float32)) {
	total := float32(uint32(pl.odds[p&mask]>>pl.half)) / anywhereUnit
	if total == 0 {
		return
	}
	risk, elsewhere := pl.riskOf(p), total
	if risk == forbidden {
		return
	}
	for i, q := range pl.moves[:pl.offers] {
		if q == p {
			total += pl.offerOdds[i]
		}
	}
	visit(pl.choice(p, anywhere, risk), elsewhere/total)
	for i, q := range pl.moves[:pl.offers] {
		if q == p && pl.offerOdds[i] > 0 {
			visit(pl.choice(p, i, risk), pl.offerOdds[i]/total)
		}
	}
}
