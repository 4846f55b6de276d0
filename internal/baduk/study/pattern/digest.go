package pattern

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Digest implements [library.Index].
func (Index) Digest(r *record.Record) (library.Digest, error) {
	t, g := transcribeQuickly(r)
	var rest corpus.Fingerprint
	if t == nil {
		var err error
		g, err = corpus.FromRecord(record.Found{Record: r})
		if err != nil {
			return library.Digest{}, err
		}
		// Games that are the same until stones are set up, or a move cannot be read, may differ afterwards.
		var whole corpus.Game
		t, whole = transcribe(r, &g.Start)
		if len(whole.Moves) != len(g.Moves) || setsUpLate(t.events) {
			offBoard := func(m baduk.Move) bool { return !whole.Start.Contains(m.Point) }
			whole.Moves = slices.DeleteFunc(whole.Moves, offBoard)
			rest = whole.Fingerprint()
		}
	}
	defer transcribers.Put(t)

	if len(t.events) > maxEvents {
		const message = "its main line changes the board more than the limit of %d times"
		return library.Digest{}, fmt.Errorf(message, maxEvents)
	}
	return library.Digest{Board: t.size, Fingerprint: uint64(g.Fingerprint() + rest), Line: t.line()}, nil
}

// setsUpLate reports whether stones are set up after the first move.
func setsUpLate(events []Event) bool {
	first := slices.IndexFunc(events, Event.IsMove)
	isSetUp := func(e Event) bool { return e.AtPosition() && !e.IsMove() && e.Point() != noPoint }
	return first >= 0 && slices.ContainsFunc(events[first:], isSetUp)
}

// transcriber writes the events of a game.
type transcriber struct {
	size library.Board
	// board is upside down, since events count rows from the top.
	board  board.Board
	events []Event
	flags  Event // of the next event
}

// transcribers saves an import from allocating a board for each game.
var transcribers = sync.Pool{New: func() any { return new(transcriber) }}

func newTranscriber(b *baduk.Board) *transcriber {
	t := transcribers.Get().(*transcriber)
	t.events = t.events[:0]
	t.flags = atPosition
	t.size.Width, t.size.Height = b.Size()
	t.board.Reset(b.Size())
	return t
}

// add writes a change to a point of t.board, or for a pass an event with no point.
func (t *transcriber) add(at baduk.Point, c baduk.Color) {
	point := noPoint
	if at != baduk.Pass {
		x, y := at.XY()
		point = y*t.size.Width + x
	}
	t.events = append(t.events, t.flags|Event(c)<<colorShift|Event(point))
	t.flags = 0
}

// become writes the changes that lead to a board.
func (t *transcriber) become(b *baduk.Board) {
	for p := range b.Points() {
		at := grid.MirrorY.Point(p, t.size.Width, t.size.Height)
		if c := b.At(p); c != t.board.At(at) {
			t.board.Set(at, c)
			t.add(at, c)
		}
	}
}

// addMove writes a move, without playing it, and returns its point on t.board. One that
// can put no stone down is as a pass.
func (t *transcriber) addMove(m baduk.Move) (at baduk.Point) {
	if _, y := m.Point.XY(); m.Point != baduk.Pass && y < t.size.Height {
		at = grid.MirrorY.Point(m.Point, t.size.Width, t.size.Height)
	}
	if t.board.At(at) != baduk.Empty {
		at = baduk.Pass
	}
	t.flags |= atPosition | isMove
	t.add(at, m.Color)
	return at
}

// play writes a move and its captures.
func (t *transcriber) play(m baduk.Move) {
	t.board.Play(t.addMove(m), m.Color)
	for _, stone := range t.board.Captured() {
		t.add(stone, baduk.Empty)
	}
}

// nextNode ends one node and begins another.
func (t *transcriber) nextNode() {
	if t.flags&newNode != 0 {
		t.add(baduk.Pass, baduk.Empty)
	}
	t.flags = atPosition | newNode
}

func (t *transcriber) line() []byte {
	// The empty board is no position of a game that sets up stones before its first move.
	first := slices.IndexFunc(t.events, func(e Event) bool { return e.Color() != baduk.Empty })
	if first >= 0 && !t.events[first].IsMove() {
		for i := range first + 1 {
			t.events[i] &^= atPosition
		}
	}
	line := make([]byte, 0, 2*len(t.events))
	for _, e := range t.events {
		line = binary.LittleEndian.AppendUint16(line, uint16(e))
	}
	return line
}

func isSetup(p sgf.Property) bool { return p.ID == "AB" || p.ID == "AW" || p.ID == "AE" }
func hasMove(p sgf.Property) bool { return (p.ID == "B" || p.ID == "W") && len(p.Values) > 0 }

// transcribeQuickly is the twin of transcribe for a game that sets up stones only in its
// root and spells its moves as usual, as nearly all do. It returns nil for any other. By
// not going through the record's cursor it saves a quarter of the time of an import.
func transcribeQuickly(r *record.Record) (*transcriber, *corpus.Game) {
	facts := r.Facts()
	width, height := facts["width"].(int), facts["height"].(int)
	g := &corpus.Game{Moves: make([]baduk.Move, 0, 320)}
	g.Start, _ = baduk.NewBoard(width, height) // the record has been opened
	t := newTranscriber(&g.Start)
	if slices.ContainsFunc(r.Root.Properties, isSetup) {
		start := r.Cursor()
		setup, _ := record.SplitMove(r.Root)
		_ = start.Enter(setup)              // it does what can be done with a fault
		g.Start, _ = BoardOf(start.State()) // a state of Go has a board
		t.become(&g.Start)
	}

	for n := range r.Root.MainLine() {
		if n != r.Root {
			t.nextNode()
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
			t.play(m)
		}
	}
	return t, g
}

// transcribe writes any game as the app shows it, or as much as shows that it is too long.
// It returns its moves too, with its last board in place of its first.
func transcribe(r *record.Record, start *baduk.Board) (t *transcriber, whole corpus.Game) {
	t = newTranscriber(start)
	whole.Start = *start
	c := r.Cursor()
	enter := func(n *sgf.Node) {
		_ = c.Enter(n) // as in transcribeQuickly
		whole.Start, _ = BoardOf(c.State())
		t.become(&whole.Start)
	}

	for n := range r.Root.MainLine() {
		if len(t.events) > maxEvents {
			break
		}
		if n != r.Root {
			t.nextNode()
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
			if at := t.addMove(move); at != baduk.Pass {
				t.board.Set(at, move.Color)
			}
			enter(play)
		}
	}
	return t, whole
}
