package kifu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kishi/kishi/minishogi"
)

// writer collects a text, and the names of what its format cannot hold.
type writer struct {
	strings.Builder
	leftOut []string
}

// Write returns the records as one text, with LF line ends, and names what the
// format has no place for, such as "variations". SFEN gives the position at the
// end of the main line. Few other programs read more than one game from KIF or KI2.
func Write(format Format, records ...*Record) (text string, leftOut []string, err error) {
	if format < KIF || format >= PGN {
		return "", nil, fmt.Errorf("records cannot be written in %v", format)
	}
	var w writer
	for i, r := range records {
		if err := r.check(); err != nil {
			return "", nil, err
		}
		switch format {
		case KIF, KI2:
			if i > 0 {
				w.line("")
			}
			w.kif(r, format)
		case CSA:
			if i > 0 {
				w.line("/")
			} else {
				w.csaVersion(records)
			}
			w.csa(r)
		default:
			w.usi(r, format)
		}
	}
	text = w.String()
	if format == CSA && utf8.RuneCountInString(text) < len(text) {
		text = "'CSA encoding=UTF-8\n" + text // without it, CSA is taken for Shift_JIS
	}
	return text, w.leftOut, nil
}

// check refuses a record that was built wrongly.
func (r *Record) check() error {
	if r.Start == (minishogi.Position{}) {
		return errors.New("the record has no starting position")
	}
	for n := range r.nodes() {
		switch {
		case n.Ending != "" && len(n.Children) > 0:
			return fmt.Errorf("moves follow the closing word %.20q", n.Ending)
		case n.Ending != "" && !isWord(string(n.Ending)):
			return fmt.Errorf("%.20q is not a closing word", n.Ending)
		case n.Move.To() >= nowhere, n.Move.IsDrop() && !canDrop(n.Move.Dropped()),
			int(n.Piece) >= len(kanji) || kanji[n.Piece] == nil:
			return errors.New("the record holds a move that is not one of minishogi")
		}
	}
	return nil
}

func (w *writer) line(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
	w.WriteByte('\n')
}

func (w *writer) leaveOut(lost bool, what string) {
	if lost && !slices.Contains(w.leftOut, what) {
		w.leftOut = append(w.leftOut, what)
	}
}

var (
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	lineJoins = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ")
)

// oneLine keeps a name from running into the lines of the record.
func (w *writer) oneLine(text string) string {
	w.leaveOut(strings.ContainsAny(text, "\r\n"), "line breaks outside comments")
	return lineJoins.Replace(text)
}

// annotations writes a node's comment, bookmarks and notes, each line after prefix.
func (w *writer) annotations(prefix string, n *Node) {
	if n.Comment != "" {
		for text := range strings.SplitSeq(lineEnds.Replace(n.Comment), "\n") {
			w.line(prefix, "*", text)
		}
	}
	for _, name := range n.Bookmarks {
		w.line(prefix, "&", w.oneLine(name))
	}
	for _, note := range n.Notes {
		w.line(prefix, "#", w.oneLine(note))
	}
}

// hasFractions reports whether any move's time is not in whole seconds.
func hasFractions(records []*Record) bool {
	for _, r := range records {
		for n := range r.MainLine() {
			if n.Timed && n.Spent%time.Second != 0 {
				return true
			}
		}
	}
	return false
}
