package disk

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s has %q (%v), want %q", path, got, err, want)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := Replace(path, 0o666, func(draft *os.File) error {
		return cmp.Or(Bytes([]byte("half"))(draft), draft.Close(), Bytes([]byte("the rest"))(draft))
	})
	wantError(t, err, "cannot write "+path+": ")
	wantContent(t, path, "old")
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
}

func TestWriteFileKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if runtime.GOOS == "windows" {
		t.Skip("needs links and permissions")
	}
	err := cmp.Or(WriteFile(path, nil), os.Chmod(path, 0o660), os.Symlink("file", link), WriteFile(link, []byte("new")))
	if err != nil {
		t.Fatal(err)
	}
	wantContent(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o660 {
		t.Errorf("got %v, %v", info, err)
	}
}

// watchSyncs returns the list of synced folders, each with the files that it had by then.
func watchSyncs(t *testing.T, root string) *[]string {
	var synced []string
	original := syncFolder
	t.Cleanup(func() { syncFolder = original })
	syncFolder = func(dir string) {
		name, _ := filepath.Rel(root, dir)
		files, _ := fs.Glob(os.DirFS(dir), "*")
		synced = append(synced, fmt.Sprint(filepath.ToSlash(name), files))
	}
	return &synced
}

func TestEveryChangedFolderIsSyncedAfterTheRename(t *testing.T) {
	root := t.TempDir()
	synced := watchSyncs(t, root)
	for _, name := range []string{"a/b/one", "a/b/two"} {
		if err := WriteFile(filepath.Join(root, name), nil); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{"a[b]", ".[a]", "a/b[one]", "a/b[one two]"}; !slices.Equal(*synced, want) {
		t.Errorf("synced %q, want %q", *synced, want)
	}
}

func TestABatchSyncsEachFolderOnce(t *testing.T) {
	root := t.TempDir()
	synced := watchSyncs(t, root)
	out := &Outputs{Receipts: filepath.Join(t.TempDir(), "receipts"), Batch: new(Batch)}
	for _, name := range []string{"a/one", "a/two", "b/three"} {
		if err := out.WriteFile(filepath.Join(root, name), nil); err != nil {
			t.Fatal(err)
		}
	}
	out.Batch.Sync()
	if want := []string{".[a b]", "a[one two]", "b[three]"}; !slices.Equal(*synced, want) {
		t.Errorf("synced %q, want %q", *synced, want)
	}
}

func TestSweepTakesOnlyAbandonedDrafts(t *testing.T) {
	dir, longAgo := t.TempDir(), time.Now().Add(-2*time.Hour)
	for _, name := range []string{".kishi-fresh", ".kishi-old", "old"} {
		path := filepath.Join(dir, name)
		err := WriteFile(path, nil)
		if name != ".kishi-fresh" {
			err = cmp.Or(err, os.Chtimes(path, longAgo, longAgo))
		}
		if err != nil {
			t.Fatal("cannot prepare", name)
		}
	}
	RemoveStaleDrafts(dir, time.Hour)
	if left, _ := fs.Glob(os.DirFS(dir), "*"); !slices.Equal(left, []string{".kishi-fresh", "old"}) {
		t.Errorf("the folder has %v", left)
	}
}

// versions returns three generations of a format.
func versions(header string, sum binary.ByteOrder) (all [3]Format) {
	upgrades := []func([]byte) ([]byte, error){
		func(body []byte) ([]byte, error) { return append(body, " two"...), nil },
		func(body []byte) ([]byte, error) { return append(body, " three"...), nil },
	}
	for i := range all {
		all[i] = Format{
			Name:     "a toy",
			Command:  "kishi toy",
			Header:   header,
			Checksum: sum,
			MaxSize:  1 << 20,
			Upgrades: upgrades[:i],
		}
	}
	return all
}

func TestOlderVersionsAreUpgradedAndNewerRefused(t *testing.T) {
	for _, f := range [][3]Format{versions("toy %d\n", nil), versions("Toy\n%c", binary.BigEndian)} {
		for i, want := range []string{"body two three", "body three", "body"} {
			if got, err := f[2].Open(f[i].Seal([]byte("bo"), []byte("dy"))); string(got) != want {
				t.Errorf("version %d gave %q, %v", i+1, got, err)
			}
		}
		_, err := f[1].Open(f[2].Seal())
		wantError(t, err, "version 3, from a newer Kishi, and this one reads up to version 2")
	}
}

func TestLoadNamesTheFileAndTheCause(t *testing.T) {
	f, path := versions("toy %d\n", binary.LittleEndian)[0], filepath.Join(t.TempDir(), "file")
	for want, file := range map[string][]byte{
		`it is not a toy; "kishi toy" makes one`: []byte("text"),
		"it is damaged or cut short":             f.Seal([]byte("body"))[:12],
		"it is larger than a toy can be (1 MB)":  f.Seal(make([]byte, f.MaxSize)),
	} {
		if err := WriteFile(path, file); err != nil {
			t.Fatal(err)
		}
		_, err := Load(f, path, f.Open)
		wantError(t, err, path+": "+want)
	}
}

// Only what was sealed is opened.
func FuzzOpen(f *testing.F) {
	formats := versions("toy %d\n", binary.LittleEndian)
	f.Add(formats[0].Seal([]byte("body")))
	f.Add(formats[1].Seal())
	f.Fuzz(func(t *testing.T, file []byte) {
		if body, err := formats[0].Open(file); err == nil && !bytes.HasSuffix(file, formats[0].Seal(body)) {
			t.Errorf("%q gave %q", file, body)
		}
		if body, err := formats[0].Open(formats[0].Seal(file)); err != nil || !bytes.Equal(body, file) {
			t.Errorf("%q came back as %q, %v", file, body, err)
		}
	})
}
