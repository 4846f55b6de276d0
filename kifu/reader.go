package kifu

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/minishogi"
)

// reader builds records for the readers of all formats.
type reader struct {
	done     []*Record // complete, and not yet handed on
	nodes    int
	comments map[*Node][]string // joined when the record is done, so that long ones cost no more than their length
	line     int
	unended  bool // the text stops in this line, which may have been cut

	record  *Record
	at      *step // the last node read; nil until the start is known
	assumed bool  // nothing but the moves says that this is minishogi
	// stray holds lines that are not of the format. They are text around the
	// record, unless more of the record follows.
	stray []line
}

// step is a node with the board after it. A closing word leaves the board as it was.
type step struct {
	node   *Node
	parent *step
	board  board
}

const maxWarnings = 20

func (r *reader) warn(format string, args ...any) { r.warnAt(r.line, format, args...) }

func (r *reader) warnAt(line int, format string, args ...any) {
	switch warnings := &r.record.Warnings; {
	case len(*warnings) < maxWarnings:
		*warnings = append(*warnings, fmt.Sprintf("line %d: ", line)+fmt.Sprintf(format, args...))
	case len(*warnings) == maxWarnings:
		*warnings = append(*warnings, "further warnings are not listed")
	}
}

// reset opens a new record. The last one is done, if it ever began.
func (r *reader) reset() {
	if r.at != nil {
		r.noticeOtherFormat()
		for n, comment := range r.comments {
			n.Comment = strings.Join(comment, "\n")
		}
		r.done = append(r.done, r.record)
	}
	r.record = &Record{}
	r.comments = map[*Node][]string{}
	r.at = nil
	r.assumed = false
	r.stray = nil
}

// noticeOtherFormat warns if the text after a record is a game in another
// format, as comes of joining files. A text is read in one format only.
func (r *reader) noticeOtherFormat() {
	const minMoves = 8 // moves; prose may quote some
	moves := 0
	for _, l := range r.stray {
		text := strings.TrimSpace(narrow(l.text))
		if _, format := kifEvidence(text); format != 0 || text != "" && csaEvidence(text) > 0 {
			moves++
		}
		for _, word := range usiWords(text) {
			if isUSIMove(word) {
				moves++
			}
		}
		if moves >= minMoves {
			r.warnAt(r.stray[0].number,
				"the text from here on holds more moves, and was left out; give each format a file of its own")
			return
		}
	}
}

// begin gives the open record its start.
func (r *reader) begin(start minishogi.Position) error {
	r.record.Start = start
	r.at = &step{node: &r.record.Root, board: newBoard(start)}
	return r.count()
}

func (r *reader) beginSetup(s *setup) error {
	start, err := s.position()
	if err != nil {
		return &ParseError{s.line, err}
	}
	return r.begin(start)
}

func (r *reader) count() error {
	r.nodes++
	if r.nodes > MaxNodes {
		return fmt.Errorf("there are more than %d moves", MaxNodes)
	}
	return nil
}

// node returns the node that comments belong to.
func (r *reader) node() *Node {
	if r.at == nil {
		return &r.record.Root
	}
	return r.at.node
}

func (r *reader) closed() bool { return r.node().Ending != "" }

func (r *reader) comment(text string) { r.comments[r.node()] = append(r.comments[r.node()], text) }

// annotate reads a line that starts as KIF's comments, bookmarks and notes do.
func (r *reader) annotate(text string) bool {
	switch n := r.node(); {
	case strings.HasPrefix(text, "*"):
		r.comment(text[1:])
	case strings.HasPrefix(text, "&"):
		n.Bookmarks = append(n.Bookmarks, strings.TrimSpace(text[1:]))
	case strings.HasPrefix(text, "#"):
		n.Notes = append(n.Notes, text[1:])
	default:
		return false
	}
	return true
}

func (r *reader) addHeader(name, value string) {
	r.record.Headers = append(r.record.Headers, Header{strings.TrimSpace(name), strings.TrimSpace(value)})
}

func (r *reader) skip(text string) { r.stray = append(r.stray, line{number: r.line, text: text}) }

// keepStray makes comments of the stray lines, which have proved to be inside the record.
func (r *reader) keepStray() {
	for _, l := range r.stray {
		if !r.annotate(l.text) {
			r.warnAt(l.number, "%.40q is not part of the format; assumed that it is a comment", l.text)
			r.comment(l.text)
		}
	}
	r.stray = nil
}

func (r *reader) add(n *Node) error {
	r.at.node.Children = append(r.at.node.Children, n)
	r.at = &step{node: n, parent: r.at, board: r.at.board}
	if n.Ending == "" {
		r.at.board.play(n)
	}
	if r.at.board.ply > MaxPlies {
		return fmt.Errorf("a line of play is longer than %d moves", MaxPlies)
	}
	return r.count()
}

// play adds a move to the line being read.
func (r *reader) play(w moveText) error {
	if w.notMinishogi {
		if r.assumed {
			return ErrShogi
		}
		return fmt.Errorf("%s names a square or a piece that minishogi does not have", w.text)
	}
	n, warning, err := r.at.board.resolve(w)
	if err != nil {
		return err
	}
	if b := &r.at.board; len(r.stray) > 0 && b.ply > 0 && b.legal && !b.allows(n) {
		return &ParseError{r.stray[0].number, notAMove(r.stray[0].text)}
	}

	if r.closed() {
		// The game was taken up again. The word stays in sight, as a comment.
		word := r.at.node
		if _, known := meanings[word.Ending]; !known {
			return fmt.Errorf("a move follows %.40q, which is neither a move nor a closing word", word.Ending)
		}
		r.warn("a move follows the closing word %s; assumed that the game went on", word.Ending)
		r.at = r.at.parent
		before := r.at.node
		before.Children = before.Children[:len(before.Children)-1]
		before.Bookmarks = append(before.Bookmarks, word.Bookmarks...)
		before.Notes = append(before.Notes, word.Notes...)
		r.comment(string(word.Ending))
		r.comments[before] = append(r.comments[before], r.comments[word]...)
	}
	r.keepStray()
	if warning != "" {
		r.warn("%s", warning)
	}
	return r.add(n)
}

// close ends the line being read with a closing word.
func (r *reader) close(ending Ending) error {
	r.keepStray()
	if r.closed() {
		r.warn("%.40q follows the closing word; assumed that it is a comment", ending)
		r.comment(string(ending))
		return nil
	}
	if _, known := meanings[ending]; !known {
		r.warn("%.40q is not a known closing word; assumed that it decides nothing", ending)
	}
	return r.add(&Node{Ending: ending})
}

// setTime gives the last node its time. A total of zero is worked out.
func (r *reader) setTime(spent, total time.Duration) {
	if r.at == nil || r.at.parent == nil {
		return
	}
	n := r.at.node
	before := &r.at.parent.board
	n.Timed = true
	n.Spent = spent
	n.Total = total
	n.Total = before.total(n)
	r.at.board.totals[n.side(before.side)] = n.Total
}

// maxTime keeps sums of times from overflowing.
const maxTime = 100 * 365 * 24 * time.Hour

// parseTime reads seconds, minutes:seconds or hours:minutes:seconds.
func parseTime(text string) (time.Duration, bool) {
	var seconds float64
	for part := range strings.SplitSeq(text, ":") {
		part = strings.TrimSpace(part)
		value, err := strconv.ParseFloat(part, 64)
		if err != nil || strings.Trim(part, "0123456789.") != "" {
			return 0, false
		}
		seconds = seconds*60 + value
	}
	return time.Duration(min(seconds, maxTime.Seconds())*1000+0.5) * time.Millisecond, true
}

// unreadable answers a line that should be a move and is not. If the text stops
// in it, the record was cut short, and what came before it is still good.
func (r *reader) unreadable(text string) error {
	if r.unended && r.at != nil && r.at.parent != nil {
		r.warn("the text stops in the middle of %.40q; assumed that it was cut short there", text)
		return nil
	}
	return notAMove(text)
}

func notAMove(text string) error { return fmt.Errorf("%.40q is not a move", text) }

var errNoBoard = errors.New("there are pieces in hand but no board")

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
