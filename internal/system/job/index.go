package job

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
)

// blockBytes is the size at which a block ends with its line.
const blockBytes = 64 << 10

// Index is a folder's journals cut into blocks, for a job that is too large for [Read].
// Unlike that it leaves the units as they were written: in any order, and perhaps twice.
type Index struct {
	Name     string
	Settings json.RawMessage
	Blocks   []Block
	Extent   Extent
}

// Extent has the bytes of each of a folder's journals, by its name. Journals only grow,
// so it marks the units that were there at some time.
type Extent map[string]int64

// Block is consecutive lines of a journal.
type Block struct {
	Path  string
	Lines int

	offset, size int64
	firstLine    int
}

// NewIndex indexes a folder, whose job may still be running, up to an extent or else to its end.
func NewIndex(dir string, upTo Extent) (Index, error) {
	shards, err := journals(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Index{}, err
	}
	index := Index{Extent: Extent{}}
	var found folder
	for _, shard := range shards {
		path := journalPath(dir, shard)
		limit := int64(math.MaxInt64)
		if upTo != nil {
			limit = upTo[filepath.Base(path)]
		}
		if err := index.add(path, limit, found.headerCheck(dir)); err != nil {
			return Index{}, err
		}
	}
	if found.header == nil {
		return Index{}, noJournalError(dir)
	}
	index.Name, index.Settings = found.header.Name, found.header.Settings
	return index, nil
}

// add indexes the first so many bytes of a journal.
func (x *Index) add(path string, limit int64, onHeader func(header) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()

	var end int64
	var block *Block
	err = eachLine(io.LimitReader(file, limit), 1, func(number int, line []byte) error {
		start := end
		end += int64(len(line))
		if number == 1 {
			return passHeader(path, line, onHeader)
		}
		if block == nil || block.size >= blockBytes {
			x.Blocks = append(x.Blocks, Block{Path: path, offset: start, firstLine: number})
			block = &x.Blocks[len(x.Blocks)-1]
		}
		block.Lines++
		block.size = end - block.offset
		return nil
	})
	x.Extent[filepath.Base(path)] = end
	return err
}

// ReadBlock passes on the units on the wanted lines of a block, which count from 0.
func ReadBlock[R any](b Block, wanted func(line int) bool, visit func(line int, unit Unit[R]) error) error {
	file, err := os.Open(b.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	return eachLine(io.NewSectionReader(file, b.offset, b.size), 0, func(line int, text []byte) error {
		if line >= b.Lines || !wanted(line) {
			return nil
		}
		// One pass over the text is twice as fast as an entry and then its result.
		var e struct {
			Unit   *int `json:"unit"`
			Result *R   `json:"result"`
		}
		if json.Unmarshal(text, &e) != nil || e.Unit == nil || *e.Unit < 0 || e.Result == nil {
			return checkBlank(b.Path, b.firstLine+line, text)
		}
		return visit(line, Unit[R]{Number: *e.Unit, Result: *e.Result})
	})
}
