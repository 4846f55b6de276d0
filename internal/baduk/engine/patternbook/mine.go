package patternbook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
)

// Miner gathers the patterns of games. The zero value is ready.
type Miner struct {
	games   names
	samples int
	entries []Entry // distinct, in order of pattern
	pending []Entry // samples that have yet to join them
}

const (
	// maxName is the most bytes that are kept of a game's name, from its end.
	maxName = 200
	// batch is the fewest samples that are worth a merge.
	batch = 1 << 19
)

// Add takes a sample from each move that answers inside the last move's window,
// and returns how many it took.
func (m *Miner) Add(g *corpus.Game) (samples int) {
	source := uint32(len(m.games.ends))
	m.games.add(strings.ToValidUTF8(g.Name[max(len(g.Name)-maxName, 0):], "?"))
	for i, played := range g.Turns() {
		if i == 0 {
			continue
		}
		last := g.Moves[i-1]
		reply := g.Moves[i]
		cell, ok := cellOf(last, reply)
		if !ok {
			continue
		}
		board := played.Board()
		s := Around(&board, last.Point)
		w := s.window(reply.Color)
		encodings := w.encodings()
		e := Entry{Pattern: encodings.pattern(&w, cell), Count: 1, source: source}
		switch g.Winner {
		case reply.Color:
			e.Wins = 1
		case reply.Color.Other():
			e.Losses = 1
		}
		m.pending = append(m.pending, e)
		samples++
	}

	m.samples += samples
	// Merging now and then keeps memory in proportion to the patterns, not the samples.
	if len(m.pending) > max(len(m.entries)/4, batch) {
		m.merge()
	}
	return samples
}

// cellOf returns where a reply is in the window of the opponent's last move.
func cellOf(last, reply baduk.Move) (cell int, inside bool) {
	if last.Point == baduk.Pass || reply.Point == baduk.Pass || last.Color == reply.Color {
		return 0, false
	}
	lastX, lastY := last.Point.XY()
	x, y := reply.Point.XY()
	x, y = x-lastX+radius, y-lastY+radius
	return y*side + x, min(x, y) >= 0 && max(x, y) < side && reply.Point != last.Point
}

func byPattern(a, b Entry) int { return cmp.Compare(a.Pattern, b.Pattern) }

// merge works from the back, into room at the end of the entries.
func (m *Miner) merge() {
	slices.SortFunc(m.pending, byPattern)
	old := len(m.entries)
	pending := m.pending
	all := append(m.entries, pending...)
	first := len(all) // of those merged
	for old > 0 || len(pending) > 0 {
		var e Entry
		if n := len(pending) - 1; n < 0 || old > 0 && all[old-1].Pattern > pending[n].Pattern {
			old--
			e = all[old]
		} else {
			e = pending[n]
			pending = pending[:n]
		}
		if first < len(all) && all[first].Pattern == e.Pattern {
			had := all[first]
			all[first] = Entry{
				Pattern: e.Pattern,
				Count:   had.Count + e.Count,
				Wins:    had.Wins + e.Wins,
				Losses:  had.Losses + e.Losses,
				source:  min(had.source, e.source),
			}
		} else {
			first--
			all[first] = e
		}
	}
	m.entries = append(all[:0], all[first:]...)
	m.pending = m.pending[:0]
}

// Book returns the patterns so far that were played at least so many times.
func (m *Miner) Book(minCount int) *Book {
	m.merge()
	kept := m.entries
	if minCount > 1 {
		kept = nil
		for _, e := range m.entries {
			if int(e.Count) >= minCount {
				kept = append(kept, e)
			}
		}
	}
	b := &Book{Games: len(m.games.ends), Samples: m.samples}
	b.fill(kept)

	// Only the games that some pattern names are kept.
	number := make([]uint32, b.Games)
	for _, e := range b.entries {
		number[e.source] = 1
	}
	for game, named := range number {
		number[game] = uint32(len(b.sources.ends))
		if named != 0 {
			b.sources.add(m.games.at(uint32(game)))
		}
	}
	for i := range b.entries {
		b.entries[i].source = number[b.entries[i].source]
	}
	return b
}
