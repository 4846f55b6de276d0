package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/kishi/kishi/internal/job"
)

const tokenHeader = "kishi access token 1"

var tokenFile = regexp.MustCompile(`^\x{feff}?` + tokenHeader + `\s+([\w-]{16,})\s*$`)

// AccessToken returns the secret that admits other machines to the server. It
// is made on first use and kept, so that a bookmark survives a restart.
func AccessToken(dir string) (string, error) {
	path := filepath.Join(dir, "access-token")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		token := rand.Text()
		return token, writeSecret(path, tokenHeader+"\n"+token+"\n")
	}
	if err != nil {
		return "", err
	}
	match := tokenFile.FindSubmatch(data)
	if match == nil {
		return "", fmt.Errorf("%s is damaged or from a newer Kishi: delete it to get a new token", path)
	}
	return string(match[1]), nil
}

// writeSecret writes a file in a private folder, and moves it out once it is private itself.
func writeSecret(path, text string) error {
	folder := path + "." + rand.Text()
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	draft := filepath.Join(folder, "draft")
	if err := errors.Join(job.WriteFile(draft, []byte(text)), os.Chmod(draft, 0o600)); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
