package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestDataIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files inherit the access list of their folder")
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", "")
	own, _ := DefaultDir()
	for dir, want := range map[string]fs.FileMode{own: 0o700, t.TempDir(): 0o755} {
		// The second time, all is as a careless copy would leave it.
		for range 2 {
			err := errors.Join(os.MkdirAll(dir, 0o755), os.Chmod(dir, 0o755))
			db, dbErr := Open(dir)
			library, libraryErr := OpenLibrary(filepath.Join(dir, "library"))
			_, tokenErr := AccessToken(dir)
			if err := errors.Join(err, dbErr, libraryErr, tokenErr); err != nil {
				t.Fatal(err)
			}
			_ = filepath.Walk(dir, func(path string, info fs.FileInfo, _ error) error {
				if mode := info.Mode().Perm(); path == dir && mode != want || path != dir && mode&0o077 != 0 {
					t.Errorf("%s has the mode %v", path, mode)
				}
				if !info.IsDir() {
					return os.Chmod(path, 0o644)
				}
				return nil
			})
			db.Close()
			library.Close()
		}
	}
}
