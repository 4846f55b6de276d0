package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// Entry is a game as the list of games shows it.
type Entry struct {
	ID int64 `json:"id"`
	// Revision counts the changes, so that one made from a stale page is noticed.
	Revision int64     `json:"revision"`
	Updated  time.Time `json:"updated"`
	Game     string    `json:"game"`
	Black    string    `json:"black"`
	White    string    `json:"white"`
	// The ranks are empty for a game that has not changed since version 2 of the database.
	BlackRank string `json:"black_rank"`
	WhiteRank string `json:"white_rank"`
	Title     string `json:"title"`
	Result    string `json:"result"`
	Moves     int    `json:"moves"`
	Records   int    `json:"records"` // more than one in a collection
	// Play holds the players and clocks of a game played here, or is "null".
	Play json.RawMessage `json:"play"`
}

// Edit is a change to a game's tree. A game is stored as the SGF that it began
// with and its edits, so that a move costs the same in a record of any size.
type Edit struct {
	Action string
	Node   int
	SGF    string
}

// Game is all that is kept of a game.
type Game struct {
	Entry
	SGF      []byte
	Warnings []string // from reading the file that it came from
	Edits    []Edit
	Reviews
}

// The ways in which a game is not as its caller thinks.
var (
	ErrNoGame = errors.New("there is no such game")
	ErrStale  = errors.New("the game has changed since this page saw it")
)

const entryColumns = `id, revision, updated, game, black, white, black_rank, white_rank,
	title, result, moves, records, play`

func scanEntry(scan func(...any) error) (e Entry, err error) {
	var updated int64
	err = scan(
		&e.ID, &e.Revision, &updated, &e.Game, &e.Black, &e.White, &e.BlackRank, &e.WhiteRank,
		&e.Title, &e.Result, &e.Moves, &e.Records, (*[]byte)(&e.Play),
	)
	e.Updated = time.UnixMicro(updated)
	return e, err
}

// Create adds a game, and returns its id.
func (db *DB) Create(e Entry, sgf []byte, warnings []string) (id int64, err error) {
	warningList, _ := json.Marshal(warnings) // strings cannot fail
	err = db.change(func(tx *sql.Tx) error {
		const insert = "INSERT INTO games (" + entryColumns + `)
			VALUES (NULL, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`
		now := time.Now().UnixMicro()
		row := tx.QueryRow(
			insert, now, e.Game, e.Black, e.White, e.BlackRank, e.WhiteRank,
			e.Title, e.Result, e.Moves, e.Records, string(e.Play),
		)
		err := row.Scan(&id)
		if err == nil {
			_, err = tx.Exec("INSERT INTO sources VALUES (?, ?, ?)", id, sgf, string(warningList))
		}
		return err
	})
	return id, err
}

// Save appends edits to the game at e's revision, and makes e the next revision.
func (db *DB) Save(e Entry, edits []Edit) error {
	return db.change(func(tx *sql.Tx) error {
		const update = `UPDATE games SET revision = revision + 1, updated = ?, black = ?, white = ?,
			black_rank = ?, white_rank = ?, title = ?, result = ?, moves = ?, play = ?
			WHERE id = ? AND revision = ? RETURNING id`
		now := time.Now().UnixMicro()
		row := tx.QueryRow(
			update, now, e.Black, e.White, e.BlackRank, e.WhiteRank,
			e.Title, e.Result, e.Moves, string(e.Play), e.ID, e.Revision,
		)
		err := row.Scan(&e.ID)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrStale
		}
		if err != nil {
			return err
		}

		for _, edit := range edits {
			_, err := tx.Exec("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?)", e.ID, edit.Action, edit.Node, edit.SGF)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Load returns a game.
func (db *DB) Load(id int64) (*Game, error) {
	g := &Game{}
	var err error
	g.Entry, err = scanEntry(db.sql.QueryRow("SELECT "+entryColumns+" FROM games WHERE id = ?", id).Scan)
	if err == nil {
		var warnings []byte
		err = db.sql.QueryRow("SELECT sgf, warnings FROM sources WHERE game = ?", id).Scan(&g.SGF, &warnings)
		if err == nil {
			err = json.Unmarshal(warnings, &g.Warnings)
		}
	}
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNoGame
	}

	editsErr := db.eachRow(func(rows *sql.Rows) error {
		var e Edit
		err := rows.Scan(&e.Action, &e.Node, &e.SGF)
		g.Edits = append(g.Edits, e)
		return err
	}, "SELECT action, node, sgf FROM edits WHERE game = ? ORDER BY id", id)

	var reviewsErr error
	g.Reviews, reviewsErr = db.loadReviews(id)
	return g, errors.Join(err, editsErr, reviewsErr)
}

// Filter picks a page of the list of games.
type Filter struct {
	Game          string // or "" for all
	Text          string // words of the players' names, the title or the result
	Offset, Limit int
}

// List returns games, the last changed first. A limit of -1 is none.
func (db *DB) List(f Filter) ([]Entry, error) {
	var words []string
	for word := range strings.FieldsSeq(f.Text) {
		words = append(words, searchKey(word))
	}

	// SQLite knows the case only of ASCII, so with a text the page is picked here.
	offset, limit := f.Offset, f.Limit
	toSkip := 0
	if words != nil {
		offset, limit = 0, -1
		toSkip = f.Offset
	}

	const query = "SELECT " + entryColumns + ` FROM games WHERE ? IN ('', game)
		ORDER BY updated DESC, id DESC LIMIT ? OFFSET ?`
	entries := []Entry{}
	err := db.eachRow(func(rows *sql.Rows) error {
		e, err := scanEntry(rows.Scan)
		switch {
		case len(entries) == f.Limit || !e.has(words):
		case toSkip > 0:
			toSkip--
		default:
			entries = append(entries, e)
		}
		return err
	}, query, f.Game, limit, offset)
	return entries, err
}

// has reports whether an entry has all of some words, each of which is a [searchKey].
func (e Entry) has(words []string) bool {
	for _, word := range words {
		facts := strings.Join([]string{e.Game, e.Black, e.White, e.Title, e.Result}, "|")
		if !strings.Contains(searchKey(facts), word) {
			return false
		}
	}
	return true
}

// Finished returns the revision of each game that was played here to its end, by its id.
func (db *DB) Finished() (map[int64]int64, error) {
	return revisions(db.sql, "SELECT id, revision FROM games WHERE play ->> 'phase' = 'over' AND moves > 0")
}

func revisions(q querier, query string) (map[int64]int64, error) {
	found := map[int64]int64{}
	return found, eachRow(q, func(rows *sql.Rows) error {
		var id, revision int64
		err := rows.Scan(&id, &revision)
		found[id] = revision
		return err
	}, query)
}

// Untouched returns the id of a game that began as the given SGF and has not been changed, or 0.
func (db *DB) Untouched(e Entry, sgf []byte) (id int64, err error) {
	const query = `SELECT coalesce(max(id), 0) FROM games
		WHERE revision = 0 AND play = 'null' AND moves = ? AND black = ?
		AND (SELECT sgf FROM sources WHERE game = id) = ?`
	err = db.sql.QueryRow(query, e.Moves, e.Black, sgf).Scan(&id)
	return id, err
}

// Delete removes a game. Its id is never used again.
func (db *DB) Delete(id int64) error {
	err := db.change(func(tx *sql.Tx) error {
		return tx.QueryRow("DELETE FROM games WHERE id = ? RETURNING id", id).Scan(&id)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoGame
	}
	return err
}
