package compat

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/cli"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// must is for calls that a test does not expect to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files returns the content of each file under a folder, by its name there.
func files(dir string) map[string]string {
	all := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			all[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return all
}

// enter moves to a new folder with the samples whose names begin so, unpacked.
func enter(t *testing.T, prefixes ...string) {
	samples := files(filepath.Join(testenv.Root(), "internal", "tools", "compat", "testdata"))
	t.Chdir(t.TempDir())
	for name, text := range samples {
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			continue
		}
		name, packed := strings.CutSuffix(name, ".gz")
		data := []byte(text)
		if packed {
			data = must(io.ReadAll(must(gzip.NewReader(strings.NewReader(text)))))
		}
		must(0, cmp.Or(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, data, 0o600)))
	}
}

func read(name string) []byte { return must(os.ReadFile(name)) }

// try runs a command with the samples' data folder, and returns all that it printed.
func try(command string) (string, error) {
	var out bytes.Buffer
	status := cli.Run(strings.Fields("--data data "+command), cli.Env{In: strings.NewReader(""), Out: &out, Err: &out})
	if status != 0 {
		return "", errors.New(out.String())
	}
	return out.String(), nil
}

func run(t *testing.T, command string, parts ...string) {
	t.Helper()
	out, err := try(command)
	if err != nil {
		t.Fatal(command, err)
	}
	want(t, out, parts...)
}

// want checks that a value, printed, has some parts.
func want(t *testing.T, value any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if got := fmt.Sprintf("%+v", value); !strings.Contains(got, part) {
			t.Errorf("%q is not in %.3000s", part, got)
		}
	}
}
