package store

import (
	"database/sql"
	"errors"
)

// editingSchema is a part of version 3 of games.db: the position editor's drafts, and
// the branch that was last copied.
const editingSchema = `
	CREATE TABLE drafts (
		game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		node  INTEGER NOT NULL,
		draft TEXT NOT NULL,
		PRIMARY KEY (game, node)
	) STRICT;
	CREATE TABLE clipboard (
		id  INTEGER PRIMARY KEY CHECK (id = 1),
		sgf TEXT NOT NULL
	) STRICT;`

// Draft returns the position that is being arranged from a node of a game, or "".
func (db *DB) Draft(id int64, node int) (string, error) {
	return db.textOrEmpty("SELECT draft FROM drafts WHERE game = ? AND node = ?", id, node)
}

// SaveDraft replaces it.
func (db *DB) SaveDraft(id int64, node int, draft string) error {
	_, err := db.sql.Exec("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", id, node, draft)
	return db.explain(err)
}

// DeleteDraft deletes it, if there is one.
func (db *DB) DeleteDraft(id int64, node int) error {
	_, err := db.sql.Exec("DELETE FROM drafts WHERE game = ? AND node = ?", id, node)
	return db.explain(err)
}

// Clipboard returns the SGF that was last copied, or "".
func (db *DB) Clipboard() (string, error) { return db.textOrEmpty("SELECT sgf FROM clipboard") }

// SetClipboard replaces it.
func (db *DB) SetClipboard(sgf string) error {
	_, err := db.sql.Exec("INSERT OR REPLACE INTO clipboard VALUES (1, ?)", sgf)
	return db.explain(err)
}

func (db *DB) textOrEmpty(query string, args ...any) (text string, _ error) {
	err := db.sql.QueryRow(query, args...).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return text, db.explain(err)
}
