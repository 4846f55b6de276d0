package record

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"

	"github.com/kishi/kishi/internal/source"
)

// pieceSize is how many bytes of an SGF collection are read at a time, if its games allow.
const pieceSize = 4 << 20

// ReadFile is [Reader.Read] for a file of any length. A long SGF collection is read in
// pieces of whole games, so [MaxSize] bounds each of its games and not their sum.
func (rd Reader) ReadFile(file source.File) iter.Seq2[*Record, error] {
	if file.Rest == nil {
		return rd.Read(file.Data)
	}
	return func(yield func(*Record, error) bool) {
		linesBefore := 0
		for piece, err := range pieces(file.Data, file.Rest) {
			if err != nil {
				yield(nil, err)
				return
			}
			for r, err := range rd.Read(piece) {
				if err != nil {
					err = movedError{err, linesBefore}
				} else {
					for i, warning := range r.Warnings {
						r.Warnings[i] = moveLine(warning, linesBefore)
					}
				}
				if !yield(r, err) {
					return
				}
			}
			linesBefore += lineBreaks(string(piece))
		}
	}
}

// pieces cuts a file between its games, into parts about as long as its head.
// Each is overwritten by the next.
func pieces(head []byte, rest io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		buffer := bytes.NewBuffer(slices.Clone(head))
		for {
			cut := lastSeam(buffer.Bytes())
			if cut == 0 && buffer.Len() > MaxSize {
				yield(nil, errTooLarge)
				return
			}
			if cut > 0 && !yield(buffer.Next(cut), nil) {
				return
			}
			// Doubling keeps the search for the end of a long game linear.
			wanted := min(max(len(head), buffer.Len()), MaxSize+1-buffer.Len())
			switch _, err := io.CopyN(buffer, rest, int64(wanted)); err {
			case nil:
			case io.EOF:
				yield(buffer.Bytes(), nil)
				return
			default:
				if cut := lastSeam(buffer.Bytes()); cut == 0 || yield(buffer.Next(cut), nil) {
					yield(nil, err)
				}
				return
			}
		}
	}
}

// lastSeam returns the last offset at which one game ends and another plainly begins, or 0.
func lastSeam(data []byte) (cut int) {
	for end := range treeEnds(data) {
		if gameFollows.Match(data[end:]) {
			cut = end
		}
	}
	// A broken game hides the ends of all after it. Going by their beginnings alone could
	// cut a sound game at a variation, so it is the last resort.
	for at := len(data) - 1; cut == 0 && len(data) > MaxSize && at > 0; at-- {
		if data[at] == '(' && gameFollows.Match(data[at:]) {
			cut = at
		}
	}
	return cut
}

// treeEnds yields the offset after each game tree of an SGF text. It only matches
// brackets, so it is exact where the text is sound.
func treeEnds(text []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		depth, inValue := 0, false
		for at := 0; at < len(text); at++ {
			switch c := text[at]; {
			case inValue && c == '\\':
				at++
			case inValue:
				inValue = c != ']'
			case c == '(':
				depth++
			case depth == 0: // between the trees
			case c == '[':
				inValue = true
			case c == ')':
				depth--
				if depth == 0 && !yield(at+1) {
					return
				}
			}
		}
	}
}

// gameFollows matches a tree whose first property is one that belongs in a root.
var gameFollows = regexp.MustCompile(`^[\s\x{feff}]*\(\s*;\s*(GM|FF|CA|AP|SZ|ST|KM|HA|RU|PB|PW|EV|GN|DT|PC)\[[^\\\]]*\]`)

// linePrefix is how every reader's messages give a place.
var linePrefix = regexp.MustCompile(`^line (\d+)`)

// moveLine turns the line of a piece that a message names into that of the file.
func moveLine(message string, linesBefore int) string {
	found := linePrefix.FindStringSubmatch(message)
	if found == nil {
		return message
	}
	line, _ := strconv.Atoi(found[1]) // a reader printed it
	return fmt.Sprint("line ", linesBefore+line) + message[len(found[0]):]
}

// movedError is an error in a piece of a file.
type movedError struct {
	cause       error
	linesBefore int
}

func (e movedError) Error() string { return moveLine(e.cause.Error(), e.linesBefore) }
func (e movedError) Unwrap() error { return e.cause }
