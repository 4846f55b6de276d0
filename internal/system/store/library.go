package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// Library is the database of the game library. Any number of processes may have it,
// and those that read never wait for one that writes.
type Library struct{ db *DB }

// OpenLibrary opens or makes the file library.db in a folder.
func OpenLibrary(dir string) (*Library, error) {
	const settings = "_txlock=immediate&_pragma=busy_timeout(120000)&_pragma=synchronous(normal)&" +
		"_pragma=journal_size_limit(0)&_pragma=cache_size(-16000)"
	db, err := connect(dir, "library.db", settings, 8)
	if err != nil {
		return nil, err
	}
	// SQLite does not wait for another process that is making the same file.
	for range 100 {
		err = prepareLibrary(db)
		if !isBusy(err) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	if _, err := db.finishOpen(err); err != nil {
		return nil, err
	}
	return &Library{db}, nil
}

func isBusy(err error) bool { return sqliteCode(err) == codes.SQLITE_BUSY }

func prepareLibrary(db *DB) error {
	done, err := schemaVersion(db.sql, libraryMigrations)
	if err != nil || done == len(libraryMigrations) {
		return err
	}
	if _, err := db.sql.Exec("PRAGMA page_size = 16384; PRAGMA auto_vacuum = full"); err != nil {
		return err
	}
	return db.migrate(libraryMigrations)
}

// Close releases the database. The last connection leaves SQLite's two side files in place,
// because reading needs them, and a disk that is full or read-only cannot make them again.
func (l *Library) Close() error {
	if last, err := l.db.sql.Conn(context.Background()); err == nil {
		l.db.sql.SetMaxIdleConns(0)
		_ = last.Raw(func(conn any) error { // the games are safe whether or not it works
			_, err := conn.(sqlite.FileControl).FileControlPersistWAL("main", 1)
			return err
		})
		last.Close()
	}
	return l.db.Close()
}

// explain names the file and the cause of an error, if it is SQLite's.
func (l *Library) explain(err error) error {
	if isBusy(err) {
		return fmt.Errorf("%s is being changed by another process, which does not finish: %w", l.db.path, err)
	}
	return l.db.explain(err)
}

// The winners of a [Listing] other than the two sides.
const (
	NoResult = -1
	Drawn    = 2
)

// Listing is what the library's lists show of a game.
type Listing struct {
	ID        int64  `json:"id"`
	Game      string `json:"game"`
	Board     string `json:"board"` // as in "19x19"
	Black     string `json:"black"`
	White     string `json:"white"`
	BlackRank string `json:"black_rank"`
	WhiteRank string `json:"white_rank"`
	Event     string `json:"event"`
	Date      string `json:"date"`
	Result    string `json:"result"`
	Moves     int    `json:"moves"`
	Source    string `json:"source"` // the file that it came from
	// Day is the date as in 19340307, with zeros for what is not known.
	Day    int `json:"-"`
	Winner int `json:"-"`
}

const listingColumns = "game, board, black, white, black_rank, white_rank, " +
	"event, date, result, moves, source, day, winner"

// Selection picks games. Its zero value picks them all.
type Selection struct {
	IDs                 []int64 // any of these, unless it is nil
	Game, Board         string
	Players             [2]string // parts of the names of the two, in either order
	Black, White, Event string
	FirstDay, LastDay   int
	Winner              *int
}

func (s Selection) where() (clause string, args []any) {
	terms := []string{"true"}
	add := func(given bool, term string, values ...any) {
		if given {
			terms = append(terms, term)
			args = append(args, values...)
		}
	}
	ids, _ := json.Marshal(s.IDs) // numbers cannot fail
	add(s.IDs != nil, "id IN (SELECT value FROM json_each(?))", string(ids))
	add(s.Game != "", "game = ?", s.Game)
	add(s.Board != "", "board = ?", s.Board)
	if !Blank(s.Players[0] + s.Players[1]) { // every name has the empty text in it
		var orders []string
		for first := range s.Players {
			black, blackArgs := nameCondition("black_key", s.Players[first])
			white, whiteArgs := nameCondition("white_key", s.Players[1-first])
			orders = append(orders, black+" AND "+white)
			args = slices.Concat(args, blackArgs, whiteArgs)
		}
		terms = append(terms, "("+strings.Join(orders, " OR ")+")")
	}
	for _, part := range [][2]string{{"black_key", s.Black}, {"white_key", s.White}, {"event_key", s.Event}} {
		term, values := nameCondition(part[0], part[1])
		add(part[1] != "", term, values...)
	}
	// The plus keeps SQLite from visiting most of the table in the order of an index.
	add(s.FirstDay+s.LastDay > 0, "+day >= ?", max(s.FirstDay, 1))
	add(s.LastDay > 0, "+day <= ?", s.LastDay)
	add(s.Winner != nil, "winner = ?", s.Winner)
	return " WHERE " + strings.Join(terms, " AND "), args
}

// IDs returns the ids of the selected games, in order.
func (l *Library) IDs(s Selection) ([]int64, error) {
	ids, err := selectIDs(l.db.sql, s)
	return ids, l.explain(err)
}

func selectIDs(q querier, s Selection) (ids []int64, err error) {
	where, args := s.where()
	var list []byte // one row, since the driver is slow to hand over many
	query := "SELECT json_group_array(id) FROM (SELECT id FROM games" + where + " ORDER BY id)"
	err = q.QueryRow(query, args...).Scan(&list)
	if err == nil {
		err = json.Unmarshal(list, &ids)
	}
	return ids, err
}

// Count returns the number of selected games.
func (l *Library) Count(s Selection) (n int, err error) {
	where, args := s.where()
	err = l.db.sql.QueryRow("SELECT count(*) FROM games"+where, args...).Scan(&n)
	return n, l.explain(err)
}

// List returns a page of the selected games, the latest first. A limit of -1 is none.
func (l *Library) List(s Selection, offset, limit int) ([]Listing, error) {
	where, args := s.where()
	query := "SELECT id, " + listingColumns + " FROM games" + where + " ORDER BY day DESC, id DESC LIMIT ? OFFSET ?"
	list := []Listing{}
	err := eachRow(l.db.sql, func(rows *sql.Rows) error {
		var g Listing
		err := rows.Scan(
			&g.ID, &g.Game, &g.Board, &g.Black, &g.White, &g.BlackRank, &g.WhiteRank,
			&g.Event, &g.Date, &g.Result, &g.Moves, &g.Source, &g.Day, &g.Winner,
		)
		list = append(list, g)
		return err
	}, query, append(args, limit, offset)...)
	return list, l.explain(err)
}

// Stored is a game's record as it is kept, with what the index needs beside it.
type Stored struct {
	ID          int64
	Day, Winner int
	Source      string
	Record      []byte
}

// Records calls use with each selected game, in the order that they were added.
func (l *Library) Records(s Selection, use func(Stored) error) error {
	where, args := s.where()
	return l.explain(records(l.db.sql, use, where, args...))
}

func records(q querier, use func(Stored) error, where string, args ...any) error {
	return eachRow(q, func(rows *sql.Rows) error {
		var s Stored
		if err := rows.Scan(&s.ID, &s.Day, &s.Winner, &s.Source, &s.Record); err != nil {
			return err
		}
		return use(s)
	}, "SELECT id, day, winner, source, sgf FROM games CROSS JOIN records USING (id)"+where+" ORDER BY id", args...)
}

// Segment names a file of the index. It has all the games of one kind and board
// whose ids lie from First to Last.
type Segment struct {
	File, Game, Board string
	First, Last       int64
	Games             int
}

// Segments lists the index, in the order of its games.
func (l *Library) Segments() ([]Segment, error) {
	list, err := segments(l.db.sql)
	return list, l.explain(err)
}

func segments(q querier) (list []Segment, err error) {
	err = eachRow(q, func(rows *sql.Rows) error {
		var s Segment
		err := rows.Scan(&s.File, &s.Game, &s.Board, &s.First, &s.Last, &s.Games)
		list = append(list, s)
		return err
	}, "SELECT file, game, board, first, last, games FROM segments ORDER BY first")
	return list, err
}

// Own returns the revision at which each of the person's own games was taken in, by
// its id in games.db.
func (l *Library) Own() (map[int64]int64, error) {
	return revisions(l.db.sql, "SELECT id, revision FROM own")
}

// CountOwn returns how many games of a kind and board are the person's own.
func (l *Library) CountOwn(game, board string) (n int, err error) {
	const query = "SELECT count(*) FROM own CROSS JOIN games ON games.id = entry WHERE game = ? AND board = ?"
	err = l.db.sql.QueryRow(query, game, board).Scan(&n)
	return n, err
}
