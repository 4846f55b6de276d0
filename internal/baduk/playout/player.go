package playout

import (
	"math/bits"

	"github.com/kishi/kishi/baduk"
)

// blockSize is how many cells share a partial sum of odds.
const blockSize = 16

// pair holds a number for Black in its low half and one for White in its high, so that
// one addition changes both.
type pair uint64

// Player plays games out by a [Policy]. Each move is drawn from one softmax over three
// kinds of choice: a move anywhere, by its outline; a reply near the last move; and an
// urgent move in a fight that the last move touched. A risky move, such as a self-atari,
// may then be thrown back. The zero value is ready.
type Player struct {
	policy *Policy
	board  *Board
	steps  [len(nearby)]Point

	// The outline and odds of a move anywhere are kept up to date, with their sums.
	outlines [Cells]uint32
	odds     [Cells]pair
	blocks   [Cells / blockSize]pair
	total    pair
	// ataris has a bit for each neighbour of an empty point that is in atari, and
	// threatened a bit for each point that has had one since the last capture.
	ataris     [Cells]uint8
	threatened [Cells / 64]uint64

	turn
	ours, theirs outskirts
	// stamps says which scan last met each cell.
	stamps  [Cells]uint16
	stamp   uint16
	ladders LadderReader
}

// Start readies the player to play on a board, which only the player may then change.
func (pl *Player) Start(b *Board, policy *Policy) {
	for i, d := range nearby {
		pl.steps[i] = Point(d[1])*b.stride + Point(d[0])
	}
	pl.board, pl.policy, pl.total, pl.lowered = b, policy, 0, pl.loweredRoom[:0]
	clear(pl.outlines[:])
	clear(pl.odds[:b.Limit()+2*int(b.stride)+blockSize])
	clear(pl.blocks[:])
	clear(pl.stamps[:])
	pl.stamp = 0
	clear(pl.ataris[:])
	clear(pl.threatened[:])
	for _, p := range b.Empties() {
		if b.open(p) != sides {
			pl.findAtaris(p)
		}
		pl.refresh(p)
	}
}

// atarisAround has a bit for each neighbour of p that is in atari.
func (b *Board) atarisAround(p Point) (ataris uint8) {
	around, neighbours := b.cells[p&mask].around, b.Neighbours(p)
	for side := (around ^ around>>1) & sides; side != 0; side &= side - 1 {
		i := sideIndex(side)
		ataris |= bit[uint8](b.InAtari(neighbours[i])) << i
	}
	return ataris
}

func bit[T ~uint8 | ~uint32 | ~uint64 | ~int](b bool) T {
	if b {
		return 1
	}
	return 0
}

func (pl *Player) findAtaris(p Point) {
	ataris := pl.board.atarisAround(p)
	pl.ataris[p&mask] = ataris
	pl.threatened[p&mask/64] |= bit[uint64](ataris != 0) << (p % 64)
}

// refresh looks up a cell's outline and odds.
func (pl *Player) refresh(p Point) { pl.total += pl.refreshed(p & mask) }

// refreshed is refresh, but returns the change for its caller to add to the total.
func (pl *Player) refreshed(p Point) pair {
	b, policy := pl.board, pl.policy
	p &= mask
	code := uint32(b.cells[p].around) | uint32(pl.ataris[p]&15)<<16
	both := policy.table.byCode[code] & -bit[uint32](b.colors[p] == baduk.Empty)
	odds := pair(policy.anywhere[both>>3%outlines]) | pair(policy.anywhere[both>>19])<<32
	change := odds - pl.odds[p]
	pl.outlines[p], pl.odds[p] = both, odds
	pl.blocks[p/blockSize] += change
	return change
}

// refreshAround refreshes the empty points that touch p, at a side or a corner.
func (pl *Player) refreshAround(p Point) {
	around, total := pl.board.cells[p&mask].around, pl.total
	for open := ^(around | around>>1) & (sides<<8 | sides); open != 0; open &= open - 1 {
		total += pl.refreshed(p + pl.steps[bits.TrailingZeros16(open)>>1&7])
	}
	pl.total = total
}

// Play makes a legal move.
func (pl *Player) Play(p Point) {
	b := pl.board
	for _, q := range pl.lowered {
		pl.refresh(q)
	}
	pl.lowered = pl.lowered[:0]
	before := b.empties
	if b.Play(p); p == Pass {
		return
	}
	p &= mask
	pl.blocks[p/blockSize] -= pl.odds[p]
	pl.total -= pl.odds[p]
	pl.outlines[p], pl.odds[p], pl.ataris[p] = 0, 0, 0

	// Only a capture takes a chain out of atari and leaves its liberty empty.
	if b.taken > 0 {
		for i, word := range pl.threatened[:b.Limit()/64+1] {
			for pl.threatened[i] = 0; word != 0; word &= word - 1 {
				if q := Point(i*64 + bits.TrailingZeros64(word)); b.At(q) == baduk.Empty {
					pl.findAtaris(q)
					pl.refresh(q)
				}
			}
		}
		for _, q := range b.empty[before-1 : b.empties] {
			pl.findAtaris(q)
			pl.refresh(q)
			pl.refreshAround(q)
		}
	}
	if b.InAtari(p) {
		pl.markAtari(p)
	}
	neighbours := b.Neighbours(p)
	for side := b.beside(p, b.toMove); side != 0; side &= side - 1 {
		if n := neighbours[sideIndex(side)]; b.InAtari(n) {
			pl.markAtari(n)
		}
	}
	pl.refreshAround(p)
}

func (pl *Player) markAtari(stone Point) {
	liberty := pl.board.OnlyLiberty(stone)
	pl.findAtaris(liberty)
	pl.refresh(liberty)
}

// Finish plays on a board until both sides pass, and appends the moves to a list, which
// must have room for MoveLimit more if nothing is to be allocated.
func (pl *Player) Finish(b *Board, policy *Policy, r *Random, moves []Point) []Point {
	pl.Start(b, policy)
	for passes, left := 0, b.MoveLimit(); passes < 2 && left > 0; left-- {
		pl.Consider()
		p := pl.draw(r)
		pl.Play(p)
		moves = append(moves, p)
		if passes++; p != Pass {
			passes = 0
		}
	}
	return moves
}
