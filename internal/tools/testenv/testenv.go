// Package testenv finds what some tests need beyond Go itself, and skips them,
// saying why, where it is missing. With KISHI_TEST_ALL set, as in CI, a missing
// program fails the test instead.
//
// It also has what several packages' tests share: node.go runs other people's readers,
// dialogue.go talks to a protocol server, released.go checks lists of released names,
// and fuzz.go makes large inputs from small ones.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Program returns the path of the first of the named programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		// Debian keeps game engines in a folder that is not on every PATH.
		for _, candidate := range []string{name, "/usr/games/" + name} {
			if path, err := exec.LookPath(candidate); err == nil {
				return path
			}
		}
	}
	missing(t, names[0])
	return ""
}

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("KISHI_TEST_ALL") != "" {
		t.Fatalf("not installed: %s", what)
	}
	t.Skipf("needs what is not installed: %s", what)
}

// packageDir is where go test starts a package's tests, which may then leave it.
var packageDir, _ = os.Getwd()

// Root returns the folder of the checkout.
func Root() string {
	dir := packageDir
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Shared returns the path of a file in the folder of other people's data, which
// is "shared" beside the checkout.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s, which is not part of the repository", name)
	}
	return path
}

// Table returns the rows of a tab-separated file, keyed by its header line. A
// lone "-" is read as empty.
func Table(t testing.TB, path string) (rows []map[string]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var header []string
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if header == nil {
			header = fields
			continue
		}
		row := map[string]string{}
		for i, field := range fields {
			if field != "-" {
				row[header[i]] = field
			}
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", path)
	}
	return rows
}
