// Package library keeps a collection of games of any kind, and searches it.
//
// The records and their facts are in SQLite (package store). Beside them lies an
// index in files that never change, each with some thousands of games (segment.go).
// A file is written before the transaction that names it commits, so the library is
// whole whenever a process dies, and a file that is lost is made again from the
// records (index.go). A search maps the files into memory (snapshot.go). What a segment
// says of a game is up to that game's [Index]: positions.go has the one that serves any
// game, and package pattern has Go's.
//
// add.go imports, save.go stores what it reads, and merge.go keeps the notes of a duplicate.
// search.go and tally.go search, filter.go picks games, export.go writes them out, and
// own_games.go follows the games that were played in the app.
package library

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/sgf"
)

// Index is how the games of one kind are made searchable.
type Index interface {
	// Digest reads the main line of a record. It is called concurrently.
	Digest(r *record.Record) (Digest, error)
	// Derive returns whatever a segment should keep beside the lines of its games.
	Derive(board Board, lines [][]byte) []byte
	// Position returns the search for the whole of a position.
	Position(s game.State) (Query, error)
}

// Digest is a game as an [Index] sees it.
type Digest struct {
	Board Board
	// Fingerprint is the same for games that are duplicates of each other.
	Fingerprint uint64
	Line        []byte
}

// Board is the size of a board.
type Board struct{ Width, Height int }

func (b Board) String() string { return fmt.Sprintf("%dx%d", b.Width, b.Height) }

// ParseBoard reads "19" or "16x8".
func ParseBoard(text string) (b Board, err error) {
	if n, _ := fmt.Sscanf(text, "%dx%d", &b.Width, &b.Height); n == 1 && text == fmt.Sprint(b.Width) {
		b.Height = b.Width
	} else if text != b.String() {
		b = Board{}
	}
	if min(b.Width, b.Height) < 1 {
		return b, fmt.Errorf("%.20q is not a size of board, such as 19 or 16x8", text)
	}
	return b, nil
}

// BoardOf returns the board that a game is played on.
func BoardOf(s game.State) Board {
	view := s.View()
	return Board{len(view.Columns), len(view.Rows)}
}

// Library is safe for concurrent use, also by several processes.
type Library struct {
	dir     string
	db      *store.Library
	games   []game.Game
	indexes map[string]Index

	mu         sync.Mutex
	mapped     map[string]*mapping // by file
	lastFilter filterCache
	// ownGamesMu is held while the person's own games are taken in.
	ownGamesMu sync.Mutex
}

// Open opens or makes the library of a data folder. A game without an index of its
// own, by its name, is searched by whole positions.
func Open(data string, games []game.Game, indexes map[string]Index) (*Library, error) {
	l := &Library{
		dir:     filepath.Join(data, "library"),
		games:   games,
		indexes: indexes,
		mapped:  map[string]*mapping{},
	}
	var err error
	l.db, err = store.OpenLibrary(l.dir)
	if err != nil {
		return nil, err
	}
	return l, nil
}

// Close releases the library.
func (l *Library) Close() error {
	l.keepOnly(nil)
	return l.db.Close()
}

// Index returns the index of a game.
func (l *Library) Index(game string) Index {
	if index, ok := l.indexes[game]; ok {
		return index
	}
	return Positions{}
}

// Shelf is the games of one kind on one board.
type Shelf struct {
	Game  string `json:"game"`
	Board string `json:"board"`
	Games int    `json:"games"`
}

// Shelves says what the library holds, the most first.
func (l *Library) Shelves() ([]Shelf, error) {
	segments, err := l.db.Segments()
	shelves := []Shelf{}
	for _, s := range segments {
		holds := func(shelf Shelf) bool { return shelf.Game == s.Game && shelf.Board == s.Board }
		at := slices.IndexFunc(shelves, holds)
		if at < 0 {
			at = len(shelves)
			shelves = append(shelves, Shelf{Game: s.Game, Board: s.Board})
		}
		shelves[at].Games += s.Games
	}
	slices.SortStableFunc(shelves, func(a, b Shelf) int { return b.Games - a.Games })
	return shelves, err
}

// Page is a part of a list of games.
type Page struct {
	Games int             `json:"games"` // in the whole list
	List  []store.Listing `json:"list"`
}

// List returns some of the games that pass a filter, the latest first. A limit of -1 is none.
func (l *Library) List(f Filter, offset, limit int) (p Page, err error) {
	selection, err := f.selection()
	if err == nil {
		p.Games, err = l.db.Count(selection)
	}
	if err == nil {
		p.List, err = l.db.List(selection, offset, limit)
	}
	return p, err
}

// Entry is a record of the library, with all its variations and comments.
type Entry struct {
	*record.Record
	ID     int64
	Source string // the file that it came from
}

// Records calls use with each game that passes a filter, in the order that they were added.
func (l *Library) Records(f Filter, use func(Entry) error) error {
	selection, err := f.selection()
	if err != nil {
		return err
	}
	return l.db.Records(selection, func(s store.Stored) error {
		r, err := l.decompress(s)
		if err != nil {
			return err
		}
		return use(Entry{r, s.ID, s.Source})
	})
}

// Record returns one game.
func (l *Library) Record(id int64) (r *record.Record, err error) {
	err = l.Records(Filter{IDs: []int64{id}}, func(k Entry) error {
		r = k.Record
		return nil
	})
	if err == nil && r == nil {
		err = store.ErrNoGame
	}
	return r, err
}

// A record is kept as SGF in a Zstandard frame. The options are valid, so neither can fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil,
			zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithWindowSize(1<<20),
			zstd.WithAllLitEntropyCompression(true),
		)
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(record.MaxSize))
		return d
	})
)

func compress(r *record.Record) ([]byte, error) {
	text := r.SGF()
	if len(text) > record.MaxSize {
		return nil, fmt.Errorf("as SGF in UTF-8 it is larger than the limit of %d MB", record.MaxSize>>20)
	}
	return compressor().EncodeAll([]byte(text), make([]byte, 0, len(text)/2)), nil
}

func (l *Library) decompress(s store.Stored) (r *record.Record, err error) {
	var roots []*sgf.Node
	text, err := decompressor().DecodeAll(s.Record, nil)
	if err == nil {
		roots, err = sgf.Parse(string(text))
	}
	if err == nil {
		r, err = record.Open(l.games, roots[0])
	}
	if err != nil {
		return nil, fmt.Errorf("game %d of the library is damaged (remove it): %w", s.ID, err)
	}
	return r, nil
}
