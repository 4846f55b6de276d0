// Package store keeps Kishi's own files in the user's data folder: the database of
// games (db.go opens it, games.go has its SQL), that of the library (library.go reads
// it, library_change.go writes it) and the access token.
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
		if base, err = os.Getenv("XDG_DATA_HOME"), nil; !filepath.IsAbs(base) {
			base, err = os.UserHomeDir()
			base = filepath.Join(base, ".local", "share")
		}
	}
	if err != nil {
		return "", fmt.Errorf("no data folder (name one with --data): %w", err)
	}
	return filepath.Join(base, "kishi"), nil
}
