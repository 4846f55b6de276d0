package record

import (
	"fmt"
	"io"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// MaxNodes is the most in a file of several games that is not SGF, as its reader takes no more.
const MaxNodes = 2_000_000

// batchNodes bounds the games that wait to be written together. Only a longer file
// repeats the lines with which its format begins.
const batchNodes = 50_000

// Writer is [Encode] for games that come one by one. SGF may have any length, and
// a file of another format is refused once it is more than Kishi could read again.
type Writer struct {
	out       io.Writer
	extension string
	format    game.Format
	batch     []*Record
	// waiting counts the nodes of the batch. The others count all so far.
	waiting, nodes, bytes int
	warnings              []string
}

// NewWriter returns a writer of the format that an extension such as ".sgf" names.
func NewWriter(out io.Writer, extension string) *Writer {
	return &Writer{out: out, extension: extension}
}

// Add writes a game, which must not be changed before [Writer.Close].
func (w *Writer) Add(r *Record) (err error) {
	w.format, err = r.format(w.extension)
	if err != nil {
		return err
	}
	w.batch = append(w.batch, r)
	if isSGF(w.format) {
		return w.flush()
	}
	count := 1 // for the closing word
	for pending := []*sgf.Node{r.Root}; len(pending) > 0; count++ {
		last := len(pending) - 1
		pending = append(pending[:last], pending[last].Children...)
	}
	if w.nodes > 0 && w.nodes+count > MaxNodes {
		return w.tooMany(fmt.Sprint(MaxNodes, " moves"))
	}
	w.nodes += count
	w.waiting += count
	if w.waiting < batchNodes {
		return nil
	}
	return w.flush()
}

func (w *Writer) flush() error {
	data, warnings, err := Encode(w.extension, w.batch...)
	if err != nil {
		return err
	}
	w.batch = nil
	w.waiting = 0
	for _, warning := range warnings {
		if !slices.Contains(w.warnings, warning) {
			w.warnings = append(w.warnings, warning)
		}
	}
	if w.bytes > 0 && w.format.Separator != "" {
		data = append([]byte(w.format.Separator), data...)
	}
	w.bytes += len(data)
	switch {
	case isSGF(w.format) && len(data) > MaxSize:
		return fmt.Errorf("as SGF in UTF-8, %w", errTooLarge)
	case !isSGF(w.format) && w.bytes > MaxSize:
		return w.tooMany(fmt.Sprint(MaxSize>>20, " MB"))
	}
	_, err = w.out.Write(data)
	return err
}

func (w *Writer) tooMany(limit string) error {
	const message = "the games come to more than the limit of %s for one %s file: save them as .sgf, or in a folder"
	return fmt.Errorf(message, limit, w.extension)
}

// Close finishes the file, which must have a game, and says what its format could not hold.
func (w *Writer) Close() (warnings []string, err error) {
	if len(w.batch) > 0 || w.bytes == 0 {
		err = w.flush()
	}
	return w.warnings, err
}
