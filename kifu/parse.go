package kifu

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Format is a way of writing records.
type Format uint8

// The formats. MSK is CSA, and KIFU is KIF in UTF-8.
const (
	KIF  Format = iota + 1
	KI2         // KIF's headers, with moves as books print them
	CSA         // the Computer Shogi Association's
	USI         // a position and its moves, one game to a line
	SFEN        // a position alone
	PGN         // pychess's; it is read but not written
)

// String returns the format's name.
func (f Format) String() string {
	if f < KIF || f > PGN {
		return "no format"
	}
	return [...]string{KIF: "KIF", KI2: "KI2", CSA: "CSA", USI: "USI", SFEN: "SFEN", PGN: "PGN"}[f]
}

// The most that is read. Variations may nest to any depth within them.
const (
	MaxSize  = 64 << 20  // bytes
	MaxNodes = 2_000_000 // games, moves and closing words in one text
	MaxPlies = 100_000   // moves in one line of play
)

// ErrShogi is the cause for refusing a record of ordinary shogi.
var ErrShogi = errors.New("this is a 9x9 shogi record, not minishogi (5x5)")

// ParseError says where and why a text cannot be read.
type ParseError struct {
	Line int // from 1
	Err  error
}

func (e *ParseError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

// Parse returns every game of a text, or the first error of [Games].
func Parse(text string) (records []*Record, err error) {
	for record, err := range Games(text) {
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// Games yields each game in a text of any [Format], or the [*ParseError] that
// makes it unreadable, and yields at least once. It skips text around the games,
// and the > of a quoted mail. An illegal move is no error: it is kept, with the
// moves after it.
func Games(text string) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		if len(text) > MaxSize {
			yield(nil, fmt.Errorf("the record is larger than %d MB", MaxSize>>20))
			return
		}
		format, ok := Detect(text)
		if !ok {
			yield(nil, errors.New("the text is not a minishogi record in KIF, KI2, CSA, USI, SFEN or PGN"))
			return
		}
		gamesIn(format, text)(yield)
	}
}

// lineReader is the reader of one format.
type lineReader interface {
	read(text string) error
	// resumes reports whether a line after an error opens another game.
	resumes(text string) bool
	// finish completes the record that is open when the text ends.
	finish() error
}

func (r *reader) newLineReader(format Format) lineReader {
	r.reset()
	switch format {
	case KIF, KI2:
		return &kifReader{reader: r}
	case CSA:
		return &csaReader{reader: r}
	case PGN:
		return &pgnReader{reader: r}
	}
	return &usiReader{reader: r}
}

func gamesIn(format Format, text string) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		r := new(reader)
		f := r.newLineReader(format)
		failed := false // the open game has had an error
		nothingYielded := true
		// report yields the games that are complete, and then err if there is one.
		report := func(err error) bool {
			for _, record := range r.done {
				nothingYielded = false
				if !yield(record, nil) {
					return false
				}
			}
			r.done = nil
			if err == nil {
				return true
			}
			if placed := (*ParseError)(nil); !errors.As(err, &placed) {
				err = &ParseError{r.line, err}
			}
			failed = true
			nothingYielded = false
			return yield(nil, err) && r.count() == nil
		}

		for l := range lines(text) {
			r.line = l.number
			r.unended = l.unended
			if failed && f.resumes(l.text) {
				r.at = nil
				f = r.newLineReader(format)
				failed = false
			}
			if !failed && !report(f.read(l.text)) {
				return
			}
		}
		if failed {
			return
		}

		err := f.finish()
		if err == nil {
			r.reset()
			if nothingYielded && r.done == nil {
				err = fmt.Errorf("the text looks like %v, but has neither a position nor a move", format)
			}
		}
		report(err)
	}
}

type line struct {
	number  int
	text    string
	unended bool // the text stops in this line
}

// lines yields the lines of text, without indentation, quoting or byte order marks.
func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		rest := strings.TrimRight(text, "\x00\x1a") // padding, and DOS's end of file
		for number := 1; rest != ""; number++ {
			l := line{number: number, text: rest, unended: true}
			if end := strings.IndexAny(rest, "\r\n"); end < 0 {
				rest = ""
			} else {
				l.text = rest[:end]
				l.unended = false
				rest = rest[end:]
				switch {
				case strings.HasPrefix(rest, "\r\r\n"): // CR LF that was converted twice
					rest = rest[3:]
				case strings.HasPrefix(rest, "\r\n"):
					rest = rest[2:]
				default:
					rest = rest[1:]
				}
			}
			l.text = strings.TrimLeft(l.text, " \t　\u00a0\ufeff>")
			if !yield(l) {
				return
			}
		}
	}
}

// Detect returns the format that text looks like, and whether there is one.
// Records of 9x9 shogi are recognised too, for [Parse] to refuse by name.
func Detect(text string) (Format, bool) {
	// A line of prose may quote another notation, so the formats collect points.
	const (
		enough   = 40     // points
		maxLines = 20_000 // that are not comments
	)
	var points [PGN + 1]int
	var numbered, marked, moves bool
	seen := 0
	for l := range lines(text) {
		head := strings.TrimSpace(narrow(l.text[:min(len(l.text), 400)]))
		if strings.HasPrefix(head, "(;") {
			break // SGF, whose comments may hold anything
		}
		if head == "" || strings.ContainsRune("*#'&", rune(head[0])) {
			continue
		}
		kif, format := kifEvidence(head)
		numbered = numbered || format == KIF
		marked = marked || format == KI2
		usi, hasMoves := usiEvidence(head)
		moves = moves || hasMoves
		points[KIF] += kif
		points[CSA] += csaEvidence(head)
		points[USI] += usi
		points[PGN] += pgnEvidence(head)
		seen++
		if slices.Max(points[:]) >= enough || seen == maxLines {
			break
		}
	}

	best := Format(slices.Index(points[:], slices.Max(points[:])))
	switch {
	case best == KIF && marked && !numbered:
		return KI2, true
	case best == USI && !moves:
		return SFEN, true
	default:
		return best, best != 0
	}
}
