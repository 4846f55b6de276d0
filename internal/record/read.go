package record

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/charset"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// MaxSize is the most bytes that a record file may have.
const MaxSize = sgf.MaxSize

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
			yield(nil, fmt.Errorf("the record is larger than the limit of %d MB", MaxSize>>20))
			return
		}
		text, err := charset.Decode(data, rd.Encoding, declaredEncoding(data))
		if err != nil {
			yield(nil, err)
			return
		}
		format, found := rd.detect(text.UTF8)
		if !found {
			yield(nil, rd.unknownFormat(text.UTF8))
			return
		}
		games := rd.readTrees
		if format.Read != nil {
			games = func(text charset.Text) iter.Seq2[*Record, error] { return rd.readFormat(format, text) }
		}
		for r, err := range games(text) {
			if err == nil {
				r.Format, r.Encoding = format.Name, text.Encoding
				// Only SGF is expected to name its encoding.
				r.Warnings = append(text.Warnings(format.Read == nil), r.Warnings...)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

var declaration = regexp.MustCompile(`(?i)^(?:CA\s*\[\s*|encoding=)([\w.:-]{2,30})`)

// declaredEncoding returns the name in SGF's CA, or in the first line of KIF or CSA.
func declaredEncoding(data []byte) string {
	for _, key := range []string{"CA[", "encoding=", "CA [", "ca["} {
		if at := bytes.Index(data, []byte(key)); at >= 0 {
			if m := declaration.FindSubmatch(data[at:]); m != nil {
				return string(m[1])
			}
		}
	}
	return ""
}

// treeSign is the start of an SGF tree, wherever it stands.
var treeSign = regexp.MustCompile(`\([\s\p{Z}]*(;[\s\p{Z};(]*[A-Za-z]\w*|[A-Z]{2})[\s\p{Z}]*\[`)

// detect finds the format. A comment in any format may quote another, so SGF
// comes first only if it begins a line.
func (rd Reader) detect(text string) (game.Format, bool) {
	if strings.HasPrefix(strings.TrimSpace(text), "(;") {
		return game.SGF(), true
	}
	at := treeSign.FindStringIndex(text)
	if at != nil && strings.TrimSpace(text[strings.LastIndexAny(text[:at[0]], "\r\n")+1:at[0]]) == "" {
		return game.SGF(), true
	}
	lines := lineEnds.Replace(text)
	for _, g := range rd.Games {
		for _, format := range g.Formats() {
			if format.Detect != nil && format.Detect(lines) {
				return format, true
			}
		}
	}
	return game.SGF(), at != nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func (rd Reader) unknownFormat(text string) error {
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("line 1: %w: the file is empty", ErrUnknownFormat)
	}
	var names []string
	for _, g := range rd.Games {
		for _, format := range g.Formats() {
			if !slices.Contains(names, format.Name) {
				names = append(names, format.Name)
			}
		}
	}
	return fmt.Errorf("line 1: %w in a format that Kishi reads (%s)", ErrUnknownFormat, strings.Join(names, ", "))
}

func (rd Reader) readFormat(format game.Format, text charset.Text) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		for reading, err := range format.Read(lineEnds.Replace(text.UTF8)) {
			var r *Record
			if err == nil {
				r, err = Open(rd.Games, reading.Root)
			}
			if err == nil {
				r.Warnings = append(reading.Warnings, r.Warnings...)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func (rd Reader) readTrees(text charset.Text) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		source := text.Unescaped()
		lines := lineFinder{rest: source, line: 1}
		var empty *sgf.Node // "(;)" beside a real game is a smiley
		games := 0
		for tree, err := range sgf.Trees(source) {
			var r *Record
			if err == nil && len(tree.Root.Properties)+len(tree.Root.Children) == 0 {
				empty = tree.Root
				continue
			}
			if err == nil {
				if r, err = Open(rd.Games, tree.Root); err != nil {
					err = fmt.Errorf("line %d: %w", lines.blame(tree.Line, err), err)
				}
			}
			if err == nil {
				for i, repair := range tree.Repairs {
					r.Warnings = slices.Insert(r.Warnings, i, repair.Error())
				}
			}
			if games++; !yield(r, err) {
				return
			}
		}
		if games == 0 {
			yield(Open(rd.Games, empty))
		}
	}
}

// lineFinder moves forward through a text, so that many errors cost one pass.
type lineFinder struct {
	rest string // from the start of line
	line int
}

// blame returns the line of the property that an error names, in the tree that
// begins on the given line. It looks only as far as a root is likely to reach.
func (f *lineFinder) blame(line int, err error) int {
	for ; f.line < line; f.line++ {
		end := strings.IndexAny(f.rest, "\r\n")
		if strings.HasPrefix(f.rest[end:], "\r\n") {
			end++
		}
		f.rest = f.rest[end+1:]
	}
	if cause, ok := errors.AsType[*game.PropertyError](err); ok {
		const reach = 4096
		if before, _, found := strings.Cut(f.rest[:min(len(f.rest), reach)], cause.ID+"["); found {
			return line + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
		}
	}
	return line
}
