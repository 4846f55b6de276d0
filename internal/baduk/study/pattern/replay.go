package pattern

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/records/library"
)

// replay is the twin of [history.find] that needs no preparing. It plays a game from its
// start and counts the points that are wrong, so it is the quicker for a few places, and
// far the quicker in the opening.
func replay(line []byte, at place, first, last int) (s occurrence, ok bool) {
	var colors [baduk.MaxSize * baduk.MaxSize]baduk.Color // by offset
	window := at.window
	wrong := len(at.stones)
	n := len(line) / 2
	for ; wrong > 0 || s.from < first || s.from < n && !eventAt(line, s.from).AtPosition(); s.from++ {
		if s.from >= last {
			return s, false
		}
		e := eventAt(line, s.from)
		if offset := uint(e.Point() - at.origin); offset < uint(len(window)) {
			// A point outside the pattern allows everything, which saves a branch.
			allows := window[offset].allows
			wrong += int(allows>>colors[offset]&1) - int(allows>>e.Color()&1)
			colors[offset] = e.Color()
		}
	}

	for s.until = s.from; s.until < n; s.until++ {
		e := eventAt(line, s.until)
		if offset := uint(e.Point() - at.origin); offset < uint(len(window)) {
			if c := window[offset]; c.index != noCell && c.endedBy(e) {
				s.cell = int(c.index)
				break
			}
		}
	}
	return s, true
}

// span returns the first and last times of a line that some limits allow.
func span(line []byte, within library.Limits) (first, last int) {
	// move returns the event of a move, from 1, or the end of the game.
	move := func(number int) int {
		for i, e := range Events(line) {
			if e.IsMove() {
				number--
				if number == 0 {
					return i
				}
			}
		}
		return len(line) / 2
	}
	last = len(line) / 2
	if within.FirstMove > 0 {
		first = move(within.FirstMove) + 1
	}
	if within.LastMove != nil {
		last = move(min(*within.LastMove, last) + 1)
	}
	return first, last
}
