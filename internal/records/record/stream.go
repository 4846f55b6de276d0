package record

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"

	"github.com/kishi/kishi/internal/records/source"
)

// chunkSize is how many bytes of an SGF collection are read at a time, if its games allow.
const chunkSize = 4 << 20

// ReadFile is [Reader.Read] for a file of any length. A long SGF collection is read in
// chunks of whole games, so [MaxSize] bounds each of its games and not their sum.
func (rd Reader) ReadFile(file source.File) iter.Seq2[*Record, error] {
	if file.Rest == nil {
		return rd.Read(file.Data)
	}
	return func(yield func(*Record, error) bool) {
		linesBefore := 0
		for chunk, err := range chunks(file.Data, file.Rest) {
			if err != nil {
				yield(nil, err)
				return
			}
			for r, err := range rd.Read(chunk) {
				if err != nil {
					err = chunkError{err, linesBefore}
				} else {
					for i, warning := range r.Warnings {
						r.Warnings[i] = shiftLine(warning, linesBefore)
					}
				}
				if !yield(r, err) {
					return
				}
			}
			linesBefore += lineBreaks(string(chunk))
		}
	}
}

// CountTrees returns how many SGF games a file plainly has, far sooner than they could be read.
// It stops at whatever would stop the reading.
func CountTrees(file source.File) (count int) {
	add := func(text []byte) {
		for tree := range Spans(text) {
			count += min(tree.Nodes, 1)
		}
	}
	if file.Rest == nil {
		add(file.Data)
		return count
	}
	for chunk := range chunks(file.Data, file.Rest) {
		add(chunk)
	}
	return count
}

// chunks cuts a file between its games, into parts about as long as its head.
// Each is overwritten by the next.
func chunks(head []byte, rest io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		c := splitter{size: len(head)}
		buffer := bytes.NewBuffer(bytes.Clone(head))
		var end error // of the reading
		for {
			cut := c.next(buffer.Bytes(), end != nil || buffer.Len() > MaxSize)
			switch {
			case cut > 0:
				if !yield(buffer.Next(cut), nil) {
					return
				}
			case end == io.EOF:
				yield(buffer.Bytes(), nil)
				return
			case end != nil:
				yield(nil, end)
				return
			case buffer.Len() > MaxSize:
				yield(nil, errTooLarge)
				return
			default:
				// Doubling keeps the search for the end of a long game linear.
				wanted := min(max(c.size, buffer.Len()), MaxSize+1-buffer.Len())
				buffer.Grow(wanted + bytes.MinRead)
				_, end = io.CopyN(buffer, rest, int64(wanted))
			}
		}
	}
}

// splitter finds where one game ends and another plainly begins.
type splitter struct {
	size int // that a chunk should have
	// unbalanced says that a game was left open, which hides the ends of all after it.
	unbalanced bool
}

// next returns the length of the first chunk of some data, or 0 if no game ends in it.
// Final says that no more data can be had to close a game.
func (c *splitter) next(data []byte, final bool) (cut int) {
	if c.unbalanced {
		return c.nextBeginning(data, final)
	}
	closed := false
	for tree := range Spans(data) {
		closed = true
		if gameFollows.Match(data[tree.End:]) {
			cut = tree.End
		}
		if cut >= c.size {
			break
		}
	}
	if !closed && final {
		c.unbalanced = true
		return c.nextBeginning(data, final)
	}
	return cut
}

// nextBeginning is [splitter.next] by the beginnings of games alone. A variation can begin
// as a game does, but it and its siblings are then followed by the end of their parent.
func (c *splitter) nextBeginning(data []byte, final bool) int {
	for at := c.size; at < len(data) && (final || at+c.size <= len(data)); at++ {
		if data[at] != '(' || !gameFollows.Match(data[at:]) {
			continue
		}
		parentEnd := unmatchedEnd(data[at:min(at+c.size, len(data))])
		if parentEnd < 0 {
			return at
		}
		at += parentEnd
	}
	return 0
}

// unmatchedEnd returns the end of the first tree that a further ")" follows, or -1.
func unmatchedEnd(text []byte) int {
	for tree := range Spans(text) {
		if bytes.HasPrefix(bytes.TrimLeft(text[tree.End:], " \t\r\n"), []byte(")")) {
			return tree.End
		}
	}
	return -1
}

// gameFollows matches a tree whose first property is one that belongs in a root.
var gameFollows = regexp.MustCompile(
	`^[\s\x{feff}]*\(\s*;\s*(GM|FF|CA|AP|SZ|ST|KM|HA|RU|PB|PW|EV|GN|DT|PC)\[[^\\\]]*\]`)

// linePrefix is how every reader's messages give a place.
var linePrefix = regexp.MustCompile(`^line (\d+)`)

// shiftLine turns the line of a chunk that a message names into the line of the file.
func shiftLine(message string, linesBefore int) string {
	found := linePrefix.FindStringSubmatch(message)
	if found == nil {
		return message
	}
	line, _ := strconv.Atoi(found[1]) // a reader printed it
	return fmt.Sprint("line ", linesBefore+line) + message[len(found[0]):]
}

// chunkError is an error in a chunk of a file.
type chunkError struct {
	cause       error
	linesBefore int
}

func (e chunkError) Error() string { return shiftLine(e.cause.Error(), e.linesBefore) }
func (e chunkError) Unwrap() error { return e.cause }
