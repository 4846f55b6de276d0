// Package store keeps Kishi's own files in the user's data folder.
package store

import (
	"errors"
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

// WriteFile replaces a file so that a reader, even after a crash, finds the old
// content or the new. The file and any folders made for it are private.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name()) // the first failure is the one to report
	}
	return err
}
