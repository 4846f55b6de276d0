package pattern

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/library"
)

// Scan implements [library.Query].
func (q *Query) Scan(ctx context.Context, s *library.Segment, within library.Limits, tally *library.Tally) {
	p, size := q.plan(s.Board), blockSize(s.Board)
	passed := make([]uint64, len(p.places))
	var suspects [lanes][]int32 // the places that are left for each game
	var history history
	for first := 0; first < s.Games && ctx.Err() == nil; first += lanes {
		// Sift the block.
		var wanted uint64
		for lane := range min(lanes, s.Games-first) {
			if tally.Wants(first + lane) {
				wanted |= 1 << lane
			}
		}
		if wanted == 0 {
			continue
		}
		block, out := s.Derived[first/lanes*size:][:size], passed
		for _, l := range p.layouts {
			sift(block, l.origins, l.stones, l.empties, out)
			out = out[len(l.origins):]
		}
		for where, games := range passed {
			for games &= wanted; games != 0; games &= games - 1 {
				lane := bits.TrailingZeros64(games)
				suspects[lane] = append(suspects[lane], int32(where))
			}
		}

		// Decide what is left, game by game.
		for lane, places := range &suspects {
			if len(places) == 0 {
				continue
			}
			history.load(s.Line(first+lane), s.Board, within)
			for _, where := range places {
				if hit, ok := q.find(&history, p.places[where]); ok {
					hit.Where = where
					tally.Add(first+lane, hit)
				}
			}
			suspects[lane] = places[:0]
		}
	}
}

// end follows the last event at a point.
const end = math.MaxUint16

// history is a game's events, chained by point. Time t is the board after t of them.
type history struct {
	events []Event // and one more, before which the last position stands
	head   [noPoint + 1]uint16
	next   []uint16
	// The search is from first to last.
	first, last int
	// marks has how far find has come at each cell, so that a long ko is followed only once.
	marks [baduk.MaxSize * baduk.MaxSize]struct {
		event uint16
		color baduk.Color
	}
}

var unplayed = slices.Repeat([]uint16{end}, noPoint)

func (h *history) load(line []byte, b library.Board, within library.Limits) {
	n := len(line) / 2
	events, next := slices.Grow(h.events[:0], n+1)[:n+1], slices.Grow(h.next[:0], n+1)[:n+1]
	copy(h.head[:b.Width*b.Height], unplayed)
	events[n] = stands | isMove | noPoint
	for i := n - 1; i >= 0; i-- {
		e := Event(binary.LittleEndian.Uint16(line[2*i:]))
		events[i], next[i], h.head[e&noPoint] = e, h.head[e&noPoint], uint16(i)
	}
	h.events, h.next, h.first, h.last = events, next, 0, n
	if within.FirstMove > 0 {
		h.first = h.move(within.FirstMove) + 1
	}
	if within.LastMove != nil {
		h.last = h.move(min(*within.LastMove, n) + 1)
	}
}

// move returns the event of a move, from 1, or the end of the game.
func (h *history) move(number int) int {
	for i, e := range h.events {
		if e.IsMove() {
			if number--; number == 0 {
				return i
			}
		}
	}
	return len(h.events) - 1
}

// find returns the first time that the pattern stands in a place, and what was played next.
func (q *Query) find(h *history, at place) (hit library.Hit, ok bool) {
	head, events, next := h.head[at.origin:], h.events, h.next
	t := h.first
	for _, c := range at.cells[:len(at.stones)] {
		t = max(t, int(head[c.offset])+1)
	}
	// Each point that is wrong at t moves t on to when it is next right, until none is wrong.
	// The pattern then lasts until the first move in it, or the first change that spoils it.
	marked := 0
again:
	if t > h.last {
		return hit, false
	}
	for !events[t].Stands() {
		t++
	}
	until, where := end, 0
	for i, c := range at.cells {
		e, color, mark := int(head[c.offset]), baduk.Empty, &h.marks[i]
		if i < marked {
			e, color = int(mark.event), mark.color
		}
		for ; e < t; e = int(next[e]) {
			color = events[e].Color()
		}
		mark.event, mark.color = uint16(e), color
		if c.allows>>color&1 == 0 {
			for e != end && c.allows>>events[e].Color()&1 == 0 {
				e = int(next[e])
			}
			t, marked = e+1, max(marked, i+1)
			goto again
		}
		for ; e < until; e = int(next[e]) {
			if events[e].IsMove() || c.allows>>events[e].Color()&1 == 0 {
				until, where = e, int(c.index)
			}
		}
	}

	hit = library.Hit{When: int32(t), Move: library.NoMove, Swapped: at.Swapped}
	for !events[t].IsMove() {
		t++
	}
	hit.Elsewhere = t < min(until, len(events)-1)
	if until != end && events[until].IsMove() {
		hit.Mover = game.Side(events[until].Color()) - 1
		if hit.Move = q.slots[where][hit.Mover]; at.Swapped {
			hit.Move = q.slots[where][hit.Mover.Other()]
		}
	}
	return hit, !q.options.OnlyNext || hit.Move != library.NoMove && q.moves[hit.Move].Side == q.options.Next
}

// Place implements [library.Query].
func (q *Query) Place(s *library.Segment, game int, hit library.Hit) library.Place {
	at := q.plan(s.Board).places[hit.Where]
	far := at.origin + (at.Height-1)*s.Board.Width + at.Width - 1
	place := library.Place{Swapped: at.Swapped, Corners: []string{PointAt(s.Board, at.origin).String(), PointAt(s.Board, far).String()}}
	for _, e := range Events(s.Line(game)[:2*hit.When]) {
		if e.IsMove() {
			place.Move++
		}
		if e&newNode != 0 {
			place.Node++
		}
	}
	return place
}
