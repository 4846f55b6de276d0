package library

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/kishi/kishi/internal/disk"
	"github.com/kishi/kishi/internal/record"
)

var errNoGames = errors.New("no game of the library is like that")

// fileName returns one that no other game has, and that any system takes.
func (k Kept) fileName() string {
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
	err = l.Records(f, func(k Kept) error {
		name := k.fileName()
		data, lost, err := record.Encode(k.Extension(), k.Record)
		if err != nil || len(lost) > 0 { // SGF holds all of any record
			name, data = strings.TrimSuffix(name, k.Extension())+".sgf", []byte(k.SGF())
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
	w, now := zip.NewWriter(&out), time.Now()
	games, err = l.files(f, func(name string, data []byte) error {
		member, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = member.Write(data)
		}
		return err
	})
	err = errors.Join(err, w.Close())
	return out.Bytes(), games, err
}

// Export writes the games that pass a filter, and returns their number. A name that ends
// in .zip gets an archive, one with the extension of a format gets one file, with warnings
// of what that cannot hold, and any other is a folder.
func (l *Library) Export(f Filter, name string) (games int, warnings []string, err error) {
	var data []byte
	extension := strings.ToLower(filepath.Ext(name))
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		extension = ""
	}
	switch {
	case extension == ".zip":
		data, games, err = l.Zip(f)
	case l.isFormat(extension):
		data, games, warnings, err = l.collection(f, extension)
	default:
		games, err = l.files(f, func(file string, data []byte) error { return disk.WriteFile(filepath.Join(name, file), data) })
		return games, nil, err
	}
	if err != nil {
		return 0, nil, err
	}
	return games, warnings, disk.WriteFile(name, data)
}

// fileType is an extension such as ".csv" or ".7z", which is to be refused, not to name a folder.
var fileType = regexp.MustCompile(`^\.\d?[a-z][a-z\d]{0,2}$`)

func (l *Library) isFormat(extension string) bool {
	return fileType.MatchString(extension) || slices.Contains(record.Reader{Games: l.games}.Walker(nil).Extensions, extension)
}

// collection returns one file, no larger than Kishi would read again.
func (l *Library) collection(f Filter, extension string) (data []byte, games int, warnings []string, err error) {
	var records []*record.Record // for a format whose games cannot simply be joined
	err = l.Records(f, func(k Kept) error {
		if games, data = games+1, append(data, k.SGF()...); extension != ".sgf" {
			records = append(records, k.Record)
		}
		if len(data) > record.MaxSize {
			return fmt.Errorf("the games come to more than the limit of %d MB for one file: name a .zip or a folder", record.MaxSize>>20)
		}
		return nil
	})
	if err == nil && games == 0 {
		err = errNoGames
	} else if err == nil && records != nil {
		data, warnings, err = record.Encode(extension, records...)
	}
	return data, games, warnings, err
}
