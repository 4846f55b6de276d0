package pattern

import (
	"context"
	"math/bits"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

// fewPlaces is the most for which a game is replayed once for each.
const fewPlaces = 3

// Scan implements [library.Query].
func (q *Query) Scan(ctx context.Context, s *library.Segment, within library.Limits, tally *library.Tally) {
	p := q.plan(s.Board)
	size := blockSize(s.Board)
	passed := make([]uint64, len(p.places))
	var candidates [lanes][]int32 // the places that are left for each game
	var history history
	for first := 0; first < s.Games && ctx.Err() == nil; first += lanes {
		// Prefilter the block.
		var wanted uint64
		for lane := range min(lanes, s.Games-first) {
			if tally.Wants(first + lane) {
				wanted |= 1 << lane
			}
		}
		if wanted == 0 {
			continue
		}
		at := first / lanes * size
		block := s.Derived[at:][:size]
		following := s.Derived[min(at+size, len(s.Derived)-size):]
		out := passed
		for _, l := range p.layouts {
			prefilter(block, following, l.origins, l.stones, l.empties, out)
			out = out[len(l.origins):]
		}
		for where, games := range passed {
			for games &= wanted; games != 0; games &= games - 1 {
				lane := bits.TrailingZeros64(games)
				candidates[lane] = append(candidates[lane], int32(where))
			}
		}

		// Decide what is left, game by game.
		for lane, places := range &candidates {
			if len(places) == 0 {
				continue
			}
			line := s.Line(first + lane)
			from, to := span(line, within)
			if len(places) > fewPlaces {
				history.load(line, s.Board)
			}
			for _, where := range places {
				var found occurrence
				var ok bool
				if len(places) > fewPlaces {
					found, ok = history.find(p.places[where], from, to)
				} else {
					found, ok = replay(line, p.places[where], from, to)
				}
				if !ok {
					continue
				}
				if hit, ok := q.hit(line, p.places[where], found); ok {
					hit.Where = where
					tally.Add(first+lane, hit)
				}
			}
			candidates[lane] = places[:0]
		}
	}
}

// occurrence is the first time that a pattern stands in a place. Time t is the board after t events.
type occurrence struct {
	// It lasts until the event of the first move in it, or of the first change that spoils
	// it, which is on a cell; or else until the end of the game.
	from, until, cell int
}

// hit says what was played next, and reports whether the query wants that.
func (q *Query) hit(line []byte, at place, s occurrence) (hit library.Hit, ok bool) {
	hit = library.Hit{When: int32(s.from), Move: library.NoMove, Swapped: at.Swapped}
	for _, e := range Events(line[2*s.from : 2*s.until]) {
		hit.Elsewhere = e.IsMove()
		if hit.Elsewhere {
			break
		}
	}
	if 2*s.until < len(line) && eventAt(line, s.until).IsMove() {
		hit.Mover = game.Side(eventAt(line, s.until).Color()) - 1
		hit.Move = q.slots[s.cell][hit.Mover]
		if at.Swapped {
			hit.Move = q.slots[s.cell][hit.Mover.Other()]
		}
	}
	return hit, !q.options.OnlyNext || hit.Move != library.NoMove && q.moves[hit.Move].Side == q.options.Next
}

// Place implements [library.Query].
func (q *Query) Place(s *library.Segment, game int, hit library.Hit) library.Place {
	at := q.plan(s.Board).places[hit.Where]
	far := at.origin + (at.Height-1)*s.Board.Width + at.Width - 1
	corners := []string{PointAt(s.Board, at.origin).String(), PointAt(s.Board, far).String()}
	place := library.Place{Swapped: at.Swapped, Corners: corners}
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
