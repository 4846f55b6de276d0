package store

import (
	"database/sql"
	"encoding/json"
	"strings"
)

// LibraryChange is a transaction. No other process writes to the library while it lasts.
type LibraryChange struct {
	tx                 *sql.Tx
	addGame, addRecord *sql.Stmt
}

// Change runs work in a transaction, which is rolled back if it fails.
func (l *Library) Change(work func(*LibraryChange) error) error {
	return l.explain(l.db.transact(func(tx *sql.Tx) error { return work(&LibraryChange{tx: tx}) }))
}

const storedColumns = listingColumns + ", black_key, white_key, event_key"

// storedValues has a placeholder for each of the storedColumns.
var storedValues = "?" + strings.Repeat(", ?", strings.Count(storedColumns, ","))

// stored returns the values of the storedColumns.
func (g Listing) stored() []any {
	return []any{
		g.Game, g.Board, g.Black, g.White, g.BlackRank, g.WhiteRank,
		g.Event, g.Date, g.Result, g.Moves, g.Source, g.Day, g.Winner,
		fold(g.Black), fold(g.White), fold(g.Event),
	}
}

// Add stores a game and returns its id, or 0 if one with its fingerprint is there.
func (c *LibraryChange) Add(g Listing, fingerprint uint64, record []byte) (id int64, err error) {
	if c.addRecord == nil {
		insert := "INSERT OR IGNORE INTO games (" + storedColumns + ", fingerprint) VALUES (" + storedValues + ", ?)"
		c.addGame, err = c.tx.Prepare(insert)
		if err == nil {
			c.addRecord, err = c.tx.Prepare("INSERT INTO records VALUES (?, ?)")
		}
		if err != nil {
			return 0, err
		}
	}
	result, err := c.addGame.Exec(append(g.stored(), int64(fingerprint))...)
	if err != nil {
		return 0, err
	}
	if added, err := result.RowsAffected(); err != nil || added == 0 {
		return 0, err
	}
	id, err = result.LastInsertId()
	if err == nil {
		_, err = c.addRecord.Exec(id, record)
	}
	return id, err
}

// Find returns the game with a fingerprint.
func (c *LibraryChange) Find(fingerprint uint64) (found Stored, err error) {
	err = records(c.tx, func(s Stored) error {
		found = s
		return nil
	}, " WHERE fingerprint = ?", int64(fingerprint))
	return found, err
}

// Update replaces the facts and the record of a game.
func (c *LibraryChange) Update(id int64, g Listing, record []byte) error {
	update := "UPDATE games SET (" + storedColumns + ") = (" + storedValues + ") WHERE id = ?"
	_, err := c.tx.Exec(update, append(g.stored(), id)...)
	if err == nil {
		_, err = c.tx.Exec("UPDATE records SET sgf = ? WHERE id = ?", record, id)
	}
	return err
}

// Remove deletes the selected games, and returns their ids in order.
func (c *LibraryChange) Remove(s Selection) ([]int64, error) {
	ids, err := selectIDs(c.tx, s)
	list, _ := json.Marshal(ids) // numbers cannot fail
	for _, table := range []string{"records", "games"} {
		if err == nil {
			_, err = c.tx.Exec("DELETE FROM "+table+" WHERE id IN (SELECT value FROM json_each(?))", string(list))
		}
	}
	return ids, err
}

// Segments is as [Library.Segments].
func (c *LibraryChange) Segments() ([]Segment, error) { return segments(c.tx) }

// Records calls use with each game of a segment.
func (c *LibraryChange) Records(s Segment, use func(Stored) error) error {
	return records(c.tx, use, " WHERE id BETWEEN ? AND ? AND game = ? AND board = ?", s.First, s.Last, s.Game, s.Board)
}

// Replace takes a file, if there is one, out of the index, and puts in a segment, if it has games.
func (c *LibraryChange) Replace(file string, s Segment) error {
	_, err := c.tx.Exec("DELETE FROM segments WHERE file = ?", file)
	if err == nil && s.Games > 0 {
		const insert = "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?)"
		_, err = c.tx.Exec(insert, s.File, s.Game, s.Board, s.First, s.Last, s.Games)
	}
	return err
}

// SetOwn notes that one of the person's own games has been taken in as an entry, which is 0 for a repeat.
func (c *LibraryChange) SetOwn(id, revision, entry int64) error {
	_, err := c.tx.Exec("INSERT OR REPLACE INTO own VALUES (?, ?, ?)", id, revision, entry)
	return err
}

// Adopt makes an entry an imported one, if it was there as the person's own game.
func (c *LibraryChange) Adopt(entry int64) error {
	_, err := c.tx.Exec("UPDATE own SET entry = 0 WHERE entry = ?", entry)
	return err
}

// Disown forgets some of the person's own games, and returns their entries. It forgets
// the repeats too, since they may have been repeats of those.
func (c *LibraryChange) Disown(ids []int64) ([]int64, error) {
	list, _ := json.Marshal(ids) // numbers cannot fail
	entries := []int64{}
	err := eachRow(c.tx, func(rows *sql.Rows) error {
		entries = append(entries, 0)
		return rows.Scan(&entries[len(entries)-1])
	}, "DELETE FROM own WHERE entry = 0 OR id IN (SELECT value FROM json_each(?)) RETURNING entry", string(list))
	return entries, err
}
