package library

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
)

var errNoGames = errors.New("no game of the library is like that")

// fileName returns one that no other game has, and that any system takes.
func (k Entry) fileName() string {
	base := strings.TrimSuffix(path.Base(k.Source), path.Ext(k.Source))
	base = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '-'
	}, base)
	return strings.TrimRight(fmt.Sprintf("%06d-%.50s", k.ID, base), "-") + k.Extension()
}

// files calls save with each game that passes a filter, as a file in its game's usual format.
func (l *Library) files(f Filter, save func(name string, data []byte) error) (games int, err error) {
	err = l.Records(f, func(k Entry) error {
		name := k.fileName()
		data, lost, err := record.Encode(k.Extension(), k.Record)
		if err != nil || len(lost) > 0 { // SGF holds all of any record
			name = strings.TrimSuffix(name, k.Extension()) + ".sgf"
			data = []byte(k.SGF())
		}
		games++
		return save(name, data)
	})
	if err == nil && games == 0 {
		err = errNoGames
	}
	return games, err
}

// Zip returns the games that pass a filter as an archive, and their number.
func (l *Library) Zip(f Filter) (archive []byte, games int, err error) {
	var out bytes.Buffer
	games, err = l.writeZip(&out, f)
	return out.Bytes(), games, err
}

func (l *Library) writeZip(out io.Writer, f Filter) (games int, err error) {
	w := zip.NewWriter(out)
	now := time.Now()
	games, err = l.files(f, func(name string, data []byte) error {
		member, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = member.Write(data)
		}
		return err
	})
	return games, cmp.Or(err, w.Close())
}

// Exported says how an export went.
type Exported struct {
	Games int
	// Warnings say what the format could not hold, and Spared which files of a folder were not replaced.
	Warnings []string
	Spared   []error
}

// Export writes the games that pass a filter. A name that ends in .zip gets an archive,
// one with the extension of a format gets one file, and any other is a folder.
func (l *Library) Export(f Filter, out *disk.Outputs, name string) (done Exported, err error) {
	extension := strings.ToLower(filepath.Ext(name))
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		extension = ""
	}
	switch {
	case extension == ".zip":
		err = out.Stream(name, func(w io.Writer) (err error) {
			done.Games, err = l.writeZip(w, f)
			return err
		})
	case l.isFormat(extension):
		err = out.Stream(name, func(w io.Writer) (err error) {
			done, err = l.writeCollection(w, f, extension)
			return err
		})
	default:
		done, err = l.writeFolder(out, f, name)
	}
	return done, err
}

func (l *Library) writeFolder(out *disk.Outputs, f Filter, dir string) (done Exported, err error) {
	out.Batch = new(disk.Batch)
	defer out.Batch.Sync()
	done.Games, err = l.files(f, func(file string, data []byte) error {
		err := out.WriteFile(filepath.Join(dir, file), data)
		if _, spared := errors.AsType[*disk.OverwriteError](err); spared {
			done.Spared = append(done.Spared, err)
			return nil
		}
		return err
	})
	done.Games -= len(done.Spared)
	return done, err
}

// fileType is an extension such as ".csv" or ".7z", which is to be refused, not to name a folder.
var fileType = regexp.MustCompile(`^\.\d?[a-z][a-z\d]{0,2}$`)

func (l *Library) isFormat(extension string) bool {
	known := record.Reader{Games: l.games}.Walker(nil).Extensions
	return fileType.MatchString(extension) || slices.Contains(known, extension)
}

func (l *Library) writeCollection(out io.Writer, f Filter, extension string) (done Exported, err error) {
	w := record.NewWriter(out, extension)
	err = l.Records(f, func(k Entry) error {
		done.Games++
		return w.Add(k.Record)
	})
	if err == nil && done.Games == 0 {
		err = errNoGames
	}
	if err == nil {
		done.Warnings, err = w.Close()
	}
	return done, err
}
