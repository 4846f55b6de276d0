package record

import (
	"fmt"
	"io"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// MaxHeld is the most nodes in a file of several games that is not SGF, as its reader takes no more.
const MaxHeld = 2_000_000

// Writer is [Encode] for games that come one by one. SGF is written as it comes, and may
// have any length. Other formats are written at the end, and only if Kishi could read them again.
type Writer struct {
	out       io.Writer
	extension string
	games     int
	// held has the games of a format that cannot be written in parts, and nodes counts their nodes.
	held  []*Record
	nodes int
}

// NewWriter returns a writer of the format that an extension such as ".sgf" names.
func NewWriter(out io.Writer, extension string) *Writer {
	return &Writer{out: out, extension: extension}
}

// Add writes a game, which must not be changed before [Writer.Close].
func (w *Writer) Add(r *Record) error {
	format, err := r.format(w.extension)
	if err != nil {
		return err
	}
	w.games++
	if format.Name != game.SGF().Name {
		return w.hold(r)
	}
	text := r.SGF()
	if len(text) > MaxSize {
		return fmt.Errorf("as SGF in UTF-8, %w", errTooLarge)
	}
	_, err = io.WriteString(w.out, text)
	return err
}

func (w *Writer) hold(r *Record) error {
	w.held = append(w.held, r)
	w.nodes++ // for the closing word
	for pending := []*sgf.Node{r.Root}; len(pending) > 0; w.nodes++ {
		last := len(pending) - 1
		pending = append(pending[:last], pending[last].Children...)
	}
	if w.nodes > MaxHeld && len(w.held) > 1 {
		return w.tooMany(fmt.Sprint(MaxHeld, " moves"))
	}
	return nil
}

func (w *Writer) tooMany(limit string) error {
	return fmt.Errorf("the games come to more than the limit of %s for one %s file: save them as .sgf, or in a folder", limit, w.extension)
}

// Close finishes the file, and says what its format could not hold.
func (w *Writer) Close() (warnings []string, err error) {
	if w.games > 0 && len(w.held) == 0 {
		return nil, nil
	}
	data, warnings, err := Encode(w.extension, w.held...)
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, w.tooMany(fmt.Sprint(MaxSize>>20, " MB"))
	}
	_, err = w.out.Write(data)
	return warnings, err
}
