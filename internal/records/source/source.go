// Package source is the one way in for files: it walks a file, standard input,
// a folder or an archive, and hands over the bytes of each file in it.
//
// Start with [Walker], in this file. archive.go opens zip, tar and gzip files, within limits.
package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Stdin is the path that means standard input.
const Stdin = "-"

// File is a file that was found.
type File struct {
	// Name says where it is, for messages: "games.zip/2024/final.sgf".
	Name string
	// Path is its place under the path given, with slashes. It never leads out of
	// a folder that it is joined to. For a file given by itself it is the base name.
	Path string
	// Named says that it was given by itself, not found in a folder or an archive.
	Named bool
	Data  []byte
	// Rest has what follows Data in a file that is longer than [Walker.Head], and is otherwise
	// nil. It must be read before the walk goes on.
	Rest io.Reader
}

// Walker finds files.
type Walker struct {
	Stdin io.Reader
	// Extensions, in lower case with the dot, choose the files to take from
	// folders and archives. A file given by itself is taken whatever its name.
	Extensions []string
	// MaxFile is the most bytes that one file may have.
	MaxFile int
	// Head, unless it is 0, is about the most bytes that are read ahead. Whoever
	// reads the rest of a longer file bounds it, in place of MaxFile.
	Head int
}

// Files yields the files under each path, a folder's by name and an archive's in
// its own order. After an error, which begins with the name of its file, it goes on.
func (w Walker) Files(paths ...string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		v := walk{Walker: w, yield: yield}
		for _, name := range paths {
			if name == Stdin {
				v.stream(File{Name: "standard input", Path: "stdin", Named: true}, w.Stdin, nil)
			} else if info, err := os.Stat(name); err == nil && info.IsDir() {
				v.folder(File{Name: filepath.Clean(name)}, nil)
			} else {
				v.file(File{Name: name, Path: filepath.Base(name), Named: true})
			}
		}
	}
}

// Unpack yields a file that has no path, such as an upload, or the files in it.
func (w Walker) Unpack(name string, in io.Reader) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		v := walk{Walker: w, yield: yield}
		v.stream(File{Name: name, Path: path.Base(safePath(name)), Named: true}, in, nil)
	}
}

// walk is a walk in progress.
type walk struct {
	Walker
	yield   func(File, error) bool
	stopped bool
}

func (v *walk) emit(f File, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", f.Name, err)
	}
	v.stopped = v.stopped || !v.yield(f, err)
}

// wanted reports whether to look at something found in a folder or an archive.
// Hidden files, and the resource forks that macOS adds to archives, are not records.
func (v *walk) wanted(slashed string) bool {
	base := strings.ToLower(path.Base(slashed))
	if strings.HasPrefix(base, ".") || strings.Contains("/"+slashed, "/__MACOSX/") {
		return false
	}
	extension := path.Ext(strings.TrimSuffix(base, ".gz"))
	return slices.Contains(v.Extensions, extension) || slices.Contains(archiveExtensions, extension)
}

// folder follows links, except those that lead back to a folder it is in.
func (v *walk) folder(dir File, above []fs.FileInfo) {
	self, statErr := os.Stat(dir.Name)
	if statErr == nil && slices.ContainsFunc(above, func(info fs.FileInfo) bool { return os.SameFile(info, self) }) {
		return
	}
	entries, err := os.ReadDir(dir.Name)
	if err != nil {
		v.emit(dir, err)
	}
	for _, entry := range entries {
		f := File{Name: filepath.Join(dir.Name, entry.Name()), Path: path.Join(dir.Path, entry.Name())}
		kind := entry.Type()
		if kind&fs.ModeSymlink != 0 {
			kind = 0 // a broken link is reported when it is opened
			if info, err := os.Stat(f.Name); err == nil {
				kind = info.Mode()
			}
		}
		switch {
		case v.stopped:
			return
		case kind.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			v.folder(f, append(above, self))
		case kind.IsRegular() && v.wanted(f.Path):
			v.file(f)
		}
	}
}

func (v *walk) file(f File) {
	if v.stopped {
		return
	}
	in, err := os.Open(f.Name)
	if err != nil {
		v.emit(f, err)
		return
	}
	defer in.Close()
	v.stream(f, in, nil)
}

// buffers are large enough to take most records in one call to the system.
var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 32<<10) }}

// stream takes a file of any kind, which it tells by its first bytes. The
// budget belongs to the outermost archive, or nil outside any.
func (v *walk) stream(f File, in io.Reader, b *budget) {
	buffered := buffers.Get().(*bufio.Reader)
	buffered.Reset(in)
	defer func() {
		buffered.Reset(nil)
		buffers.Put(buffered)
	}()
	head, _ := buffered.Peek(tarBlock) // an error comes again when the file is read
	if unpack := v.unpacker(head); unpack != nil {
		if err := unpack(f, in, buffered, b); err != nil && (b == nil || !errors.Is(err, errTooLarge)) {
			v.emit(f, err)
		}
		return
	}

	var err error
	if v.Head == 0 {
		f.Data, err = readAll(buffered, v.MaxFile)
	} else {
		f.Data, err = io.ReadAll(io.LimitReader(buffered, int64(v.Head)+1))
		if len(f.Data) > v.Head {
			rest := &revocableReader{buffered}
			defer func() { rest.Reader = nil }()
			f.Rest = rest
		}
	}
	if !errors.Is(err, errTooLarge) {
		v.emit(f, err)
	}
}

// revocableReader is a reader that the walk takes back, since its buffer goes on to other files.
type revocableReader struct{ io.Reader }

func (l *revocableReader) Read(p []byte) (int, error) {
	if l.Reader == nil {
		return 0, fs.ErrClosed
	}
	return l.Reader.Read(p)
}

// Whole returns all the bytes of a file, if they are within a limit.
func (f File) Whole(limit int) ([]byte, error) {
	if f.Rest == nil {
		return f.Data, nil
	}
	return readAll(io.MultiReader(bytes.NewReader(f.Data), f.Rest), limit)
}

func readAll(in io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if err == nil && len(data) > limit {
		err = fmt.Errorf("the file is larger than the limit of %d MB", limit>>20)
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

var unsafeLetters = strings.NewReplacer(`\`, "/", ":", "_", "\x00", "_")

// safePath returns the name of an archive's member as a path that stays inside a folder.
func safePath(name string) string {
	return strings.TrimPrefix(path.Clean("/"+unsafeLetters.Replace(name)), "/")
}
