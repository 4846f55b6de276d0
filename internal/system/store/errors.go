package store

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// Unwritable is the error of a database that cannot be written, through no fault of the caller's.
type Unwritable struct{ error }

// Unwrap returns the cause.
func (u Unwritable) Unwrap() error { return u.error }

// sqliteCode returns the kind of an error of SQLite's, and 0 for any other.
func sqliteCode(err error) int {
	cause, ok := errors.AsType[*sqlite.Error](err)
	switch {
	case !ok:
		return 0
	case cause.Code() == codes.SQLITE_IOERR_LOCK: // a file that could only be opened for reading cannot be locked
		return codes.SQLITE_READONLY
	}
	return cause.Code() & 0xff
}

func isDiskFull(err error) bool {
	return sqliteCode(err) == codes.SQLITE_FULL || sqliteCode(err) == codes.SQLITE_IOERR
}

const useAnotherFolder = "name another folder with --data"

// explain names the file and the cause of an error, if it is SQLite's.
func (db *DB) explain(err error) error {
	switch sqliteCode(err) {
	case 0:
		return err
	case codes.SQLITE_BUSY:
		const message = `%s is in use, probably by another "kishi serve": use that one, or %s`
		return fmt.Errorf(message, db.path, useAnotherFolder)
	case codes.SQLITE_NOTADB, codes.SQLITE_CORRUPT:
		return fmt.Errorf("%s is damaged (move it away to start afresh): %w", db.path, err)
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return Unwritable{fmt.Errorf("%s cannot be written, perhaps because the disk is full: %w", db.path, err)}
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN:
		const message = "games cannot be saved in %s, perhaps because it is read-only (%s): %w"
		return Unwritable{fmt.Errorf(message, db.path, useAnotherFolder, err)}
	}
	return fmt.Errorf("%s: %w", db.path, err)
}
