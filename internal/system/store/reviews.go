package store

import (
	"database/sql"
	"encoding/json"
	"errors"
)

// reviewSchema is a part of version 3 of games.db. A "record" is an index in a collection, and
// otherwise 0. The table verdicts has only final ones: a review's quick pass is in previews,
// until the review is complete.
const reviewSchema = `
	ALTER TABLE games ADD COLUMN black_rank TEXT NOT NULL DEFAULT '';
	ALTER TABLE games ADD COLUMN white_rank TEXT NOT NULL DEFAULT '';
	CREATE TABLE my_names (
		name TEXT PRIMARY KEY
	) STRICT;
	CREATE TABLE my_sides (
		game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		record INTEGER NOT NULL,
		side   INTEGER NOT NULL,
		taught TEXT NOT NULL,
		PRIMARY KEY (game, record)
	) STRICT;
	CREATE TABLE unfinished_reviews (
		game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		record INTEGER NOT NULL,
		plan   TEXT NOT NULL,
		PRIMARY KEY (game, record)
	) STRICT;
	CREATE TABLE previews (
		game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		node    INTEGER NOT NULL,
		preview TEXT NOT NULL,
		PRIMARY KEY (game, node)
	) STRICT;`

// Reviews is what reviews have found about a game, and what they have left to do.
type Reviews struct {
	Verdicts map[int]json.RawMessage // by node
	Previews map[int]json.RawMessage // by node
	Plans    map[int]json.RawMessage // of the unfinished reviews, by record
}

// SaveReviews changes a game's reviews, all at once. An entry that is nil is deleted.
func (db *DB) SaveReviews(id int64, changes Reviews) error {
	return db.change(func(tx *sql.Tx) error {
		return errors.Join(
			saveEntries(tx, "verdicts", "node", id, changes.Verdicts),
			saveEntries(tx, "previews", "node", id, changes.Previews),
			saveEntries(tx, "unfinished_reviews", "record", id, changes.Plans),
		)
	})
}

func saveEntries(tx *sql.Tx, table, keyColumn string, id int64, entries map[int]json.RawMessage) (err error) {
	for key, value := range entries {
		if value == nil {
			_, err = tx.Exec("DELETE FROM "+table+" WHERE game = ? AND "+keyColumn+" = ?", id, key)
		} else {
			_, err = tx.Exec("INSERT OR REPLACE INTO "+table+" VALUES (?, ?, ?)", id, key, string(value))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// SaveVerdict keeps a review's judgement of the move at a node.
func (db *DB) SaveVerdict(id int64, node int, verdict json.RawMessage) error {
	return db.SaveReviews(id, Reviews{Verdicts: map[int]json.RawMessage{node: verdict}})
}

func (db *DB) loadReviews(id int64) (r Reviews, err error) {
	load := func(query string) map[int]json.RawMessage {
		entries := map[int]json.RawMessage{}
		read := func(rows *sql.Rows) error {
			var key int
			var value []byte
			err := rows.Scan(&key, &value)
			entries[key] = value
			return err
		}
		err = errors.Join(err, db.eachRow(read, query, id))
		return entries
	}
	r.Verdicts = load("SELECT node, verdict FROM verdicts WHERE game = ?")
	r.Previews = load("SELECT node, preview FROM previews WHERE game = ?")
	r.Plans = load("SELECT record, plan FROM unfinished_reviews WHERE game = ?")
	return r, err
}
