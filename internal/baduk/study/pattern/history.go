package pattern

import (
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/records/library"
)

// end follows the last event at a point.
const end = math.MaxUint16

// history is a game's events, chained by point.
type history struct {
	line []byte
	head [noPoint + 1]uint16
	next []uint16
	// marks has how far find has come at each cell, so that a long ko is followed only once.
	marks [baduk.MaxSize * baduk.MaxSize]struct {
		event uint16
		color baduk.Color
	}
}

var unplayed = slices.Repeat([]uint16{end}, noPoint)

func (h *history) load(line []byte, b library.Board) {
	next := slices.Grow(h.next[:0], len(line)/2)[:len(line)/2]
	copy(h.head[:b.Width*b.Height], unplayed)
	for i := len(next) - 1; i >= 0; i-- {
		point := eventAt(line, i).Point()
		next[i] = h.head[point]
		h.head[point] = uint16(i)
	}
	h.line, h.next = line, next
}

// find returns the first time from t to last that the pattern stands in a place. Each
// point that is wrong at t moves t on to when it is next right, until none is wrong.
func (h *history) find(at place, t, last int) (s occurrence, ok bool) {
	head := h.head[at.origin:]
	line := h.line
	next := h.next
	for _, c := range at.cells[:len(at.stones)] {
		t = max(t, int(head[c.offset])+1)
	}
	marked := 0
again:
	if t > last {
		return s, false
	}

	for t < len(next) && !eventAt(line, t).AtPosition() {
		t++
	}
	s = occurrence{from: t, until: len(next)}
	for i, c := range at.cells {
		e := int(head[c.offset])
		color := baduk.Empty
		mark := &h.marks[i]
		if i < marked {
			e = int(mark.event)
			color = mark.color
		}
		for ; e < t; e = int(next[e]) {
			color = eventAt(line, e).Color()
		}
		mark.event = uint16(e)
		mark.color = color
		if c.allows>>color&1 == 0 {
			for e != end && c.allows>>eventAt(line, e).Color()&1 == 0 {
				e = int(next[e])
			}
			t = e + 1
			marked = max(marked, i+1)
			goto again
		}
		for ; e < s.until; e = int(next[e]) {
			if c.endedBy(eventAt(line, e)) {
				s.until = e
				s.cell = int(c.index)
			}
		}
	}
	return s, true
}
