package record

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/charset"
	"github.com/kishi/kishi/sgf"
)

// MaxSize is the most bytes that a game of an SGF collection may have, or any other record file.
const MaxSize = sgf.MaxSize

var errTooLarge = fmt.Errorf("the record is larger than the limit of %d MB", MaxSize>>20)

// Reader reads the files of some games.
type Reader struct {
	Games []game.Game
	// Encoding, if it is not empty, overrides the one that the bytes suggest.
	Encoding string
}

// ErrUnknownFormat says that a file is in none of the formats.
var ErrUnknownFormat = errors.New("it is not a game record")

// First returns the first game of a file.
func (rd Reader) First(data []byte) (*Record, error) {
	for r, err := range rd.Read(data) {
		return r, err
	}
	panic("Read yields at least once")
}

// Read yields each game of a file, or why it is unreadable, and yields at least once.
func (rd Reader) Read(data []byte) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		if len(data) > MaxSize {
			yield(nil, errTooLarge)
			return
		}
		text, err := rd.decode(data)
		if err != nil {
			yield(nil, err)
			return
		}
		format, found := rd.detect(text.UTF8)
		if !found {
			yield(nil, rd.unknownFormat(text.UTF8))
			return
		}

		games := rd.readTrees(text)
		if format.Read != nil {
			games = rd.readFormat(format, plainLines(text.UTF8))
		}
		for r, err := range games {
			if err == nil {
				r.Format = cmp.Or(r.Format, format.Name)
				r.Encoding = text.Encoding
				// Only SGF is expected to name its encoding.
				r.Warnings = append(text.Warnings(format.Read == nil), r.Warnings...)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// readFormat reads the games of a format other than SGF.
func (rd Reader) readFormat(format game.Format, lines string) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		for reading, err := range format.Read(lines) {
			var r *Record
			if err == nil {
				r, err = Open(rd.Games, reading.Root)
			}
			if err == nil {
				r.Format = format.Name
				r.Warnings = append(reading.Warnings, r.Warnings...)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// readTrees reads the games of an SGF text.
func (rd Reader) readTrees(text charset.Text) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		source := unquoteTrees(text.Unescaped())
		var empty *sgf.Node // "(;)" beside a real game is a smiley
		var trees [][2]int
		games := 0
		for tree, err := range sgf.Trees(source) {
			trees = append(trees, [2]int{tree.Start, tree.End})
			written := source[tree.Start:tree.End]
			if err != nil && tree.End == len(source) {
				if part, ok := recoverTruncated(source, tree); ok {
					tree, err = part, nil
				}
			}
			var r *Record
			if err == nil && len(tree.Root.Properties)+len(tree.Root.Children) == 0 {
				empty = tree.Root
				continue
			}
			if err == nil {
				r, err = Open(rd.Games, tree.Root)
				if err != nil {
					err = fmt.Errorf("line %d: %w", tree.Line+linesAbove(written, err), err)
				}
			}
			if err == nil {
				for i, repair := range tree.Repairs {
					r.Warnings = slices.Insert(r.Warnings, i, repair.Error())
				}
			}
			games++
			if !yield(r, err) {
				return
			}
		}
		if games == 0 {
			yield(Open(rd.Games, empty))
			return
		}
		for r := range rd.gamesAround(source, trees) {
			if !yield(r, nil) {
				return
			}
		}
	}
}

// gamesAround yields the games of another format that stand around the trees of
// a text, as comes of joining files. What is not plainly a game is prose.
func (rd Reader) gamesAround(text string, trees [][2]int) iter.Seq[*Record] {
	const fewestMoves, fewestBytes = 8, 40
	return func(yield func(*Record) bool) {
		size := len(text)
		for _, tree := range trees {
			size -= tree[1] - tree[0]
		}
		if size < fewestBytes {
			return
		}

		var around strings.Builder
		done := 0
		for _, tree := range trees { // each keeps its line ends, so that lines keep their numbers
			start, end := tree[0], tree[1]
			around.WriteString(text[done:start])
			around.WriteString(strings.Repeat("\n", strings.Count(text[start:end], "\n")))
			done = end
		}
		lines := plainLines(around.String() + text[done:])
		if format, found := rd.detectLines(lines); found {
			for r, err := range rd.readFormat(format, lines) {
				if err == nil && r.Length() >= fewestMoves && !yield(r) {
					return
				}
			}
		}
	}
}

// linesAbove counts the line ends in a tree before the property that an error names.
// It looks only as far as a root is likely to reach.
func linesAbove(tree string, err error) int {
	if cause, ok := errors.AsType[*game.PropertyError](err); ok {
		const lookahead = 4096
		if before, _, found := strings.Cut(tree[:min(len(tree), lookahead)], cause.ID+"["); found {
			return lineBreaks(before)
		}
	}
	return 0
}
