package store

import (
	"database/sql"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/system/disk"
)

// The schema of each database is the sum of its migrations, and its version, which SQLite keeps
// as user_version, is their number. To change a schema, append a migration that ends with a
// semicolon, and add a sample of the new version to internal/tools/compat. Never change an old one.

// gamesMigrations brings games.db from each version to the next.
var gamesMigrations = []string{`
	CREATE TABLE games (
		id       INTEGER PRIMARY KEY AUTOINCREMENT,
		revision INTEGER NOT NULL,
		updated  INTEGER NOT NULL,
		game     TEXT NOT NULL,
		black    TEXT NOT NULL,
		white    TEXT NOT NULL,
		title    TEXT NOT NULL,
		result   TEXT NOT NULL,
		moves    INTEGER NOT NULL,
		records  INTEGER NOT NULL,
		play     TEXT NOT NULL
	) STRICT;
	CREATE INDEX games_by_time ON games (updated);
	CREATE TABLE sources (
		game     INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
		sgf      BLOB NOT NULL,
		warnings TEXT NOT NULL
	) STRICT;
	CREATE TABLE edits (
		id     INTEGER PRIMARY KEY,
		game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		action TEXT NOT NULL,
		node   INTEGER NOT NULL,
		sgf    TEXT NOT NULL
	) STRICT;
	CREATE INDEX edits_by_game ON edits (game);
	CREATE TABLE verdicts (
		game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		node    INTEGER NOT NULL,
		verdict TEXT NOT NULL,
		PRIMARY KEY (game, node)
	) STRICT;`,
	// Version 2 adds the problems. Practice goes by a key rather than by a row of problems,
	// since the built-in ones are not stored.
	`
	CREATE TABLE problem_sets (
		id   INTEGER PRIMARY KEY AUTOINCREMENT,
		name TEXT NOT NULL
	) STRICT;
	CREATE TABLE problems (
		id     INTEGER PRIMARY KEY AUTOINCREMENT,
		parent INTEGER NOT NULL REFERENCES problem_sets ON DELETE CASCADE,
		name   TEXT NOT NULL,
		sgf    TEXT NOT NULL
	) STRICT;
	CREATE INDEX problems_by_set ON problems (parent);
	CREATE TABLE practice (
		problem TEXT PRIMARY KEY,
		step    INTEGER NOT NULL,
		due     INTEGER NOT NULL
	) STRICT;`,
	reviewSchema + progressSchema + editingSchema,
}

// libraryMigrations brings library.db from each version to the next. The records have a
// table of their own, so that a filter reads only short rows.
var libraryMigrations = []string{`
	CREATE TABLE games (
		id          INTEGER PRIMARY KEY AUTOINCREMENT,
		game        TEXT NOT NULL,
		board       TEXT NOT NULL,
		day         INTEGER NOT NULL,
		winner      INTEGER NOT NULL,
		black_key   TEXT NOT NULL,
		white_key   TEXT NOT NULL,
		event_key   TEXT NOT NULL,
		fingerprint INTEGER NOT NULL UNIQUE,
		black       TEXT NOT NULL,
		white       TEXT NOT NULL,
		black_rank  TEXT NOT NULL,
		white_rank  TEXT NOT NULL,
		event       TEXT NOT NULL,
		date        TEXT NOT NULL,
		result      TEXT NOT NULL,
		moves       INTEGER NOT NULL,
		source      TEXT NOT NULL
	) STRICT;
	CREATE INDEX games_by_day ON games (day);
	CREATE TABLE records (
		id  INTEGER PRIMARY KEY,
		sgf BLOB NOT NULL
	) STRICT;
	CREATE TABLE segments (
		file  TEXT PRIMARY KEY,
		game  TEXT NOT NULL,
		board TEXT NOT NULL,
		first INTEGER NOT NULL,
		last  INTEGER NOT NULL,
		games INTEGER NOT NULL
	) STRICT;
	CREATE TABLE own (
		id       INTEGER PRIMARY KEY,
		revision INTEGER NOT NULL,
		entry    INTEGER NOT NULL
	) STRICT;`,
}

// schemaVersion returns how many of some migrations a database has had.
func schemaVersion(q querier, all []string) (n int, err error) {
	err = q.QueryRow("PRAGMA user_version").Scan(&n)
	if err == nil && n != 0 {
		err = disk.CheckVersion(n, len(all))
	}
	return n, err
}

// migrate applies the migrations that the database has not had, in one transaction.
func (db *DB) migrate(all []string) error {
	had, err := schemaVersion(db.sql, all)
	if err != nil {
		return err
	}
	if _, err := db.sql.Exec("PRAGMA journal_mode = wal"); err != nil {
		return err
	}

	// Even with nothing to change, this takes the lock and proves that the file can be written.
	err = db.transact(func(tx *sql.Tx) error {
		done, err := schemaVersion(tx, all) // another process may have come first
		if err != nil {
			return err
		}
		setVersion := fmt.Sprintf("PRAGMA user_version = %d", len(all))
		_, err = tx.Exec(strings.Join(all[done:], "") + setVersion)
		return err
	})
	if had == len(all) && isDiskFull(err) {
		return nil // the games can be read meanwhile
	}
	return err
}
