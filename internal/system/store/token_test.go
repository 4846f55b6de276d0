package store

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAccessToken(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	token, err := AccessToken(dir)
	again, _ := AccessToken(dir)
	other, _ := AccessToken(t.TempDir())
	if err != nil || len(token) < 16 || again != token || other == token {
		t.Fatalf("got %q, %v, then %q, and elsewhere %q", token, err, again, other)
	}
	path := filepath.Join(dir, "access-token")
	files, _ := os.ReadDir(dir)
	info, err := os.Stat(path)
	if err != nil || len(files) != 1 || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v among %v", info, err, files)
	}

	for content, want := range map[string]string{
		"\ufeffkishi access token 1\r\n0123456789abcdef\r\n": "0123456789abcdef",
		"kishi access token 1\n":                             "",
		"kishi access token 2\n0123456789abcdef\n":           "",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := AccessToken(dir); got != want || want == "" && !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}
