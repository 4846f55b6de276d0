package store

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/kishi/kishi/internal/system/disk"
)

var (
	tokenFormat = disk.Format{Name: "an access token", Command: "kishi serve", Header: "kishi access token %d\n"}
	tokenForm   = regexp.MustCompile(`^[\w-]{16,}$`)
)

// AccessToken returns the secret that admits other accounts and machines to the server.
// It is made on first use and kept, so that a bookmark survives a restart.
func AccessToken(dir string) (string, error) {
	path := filepath.Join(dir, "access-token")
	makePrivate(path)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		token := rand.Text()
		err = makeDir(dir)
		if err == nil {
			err = disk.Replace(path, 0o600, disk.Bytes(tokenFormat.Seal([]byte(token+"\n"))))
		}
		return token, err
	}
	if err != nil {
		return "", err
	}
	body, err := tokenFormat.Open(bytes.ReplaceAll(data, []byte("\r"), nil)) // it may have been edited
	body = bytes.TrimSpace(body)
	if err == nil && !tokenForm.Match(body) {
		err = disk.Damaged("a token is at least 16 letters or digits")
	}
	if err != nil {
		return "", fmt.Errorf("%s (delete it to get a new token): %w", path, err)
	}
	return string(body), nil
}
