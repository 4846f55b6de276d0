package record

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/kishi/kishi/internal/records/source"
)

// Found is a record with the file that held it.
type Found struct {
	*Record
	File source.File
	// Number counts the games of the file from 1, unreadable ones included.
	Number int
}

// Name says where the record is, for messages.
func (f Found) Name() string {
	if f.Number > 1 {
		return fmt.Sprintf("%s, game %d", f.File.Name, f.Number)
	}
	return f.File.Name
}

// textExtension is the extension of files which may or may not be records.
const textExtension = ".txt"

// Walker returns the walker that finds the games' files.
func (rd Reader) Walker(stdin io.Reader) source.Walker {
	w := source.Walker{Stdin: stdin, MaxFile: MaxSize, Head: chunkSize}
	for _, g := range rd.Games {
		for _, format := range g.Formats() {
			w.Extensions = append(w.Extensions, format.Extensions...)
		}
	}
	return w
}

// Walk yields every game under the paths: files, folders, archives, or "-" for
// stdin. After an error, which begins with the name of its file, it goes on.
func (rd Reader) Walk(stdin io.Reader, paths ...string) iter.Seq2[Found, error] {
	return rd.ReadFiles(rd.Walker(stdin).Files(paths...))
}

// ReadFiles yields every game of some files, as [Reader.Walk] does.
func (rd Reader) ReadFiles(files iter.Seq2[source.File, error]) iter.Seq2[Found, error] {
	return func(yield func(Found, error) bool) {
		for file, err := range files {
			if err != nil {
				if !yield(Found{File: file}, err) {
					return
				}
				continue
			}
			found := Found{File: file}
			for found.Record, err = range rd.ReadFile(file) {
				found.Number++
				// A collection's README is not a broken record.
				maybeProse := !file.Named && strings.EqualFold(path.Ext(file.Path), textExtension)
				if maybeProse && errors.Is(err, ErrUnknownFormat) {
					continue
				}
				if err != nil {
					err = fmt.Errorf("%s: %w", found.Name(), err)
				}
				if !yield(found, err) {
					return
				}
			}
		}
	}
}
