package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

var walker = Walker{Extensions: []string{".sgf"}, MaxFile: 1 << 20}

// zipped and tarred take names and contents in turn.
func zipped(files ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		f, _ := w.Create(files[i])
		io.WriteString(f, files[i+1])
	}
	w.Close()
	return b.String()
}

func tarred(files ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		w.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1]))})
		io.WriteString(w, files[i+1])
	}
	w.Close()
	return b.String()
}

func gzipped(text string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, 2)
	io.WriteString(w, text)
	w.Close()
	return b.String()
}

func list(files func(func(File, error) bool)) string {
	var found []string
	for f, err := range files {
		if err != nil {
			found = append(found, filepath.ToSlash(err.Error()))
		} else {
			found = append(found, fmt.Sprintf("%s=%.9s", f.Path, f.Data))
		}
	}
	return strings.Join(found, " | ")
}

func TestFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"in/b.SGF":       "b",
		"in/a/x.sgf":     "x",
		"in/notes.pdf":   "",
		"in/.hidden.sgf": "",
		"in/.git/y.sgf":  "",
		"in/c.sgf.gz":    gzipped("c"),
		"in/d.zip":       zipped("z.sgf", "z"),
		"in/e.tar.gz":    gzipped(tarred("t.sgf", "t")),
		"odd.name":       "odd",
	} {
		os.MkdirAll(filepath.Dir(name), 0o777)
		os.WriteFile(name, []byte(content), 0o666)
	}
	os.Symlink("..", "in/a/loop") // where the system allows it
	w := walker
	w.Stdin = strings.NewReader(zipped("piped.sgf", "p"))
	got := list(w.Files("in", "missing.sgf", "odd.name", "in/d.zip", "-"))
	want := "a/x.sgf=x | b.SGF=b | c.sgf=c | d.zip/z.sgf=z | e.tar/t.sgf=t | missing.sgf: "
	if !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "| odd.name=odd | z.sgf=z | piped.sgf=p") {
		t.Errorf("got %s", got)
	}
	for range w.Files("in", "odd.name") {
		break // a second yield would panic
	}
}

func TestArchives(t *testing.T) {
	whole := gzipped(tarred("a.sgf", "a", "b.sgf", "b"))
	big := strings.Repeat(" ", walker.MaxFile)
	var many []string
	for i := range freeBytes/len(big) + 1 {
		many = append(many, fmt.Sprint(i, ".sgf"), big)
	}
	oddNames := zipped("../../up.sgf", "1", `C:\games\w.sgf`, "2", "__MACOSX/._a.sgf", "", "dir.sgf/", "")
	bomb := gzipped(tarred("other.bin", strings.Repeat(big, 2*freeBytes/len(big)), "a.sgf", "a"))
	for _, c := range [][2]string{
		{whole, "a.sgf=a | b.sgf=b"},
		{oddNames, "up.sgf=1 | C_/games/w.sgf=2"},
		{zipped("\xc6\xe5\xc6\xd7/\xba\xda\xcf\xc8.sgf", "1"), "棋谱/黑先.sgf=1"},
		{zipped("in.tgz", whole, "z.sgf", "z"), "in.tgz/a.sgf=a | in.tgz/b.sgf=b | z.sgf=z"},
		{zipped("big.sgf", big+" ", "z.sgf", "z"), "up/big.sgf: the file is larger than the limit of 1 MB | z.sgf=z"},
		{whole[:len(whole)-4], "a.sgf=a | b.sgf=b | up: the archive is cut short"},
		{zipped("a.sgf", "a")[:40], "up: the archive cannot be read: zip: not a valid zip file"},
		{gzipped(gzipped(gzipped(gzipped(gzipped("a"))))), "up: archives are nested deeper than the limit of 4"},
		{"Rar!\x1a\x07", "up: unpack this archive first: Kishi reads only .zip and .tar.gz"},
		{zipped(many...), "up: " + errTooLarge.Error()},
		{bomb, "up: " + errTooLarge.Error()},
	} {
		if got := list(walker.Unpack("up", iotest.HalfReader(strings.NewReader(c[0])))); got != c[1] {
			t.Errorf("got %s\nwant %s", got, c[1])
		}
	}
}

func FuzzUnpack(f *testing.F) {
	nested := gzipped(tarred("a.zip", zipped("a.sgf", "")))
	for _, seed := range []string{zipped("a/b.sgf", "b"), tarred("../a.sgf", "a"), nested} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for file, err := range walker.Unpack("up", bytes.NewReader(data)) {
			if err == nil && !filepath.IsLocal(file.Path) {
				t.Fatalf("%q leads out of its folder", file.Path)
			}
		}
	})
}

func TestOldAndOtherArchives(t *testing.T) {
	// A tar from before POSIX has no "ustar".
	old := []byte(tarred("a.sgf", "one"))
	clear(old[257:265])
	copy(old[148:], "        ")
	sum := 0
	for _, c := range old[:tarBlock] {
		sum += int(c)
	}
	copy(old[148:], fmt.Sprintf("%06o\x00", sum))
	for data, want := range map[string]string{
		gzipped(string(old)): "a.sgf=one",
		"BZh91AY&SY":         "x: unpack this archive first",
	} {
		if got := list(walker.Unpack("x", strings.NewReader(data))); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Here the archives are sound, so that their checksums do not keep the fuzzer out.
func FuzzMembers(f *testing.F) {
	f.Add("a/b.sgf", "(;)", []byte{0})
	f.Add("..\\C:/\x83e.SGF", "", []byte{1, 2, 0})
	f.Add("/a.zip", zipped("b.sgf", "b"), []byte{1})
	f.Fuzz(func(t *testing.T, name, content string, layers []byte) {
		packed := content
		for _, layer := range layers[:min(len(layers), maxNesting+1)] {
			switch layer % 3 {
			case 0:
				packed, name = zipped(name, packed), "inner.zip"
			case 1:
				packed, name = tarred(name, packed), "inner.tar"
			default:
				packed, name = gzipped(packed), name+".gz"
			}
		}
		for file, err := range walker.Unpack("up", strings.NewReader(packed)) {
			if err == nil && (!filepath.IsLocal(file.Path) || int64(len(file.Data)) > int64(walker.MaxFile)) {
				t.Fatalf("%q leads out of its folder, or is too large", file.Path)
			}
		}
	})
}
