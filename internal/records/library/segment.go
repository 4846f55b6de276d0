package library

import (
	"encoding/binary"
	"os"
	"strings"

	"github.com/edsrzf/mmap-go"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body of a segment's file has a head, a row for each game, the games' lines, and what
// the game's index derived from them. Numbers are 32 bits, little-endian.
//
//	head: the number of games, the offset of the derived part
//	row:  id, day, winner, the offset at which the line ends
//
// The version is that of this layout and of every [Index]'s part in it. A file of another
// version is made again. The header is padded to the alignment.
var segmentFormat = disk.Format{
	Name:     "an index",
	Command:  "kishi go library rebuild",
	Checksum: le,
	Header:   "kishi index %d\n" + strings.Repeat("\x00", alignment-len("kishi index 1\n")),
}

const (
	gamesAt   = 0
	derivedAt = gamesAt + 4
	headSize  = derivedAt + 4
	rowSize   = 16
	// alignment of the derived part is a cache line.
	alignment = 64
)

var le = binary.LittleEndian

// item is a game of a segment.
type item struct {
	id          int64
	day, winner int
	line        []byte
}

// Segment is some games of one kind and board, as a [Query] scans them.
type Segment struct {
	Board Board
	Games int
	// Derived is what [Index.Derive] returned.
	Derived []byte
	data    []byte
}

func (s *Segment) field(game, n int) uint32 { return le.Uint32(s.data[headSize+rowSize*game+4*n:]) }
func (s *Segment) id(game int) int64        { return int64(s.field(game, 0)) }
func (s *Segment) day(game int) int         { return int(s.field(game, 1)) }
func (s *Segment) winner(game int) int      { return int(int32(s.field(game, 2))) }

// Line returns the Line of a game's [Digest].
func (s *Segment) Line(game int) []byte {
	start := uint32(headSize + rowSize*s.Games)
	if game > 0 {
		start = s.field(game-1, 3)
	}
	return s.data[start:s.field(game, 3)]
}

func encodeSegment(index Index, board Board, items []item) []byte {
	data := make([]byte, headSize, headSize+rowSize*len(items))
	lines := make([][]byte, len(items))
	end := cap(data)
	for i, it := range items {
		lines[i] = it.line
		end += len(it.line)
		for _, n := range [...]int{int(it.id), it.day, it.winner, end} {
			data = le.AppendUint32(data, uint32(n))
		}
	}

	derived := index.Derive(board, lines)
	at := (end + alignment - 1) / alignment * alignment
	data = append(make([]byte, 0, at), data...)
	for _, line := range lines {
		data = append(data, line...)
	}
	le.PutUint32(data[gamesAt:], uint32(len(items)))
	le.PutUint32(data[derivedAt:], uint32(at))
	return segmentFormat.Seal(data[:at], derived)
}

func decodeSegment(board Board, file []byte) (*Segment, error) {
	data, err := segmentFormat.Open(file)
	if err != nil {
		return nil, err
	}
	if len(data) < headSize {
		return nil, disk.Damaged("it has no head")
	}
	return &Segment{
		Board:   board,
		Games:   int(le.Uint32(data[gamesAt:])),
		Derived: data[le.Uint32(data[derivedAt:]):],
		data:    data,
	}, nil
}

// mapping is a memory-mapped segment, with a count of references.
type mapping struct {
	*Segment
	memory mmap.MMap
	file   os.FileInfo
	users  int // under the library's lock
}

func mapSegment(path string, board Board) (*mapping, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m := &mapping{users: 1}
	m.file, err = f.Stat()
	if err != nil {
		return nil, err
	}
	m.memory, err = mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	m.Segment, err = decodeSegment(board, m.memory)
	if err != nil {
		m.release()
		return nil, err
	}
	return m, nil
}

// current reports whether the file is as it was when it was checked. Another program may have
// written over it, and to read past the end of a mapped file ends the process.
func (m *mapping) current(path string) bool {
	now, err := os.Stat(path)
	return err == nil && now.Size() == m.file.Size() && now.ModTime().Equal(m.file.ModTime())
}

func (m *mapping) release() {
	m.users--
	if m.users == 0 {
		_ = m.memory.Unmap() // it fails only for memory that is not mapped
	}
}
