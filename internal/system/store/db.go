package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// DB is the database of a person's games. One process has it at a time.
type DB struct {
	sql  *sql.DB
	path string
}

// Open opens or makes the file games.db in a data folder.
func Open(dir string) (*DB, error) {
	// The exclusive lock keeps a second server out, and ends with the process.
	const settings = "_txlock=exclusive&_pragma=locking_mode(exclusive)&_pragma=synchronous(full)"
	db, err := connect(dir, "games.db", settings, 1)
	if err != nil {
		return nil, err
	}
	return db.finishOpen(db.migrate(gamesMigrations))
}

func connect(dir, name, settings string, connections int) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, name))
	if err == nil {
		err = createPrivate(path)
	}
	if err != nil {
		return nil, fmt.Errorf("games cannot be saved in %s (name another folder with --data): %w", dir, err)
	}
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: settings + "&_pragma=foreign_keys(on)",
	}
	handle, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	handle.SetMaxOpenConns(connections)
	return &DB{handle, path}, nil
}

// finishOpen ends the opening of a database, whose last step may have failed.
func (db *DB) finishOpen(err error) (*DB, error) {
	if err == nil {
		return db, nil
	}
	db.Close()
	if sqliteCode(err) == 0 {
		return nil, fmt.Errorf("%s: %w", db.path, err)
	}
	return nil, db.explain(err)
}

// createPrivate makes a private file if there is none, and proves that it can be written.
// It never opens one that exists: closing it would drop this process's locks on it.
func createPrivate(path string) error {
	if err := makeDir(filepath.Dir(path)); err != nil {
		return err
	}
	makePrivate(path, path+"-wal", path+"-shm")
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return f.Close()
}

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// change is transact with its error explained.
func (db *DB) change(work func(*sql.Tx) error) error { return db.explain(db.transact(work)) }

// transact runs work in a transaction, which is rolled back if it fails.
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

// eachRow calls read with each row of a query.
func (db *DB) eachRow(read func(*sql.Rows) error, query string, args ...any) error {
	return db.explain(eachRow(db.sql, read, query, args...))
}

func eachRow(q querier, read func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := read(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Close releases the database.
func (db *DB) Close() error { return db.sql.Close() }
