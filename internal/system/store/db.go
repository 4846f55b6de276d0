package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/kishi/kishi/internal/system/disk"
)

// migrations brings a database from each version to the next. Append, never change.
var migrations = []string{`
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
	problemTables,
}

// DB is the database of a person's games. One process has it at a time.
type DB struct {
	sql  *sql.DB
	path string
}

// Open opens or makes the file games.db in a data folder.
func Open(dir string) (*DB, error) {
	// The exclusive lock keeps a second server out, and ends with the process.
	db, err := connect(dir, "games.db", "_txlock=exclusive&_pragma=locking_mode(exclusive)&_pragma=synchronous(full)", 1)
	if err != nil {
		return nil, err
	}
	return db.ready(db.migrate(migrations))
}

func connect(dir, name, settings string, connections int) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, name))
	if err == nil {
		err = touch(path)
	}
	if err != nil {
		return nil, fmt.Errorf("games cannot be saved in %s (name another folder with --data): %w", dir, err)
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings + "&_pragma=foreign_keys(on)"}
	handle, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	handle.SetMaxOpenConns(connections)
	return &DB{handle, path}, nil
}

// ready ends the opening of a database, whose last step may have failed.
func (db *DB) ready(err error) (*DB, error) {
	if err == nil {
		return db, nil
	}
	db.Close()
	if code(err) == 0 {
		return nil, fmt.Errorf("%s: %w", db.path, err)
	}
	return nil, db.explain(err)
}

// touch makes a private file if there is none, and proves that it can be written.
// It never opens one that exists: closing it would drop this process's locks on it.
func touch(path string) error {
	if err := makeDir(filepath.Dir(path)); err != nil {
		return err
	}
	makePrivate(path, path+"-wal", path+"-shm")
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return f.Close()
}

// Unwritable is the error of a database that cannot be written, through no fault of the caller's.
type Unwritable struct{ error }

// Unwrap returns the cause.
func (u Unwritable) Unwrap() error { return u.error }

// code returns the kind of an error of SQLite's, and 0 for any other.
func code(err error) int {
	cause, ok := errors.AsType[*sqlite.Error](err)
	switch {
	case !ok:
		return 0
	case cause.Code() == codes.SQLITE_IOERR_LOCK: // a file that could only be opened for reading cannot be locked
		return codes.SQLITE_READONLY
	}
	return cause.Code() & 0xff
}

func diskFull(err error) bool {
	return code(err) == codes.SQLITE_FULL || code(err) == codes.SQLITE_IOERR
}

// explain names the file and the cause of an error, if it is SQLite's.
func (db *DB) explain(err error) error {
	switch code(err) {
	case 0:
		return err
	case codes.SQLITE_BUSY:
		return fmt.Errorf("%s is in use, probably by another \"kishi serve\": use that one, or name another folder with --data", db.path)
	case codes.SQLITE_NOTADB, codes.SQLITE_CORRUPT:
		return fmt.Errorf("%s is damaged (move it away to start afresh): %w", db.path, err)
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return Unwritable{fmt.Errorf("%s cannot be written, perhaps because the disk is full: %w", db.path, err)}
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN:
		return Unwritable{fmt.Errorf("games cannot be saved in %s, perhaps because it is read-only (name another folder with --data): %w", db.path, err)}
	}
	return fmt.Errorf("%s: %w", db.path, err)
}

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// version returns how many of some migrations a database has had.
func version(q querier, migrations []string) (n int, err error) {
	err = q.QueryRow("PRAGMA user_version").Scan(&n)
	if err == nil && n != 0 {
		err = disk.CheckVersion(n, len(migrations))
	}
	return n, err
}

func (db *DB) migrate(migrations []string) error {
	had, err := version(db.sql, migrations)
	if err != nil {
		return err
	}
	if _, err := db.sql.Exec("PRAGMA journal_mode = wal"); err != nil {
		return err
	}
	// Even with nothing to change, this takes the lock and proves that the file can be written.
	err = db.transact(func(tx *sql.Tx) error {
		done, err := version(tx, migrations) // another process may have come first
		if err == nil {
			_, err = tx.Exec(strings.Join(migrations[done:], "") + fmt.Sprintf("PRAGMA user_version = %d", len(migrations)))
		}
		return err
	})
	if had == len(migrations) && diskFull(err) {
		return nil // the games can be read meanwhile
	}
	return err
}

// change is transact with its error explained.
func (db *DB) change(work func(*sql.Tx) error) error { return db.explain(db.transact(work)) }

// transact does all of its work or none.
func (db *DB) transact(work func(*sql.Tx) error) error {
	tx, err := db.sql.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Close releases the database.
func (db *DB) Close() error { return db.sql.Close() }
