package pattern

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Digest implements [library.Index].
func (Index) Digest(r *record.Record) (library.Digest, error) {
	s, g := transcribeQuickly(r)
	var rest corpus.Fingerprint
	if s == nil {
		var err error
		g, err = corpus.FromRecord(record.Found{Record: r})
		if err != nil {
			return library.Digest{}, err
		}
		// Games that are the same until stones are set up, or a move cannot be read, may differ afterwards.
		var whole corpus.Game
		s, whole = transcribe(r, &g.Start)
		if len(whole.Moves) != len(g.Moves) || setsUpLate(s.events) {
			whole.Moves = slices.DeleteFunc(whole.Moves, func(m baduk.Move) bool { return !whole.Start.Contains(m.Point) })
			rest = whole.Fingerprint()
		}
	}
	if len(s.events) > mostEvents {
		return library.Digest{}, fmt.Errorf("its main line changes the board more than the limit of %d times", mostEvents)
	}
	return library.Digest{Board: s.size, Fingerprint: uint64(g.Fingerprint() + rest), Line: s.line()}, nil
}

// setsUpLate reports whether stones are set up after the first move.
func setsUpLate(events []Event) bool {
	first := slices.IndexFunc(events, Event.IsMove)
	return first >= 0 && slices.ContainsFunc(events[first:], func(e Event) bool { return e.Stands() && !e.IsMove() && e.Point() != noPoint })
}

// A scribe's grid has a border, and its rows run from the top.
const (
	stride  = 32
	outside = baduk.White + 1
)

func gridAt(x, y int) int { return (y+1)*stride + x + 1 }

// scribe writes the events of a game.
type scribe struct {
	size   library.Board
	grid   [(baduk.MaxSize + 2) * stride]baduk.Color
	events []Event
	flags  Event // of the next event
	chain  []int
}

func newScribe(b *baduk.Board) *scribe {
	s := &scribe{events: make([]Event, 0, 384), flags: stands}
	s.size.Width, s.size.Height = b.Size()
	for i := range s.grid {
		s.grid[i] = outside
	}
	for y := range s.size.Height {
		clear(s.grid[gridAt(0, y):][:s.size.Width])
	}
	return s
}

// add writes a change to a place on the grid, or an event with no point for one on its border.
func (s *scribe) add(at int, c baduk.Color) {
	point := noPoint
	if s.grid[at] != outside {
		s.grid[at], point = c, (at/stride-1)*s.size.Width+at%stride-1
	}
	s.events, s.flags = append(s.events, s.flags|Event(c)<<colorShift|Event(point)), 0
}

// become writes the changes that lead to a board.
func (s *scribe) become(b *baduk.Board) {
	for y := range s.size.Height {
		for x := range s.size.Width {
			if c := b.At(baduk.Pt(x, s.size.Height-1-y)); c != s.grid[gridAt(x, y)] {
				s.add(gridAt(x, y), c)
			}
		}
	}
}

// move writes a move, without its captures, and returns its place. One that puts no stone
// down is as a pass, whose place is 0.
func (s *scribe) move(m baduk.Move) (at int) {
	if x, y := m.Point.XY(); m.Point != baduk.Pass && y < s.size.Height && s.grid[gridAt(x, s.size.Height-1-y)] == baduk.Empty {
		at = gridAt(x, s.size.Height-1-y)
	}
	s.flags |= stands | isMove
	s.add(at, m.Color)
	return at
}

// capture takes the chain at a place if it is of a colour and has no liberty.
func (s *scribe) capture(at int, c baduk.Color) {
	if s.grid[at] != c {
		return
	}
	const seen = outside + 1
	chain, breathes := append(s.chain[:0], at), false
	s.grid[at] = seen
	for i := 0; i < len(chain) && !breathes; i++ {
		around := [...]int{chain[i] - stride, chain[i] - 1, chain[i] + 1, chain[i] + stride}
		breathes = min(s.grid[around[0]], s.grid[around[1]], s.grid[around[2]], s.grid[around[3]]) == baduk.Empty
		if !breathes {
			for _, n := range around {
				if s.grid[n] == c {
					s.grid[n], chain = seen, append(chain, n)
				}
			}
		}
	}
	for _, stone := range chain {
		s.grid[stone] = c
		if !breathes {
			s.add(stone, baduk.Empty)
		}
	}
	s.chain = chain
}

// nextNode ends one node and begins another.
func (s *scribe) nextNode() {
	if s.flags&newNode != 0 {
		s.add(0, baduk.Empty)
	}
	s.flags = stands | newNode
}

func (s *scribe) line() []byte {
	// The empty board is no position of a game that sets up stones before its first move.
	if first := slices.IndexFunc(s.events, func(e Event) bool { return e.Color() != baduk.Empty }); first >= 0 && !s.events[first].IsMove() {
		for i := range first + 1 {
			s.events[i] &^= stands
		}
	}
	line := make([]byte, 0, 2*len(s.events))
	for _, e := range s.events {
		line = binary.LittleEndian.AppendUint16(line, uint16(e))
	}
	return line
}

func isSetup(p sgf.Property) bool { return p.ID == "AB" || p.ID == "AW" || p.ID == "AE" }
func hasMove(p sgf.Property) bool { return (p.ID == "B" || p.ID == "W") && len(p.Values) > 0 }

// transcribeQuickly is the twin of transcribe for a game that sets up stones only in its
// root and spells its moves as usual, as nearly all do. It returns nil for any other. Its
// own captures save a quarter of the time of an import.
func transcribeQuickly(r *record.Record) (*scribe, *corpus.Game) {
	facts := r.Facts()
	width, height := facts["width"].(int), facts["height"].(int)
	g := &corpus.Game{Moves: make([]baduk.Move, 0, 320)}
	g.Start, _ = baduk.NewBoard(width, height) // the record has been opened
	s := newScribe(&g.Start)
	if slices.ContainsFunc(r.Root.Properties, isSetup) {
		start := r.Cursor()
		setup, _ := record.SplitMove(r.Root)
		_ = start.Enter(setup)              // it does what can be done with a fault
		g.Start, _ = BoardOf(start.State()) // a state of Go has a board
		s.become(&g.Start)
	}
	for n := range r.Root.MainLine() {
		if n != r.Root {
			s.nextNode()
		}
		for _, p := range n.Properties {
			if !hasMove(p) {
				if isSetup(p) && n != r.Root {
					return nil, nil
				}
				continue
			}
			m := baduk.Move{Color: baduk.Black}
			if p.ID == "W" {
				m.Color = baduk.White
			}
			if v := p.Values[0]; len(v) == 2 && int(v[0]-'a') < width && int(v[1]-'a') < height {
				m.Point = baduk.Pt(int(v[0]-'a'), height-1-int(v[1]-'a'))
			} else if v != "" && v != "tt" {
				return nil, nil
			}
			g.Moves = append(g.Moves, m)
			if at := s.move(m); at != 0 {
				for _, n := range [...]int{at - stride, at - 1, at + 1, at + stride} {
					s.capture(n, m.Color.Other())
				}
				s.capture(at, m.Color)
			}
		}
	}
	return s, g
}

// transcribe writes any game as the app shows it, or as much as shows that it is too long.
// It returns its moves too, with its last board in place of its first.
func transcribe(r *record.Record, start *baduk.Board) (s *scribe, whole corpus.Game) {
	s, whole.Start = newScribe(start), *start
	c := r.Cursor()
	enter := func(n *sgf.Node) {
		_ = c.Enter(n) // as in transcribeQuickly
		whole.Start, _ = BoardOf(c.State())
		s.become(&whole.Start)
	}
	for n := range r.Root.MainLine() {
		if len(s.events) > mostEvents {
			break
		}
		if n != r.Root {
			s.nextNode()
		}
		setup, play := record.SplitMove(n)
		if slices.ContainsFunc(n.Properties, isSetup) {
			enter(setup)
		}
		if m, ok := r.Move(n); ok {
			p, _ := baduk.ParsePoint(m.Text) // one that cannot be read is a pass
			if play.Properties[0].Values[0].Text() == m.Text {
				p = baduk.Pass // and so is "D4", which is not SGF
			}
			move := baduk.Move{Color: baduk.Color(m.Side + 1), Point: p}
			whole.Moves = append(whole.Moves, move)
			s.move(move)
			enter(play)
		}
	}
	return s, whole
}
