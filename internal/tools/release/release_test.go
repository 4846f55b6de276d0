package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/tools/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unpack(path string) (files []file) {
	data := must(os.ReadFile(path))
	if strings.HasSuffix(path, ".zip") {
		for _, f := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
			files = append(files, file{f.Name, f.Mode(), must(io.ReadAll(must(f.Open())))})
		}
		return files
	}
	for r := tar.NewReader(must(gzip.NewReader(bytes.NewReader(data)))); ; {
		header, err := r.Next()
		if err == io.EOF {
			return files
		}
		files = append(files, file{must(header, err).Name, fs.FileMode(header.Mode), must(io.ReadAll(r))})
	}
}

func TestArchivesHoldTheirFilesAndMatchTheirChecksums(t *testing.T) {
	dir, files := t.TempDir(), []file{{"kishi", 0o755, []byte("program")}, {"docs/a.md", 0o644, []byte("page")}}
	when := time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)
	if err := publish(dir, []bundle{{"k", false, when, files}, {"k", true, when, files}}); err != nil {
		t.Fatal(err)
	}
	sums := ""
	for _, name := range []string{"k.tar.gz", "k.zip"} {
		want := []file{{"k/kishi", 0o755, []byte("program")}, {"k/docs/a.md", 0o644, []byte("page")}}
		if got := unpack(filepath.Join(dir, name)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s holds %v", name, got)
		}
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(must(os.ReadFile(filepath.Join(dir, name)))), name)
	}
	if got := string(must(os.ReadFile(filepath.Join(dir, "SHA256SUMS")))); got != sums {
		t.Errorf("the checksums are\n%s, not\n%s", got, sums)
	}
}

func TestNoticesCoverTheProgramsModules(t *testing.T) {
	if _, err := os.Stat(filepath.Join(must(goCommand(nil, "env", "GOROOT")), "LICENSE")); err != nil {
		t.Skip("needs a Go that has its LICENSE file, as that from go.dev does")
	}
	t.Chdir(testenv.Root())
	text := string(must(notices(nil)))
	for module, want := range map[string]bool{"Go": true, "modernc.org/sqlite": true, "golang.org/x/text": true, "github.com/chromedp/chromedp": false} {
		if strings.Contains(text, "==== "+module+": ") != want {
			t.Errorf("%s should be there: %v", module, want)
		}
	}
}
