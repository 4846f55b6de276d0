package playout

import "github.com/kishi/kishi/baduk"

// Replies remembers what last answered each pair of moves in a playout that it won: Baier
// and Drake's last good reply with forgetting. Above its move an entry has more of its key.
type Replies [1 << 16]uint16

func replyKey(mover baduk.Color, before, last Point) (place, check uint16) {
	hash := (uint32(mover)<<20 | uint32(before)<<10 | uint32(last)) * 0x9e3779b1
	return uint16(hash >> 16), uint16(hash) &^ mask
}

// Learn takes in the moves that were played from a position, and who won.
func (r *Replies) Learn(start *Board, moves []Point, winner baduk.Color) {
	mover, before, last := start.toMove, start.Recent(1), start.last
	for _, p := range moves {
		place, check := replyKey(mover, before, last)
		if entry := check | uint16(p); mover == winner {
			r[place] = entry
		} else {
			r[place] *= uint16(bit[int](r[place] != entry))
		}
		mover, before, last = mover.Other(), last, p
	}
}

// recall returns the last good reply, if it can be played, or Pass.
func (pl *Player) recall(r *Random) Point {
	b := pl.board
	place, check := replyKey(b.toMove, b.Recent(1), b.last)
	p := Point(pl.Replies[place] ^ check)
	if p >= Cells || uint32(pl.odds[p]>>(32*(b.toMove-baduk.Black))) == 0 {
		return Pass
	}
	if risk := pl.riskOf(p); risk == forbidden || risk >= selfAtariRisk && r.fraction() >= pl.policy.odds[riskFeatures+risk] {
		return Pass
	}
	return p
}
