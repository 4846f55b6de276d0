package joseki

import (
	"cmp"
	_ "embed"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/system/disk"
)

//go:embed masters.stats
var embedded []byte

// Masters returns the statistics that are built in. They are unpacked when first asked for.
var Masters = disk.BuiltIn(embedded, Decode)

// Statistics say what was played in the openings and corners of some games.
type Statistics struct {
	years map[library.Board]map[int]int // the number of games, with 0 for an unknown year
	keys  []uint64                      // in order
	// The entry of each key is in numbers, up to its end.
	ends    []int
	numbers []byte
}

// entry is what is known of a position, in the colours of the image in which it is kept.
type entry struct {
	games int
	moves []played
	years map[int]int
}

type played struct {
	move, count, later int
	wins               [2]int
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

func appendYears(data []byte, years map[int]int) []byte {
	data = appendNumbers(data, len(years))
	last := 0
	for _, year := range slices.Sorted(maps.Keys(years)) {
		data = appendNumbers(data, year-last, years[year])
		last = year
	}
	return data
}

// add writes each number as a difference that is mostly small, which packs better.
func (s *Statistics) add(key uint64, e entry) {
	data := appendNumbers(s.numbers, len(e.moves))
	hits := 0
	last := noMove
	for _, m := range e.moves {
		data = appendNumbers(data, m.move-last, m.count, m.later, m.wins[0], m.count-m.wins[0]-m.wins[1])
		hits += m.count
		last = m.move
	}
	s.numbers = appendYears(appendNumbers(data, hits-e.games), e.years)
	s.keys = append(s.keys, key)
	s.ends = append(s.ends, len(s.numbers))
}

// reader gives zeros once its data has proved damaged.
type reader struct {
	data    []byte
	damaged bool
}

func (r *reader) wide() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		*r = reader{damaged: true}
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) next() int { return int(r.wide()) }

// count returns the length of a list, whose items take at least a byte each.
func (r *reader) count() int {
	n := r.wide()
	if n > uint64(len(r.data)) {
		*r = reader{damaged: true}
		return 0
	}
	return int(n)
}

func (r *reader) years() map[int]int {
	years := map[int]int{}
	year := 0
	for range r.count() {
		year += r.next()
		years[year] = r.next()
	}
	return years
}

func (r *reader) entry() (e entry) {
	last := noMove
	for range r.count() {
		last += r.next()
		m := played{move: last, count: r.next(), later: r.next()}
		m.wins[0] = r.next()
		m.wins[1] = m.count - m.wins[0] - r.next()
		e.moves = append(e.moves, m)
		e.games += m.count
	}
	e.games -= r.next()
	e.years = r.years()
	return e
}

// The body is one Zstandard frame, with its checksum.
var format = disk.Format{Name: "a file of statistics", Command: "kishi go statistics", Header: "kishi joseki %d\n"}

// Encode returns the file of the statistics.
func (s *Statistics) Encode() []byte {
	data := appendNumbers(nil, len(s.years))
	bySize := func(a, b library.Board) int { return cmp.Or(a.Width-b.Width, a.Height-b.Height) }
	for _, b := range slices.SortedFunc(maps.Keys(s.years), bySize) {
		data = appendYears(appendNumbers(data, b.Width, b.Height), s.years[b])
	}
	data = appendNumbers(data, len(s.keys))
	last := uint64(0)
	for _, key := range s.keys {
		data = binary.AppendUvarint(data, key-last)
		last = key
	}
	level := zstd.WithEncoderLevel(zstd.SpeedBestCompression)
	packer, _ := zstd.NewWriter(nil, level, zstd.WithEncoderConcurrency(1)) // the options are valid
	return format.Seal(packer.EncodeAll(append(data, s.numbers...), nil))
}

// Decode reads what [Statistics.Encode] wrote.
func Decode(file []byte) (*Statistics, error) {
	packed, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	data, err := zstd.DecodeTo(nil, packed)
	if err != nil {
		return nil, disk.Damaged(err.Error())
	}
	return decodeNumbers(data)
}

func decodeNumbers(data []byte) (*Statistics, error) {
	s := &Statistics{years: map[library.Board]map[int]int{}}
	r := reader{data: data}
	for range r.count() {
		b := library.Board{Width: r.next(), Height: r.next()}
		s.years[b] = r.years()
	}
	key := uint64(0)
	for range r.count() {
		key += r.wide()
		s.keys = append(s.keys, key)
	}

	s.numbers = r.data
	for range s.keys {
		const inMove, inYear = 5, 2 // numbers
		for range r.count()*inMove + 1 {
			r.next()
		}
		for range r.count() * inYear {
			r.next()
		}
		s.ends = append(s.ends, len(s.numbers)-len(r.data))
	}
	if r.damaged || len(r.data) > 0 {
		return nil, disk.Damaged("its entries do not fit together")
	}
	return s, nil
}

// Positions returns how many there are.
func (s *Statistics) Positions() int { return len(s.keys) }

// Games returns how many were counted on a board.
func (s *Statistics) Games(b library.Board) (games int) {
	for _, n := range s.years[b] {
		games += n
	}
	return games
}

// Find returns what a search for a whole board or a corner would, without the games themselves.
// The query is the pattern's. A position that is too rare to have been kept has no hits.
func (s *Statistics) Find(b library.Board, p pattern.Pattern, q *pattern.Query) *library.Result {
	w := newWindow(p, b)
	for cell, letter := range p.Cells {
		switch letter {
		case 'X':
			w.toggle(cell, baduk.Black)
		case 'O':
			w.toggle(cell, baduk.White)
		}
	}

	key, image := w.key()
	e := s.entryAt(key)

	r := &library.Result{Games: e.games, Searched: s.Games(b), Years: []library.Year{}, Matches: []library.Match{}}
	moves := slices.Clone(q.Moves())
	black := game.Black
	if image.Swapped {
		black = game.White
	}
	for _, m := range e.moves {
		r.Hits += m.count
		r.Elsewhere += m.later
		r.BlackWins += m.wins[black]
		r.WhiteWins += m.wins[black.Other()]
		if cell := slices.Index(image.To, m.move>>1); cell >= 0 {
			side := game.Side(m.move & 1)
			c := &moves[q.Slot(cell, side^black)]
			c.Count += m.count
			c.Later += m.later
			c.Wins += m.wins[side]
			c.Losses += m.wins[side.Other()]
		}
	}

	r.SetContinuations(moves)
	for _, year := range slices.Sorted(maps.Keys(s.years[b])) {
		if year > 0 && len(e.years) > 0 {
			r.Years = append(r.Years, library.Year{Year: year, Games: e.years[year], Of: s.years[b][year]})
		}
	}
	return r
}
