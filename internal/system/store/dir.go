// Package store keeps Kishi's own files in the user's data folder (dir.go): two SQLite
// databases, and the server's access token (token.go).
//
// migrations.go has the schemas of both databases, and is where a change to one goes. db.go
// opens a database, and errors.go explains SQLite's errors. games.db holds a person's games
// (games.go) and problems (problems.go). library.db holds the game library: library.go reads
// it, library_change.go writes it, and names.go matches players' names.
package store

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// DefaultDir returns the per-user data folder, which may not exist yet.
func DefaultDir() (string, error) {
	base, err := os.UserConfigDir() // on Windows and macOS, data lives there too
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		base, err = os.Getenv("XDG_DATA_HOME"), nil
		if !filepath.IsAbs(base) {
			base, err = os.UserHomeDir()
			base = filepath.Join(base, ".local", "share")
		}
	}
	if err != nil {
		return "", fmt.Errorf("no data folder (name one with --data): %w", err)
	}
	return filepath.Join(base, "kishi"), nil
}

// makeDir makes a private folder if there is none. Kishi's own data folder is made private
// however it came to be, while one that the user names keeps the permissions that they gave it.
func makeDir(dir string) error {
	if own, err := DefaultDir(); err == nil && (own == dir || own == filepath.Dir(dir)) {
		makePrivate(own)
	}
	return os.MkdirAll(dir, 0o700)
}

// makePrivate takes from other accounts their access to whichever of some files exist,
// such as ones that were copied from a backup.
func makePrivate(paths ...string) {
	const others = 0o077
	for _, path := range paths {
		// Windows has no such bits: there a file inherits the access list of its folder.
		if info, err := os.Stat(path); err == nil && info.Mode()&others != 0 && runtime.GOOS != "windows" {
			_ = os.Chmod(path, info.Mode()&^others) // a read-only disk, or one with no permissions, is still of use
		}
	}
}
