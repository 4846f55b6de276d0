package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func open(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

func TestGamesAreKept(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "棋士 100% #1")
	db := open(t, dir)
	e := Entry{Game: "go", Black: "O'Hara", Play: []byte("null")}
	id, err := db.Create(e, []byte("(;)"), []string{"odd"})
	e.ID, e.Moves = id, 1
	edits := []Edit{{"add", 0, "(;B[aa])"}, {"remove", 1, ""}}
	err = errors.Join(err, db.Save(e, edits), db.SaveVerdict(id, 1, []byte("{}")))
	if err != nil {
		t.Fatal(err)
	}
	if err := db.Save(e, edits); !errors.Is(err, ErrStale) {
		t.Errorf("a second save of one revision gave %v", err)
	}
	db.Close()

	db = open(t, dir)
	g, err := db.Load(id)
	if err != nil || g.Revision != 1 || g.Moves != 1 || g.Black != e.Black || string(g.SGF) != "(;)" ||
		!reflect.DeepEqual(g.Edits, edits) || g.Warnings[0] != "odd" || string(g.Verdicts[1]) != "{}" {
		t.Fatalf("got %+v, %v", g, err)
	}
	if err := db.Delete(id); err != nil {
		t.Fatal(err)
	}
	var left int
	const rowsLeft = `SELECT (SELECT count(*) FROM edits) + (SELECT count(*) FROM sources)
		+ (SELECT count(*) FROM verdicts)`
	_ = db.sql.QueryRow(rowsLeft).Scan(&left)
	next, _ := db.Create(e, []byte("(;)"), nil)
	if _, err := db.Load(id); !errors.Is(err, ErrNoGame) || next == id || left > 0 {
		t.Errorf("after a deletion: %v, the id %d, and %d rows left", err, next, left)
	}
}

func TestRefusals(t *testing.T) {
	for want, prepare := range map[string]func(dir, path string){
		"another \"kishi serve\"": func(dir, _ string) { open(t, dir) },
		"newer Kishi": func(dir, _ string) {
			db := open(t, dir)
			_, _ = db.sql.Exec("PRAGMA user_version = 99")
			db.Close()
		},
		"damaged":         func(_, path string) { _ = os.WriteFile(path, bytes.Repeat([]byte("text"), 500), 0o600) },
		"cannot be saved": func(_, path string) { _ = os.Mkdir(path, 0o700) },
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "games.db")
		prepare(dir, path)
		before, _ := os.Stat(path)
		_, err := Open(dir)
		after, _ := os.Stat(path)
		if err == nil || !strings.Contains(err.Error(), want) || !after.ModTime().Equal(before.ModTime()) {
			t.Errorf("got %v, want %s and the file left alone", err, want)
		}
	}
}

func TestReadOnlyFolder(t *testing.T) {
	dir := t.TempDir()
	open(t, dir).Close()
	if err := os.Chmod(dir, 0o500); err != nil {
		t.Fatal(err)
	}
	defer os.Chmod(dir, 0o700)
	if os.Mkdir(filepath.Join(dir, "probe"), 0o700) == nil {
		t.Skip("this user can write to a read-only folder")
	}
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "cannot be saved") {
		t.Errorf("got %v", err)
	}
}
