package job

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	// logInterval is the time between lines of progress in a log.
	logInterval = 30 * time.Second
	// redrawInterval is the least time between two redraws of the bar.
	redrawInterval = 100 * time.Millisecond
)

// Progress shows how far some work has come: as a bar on a terminal, and
// elsewhere as a line now and then, so that quick work says nothing. It is safe
// for concurrent use.
type Progress struct {
	mu                   sync.Mutex
	w                    io.Writer
	bar                  *progressbar.ProgressBar
	name, noun           string
	resumed, done, total int
	started, lastReport  time.Time
}

// NewProgress starts to report on w, which may be nil. The noun is what is
// counted, such as "games", and total is 0 if it is not known.
func NewProgress(w io.Writer, name, noun string, done, total int) *Progress {
	if w == nil {
		w = io.Discard
	}
	if noun == "" {
		noun = "units"
	}
	p := &Progress{
		w:          w,
		name:       name,
		noun:       noun,
		resumed:    done,
		done:       done,
		total:      total,
		started:    time.Now(),
		lastReport: time.Now(),
	}
	if done > 0 {
		fmt.Fprintf(w, "%s: resuming with %d of %d %s done\n", name, done, total, noun)
	}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		if total == 0 {
			total = -1
		}
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(w),
			progressbar.OptionSetDescription(name),
			progressbar.OptionSetWidth(12),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionClearOnFinish(),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionThrottle(redrawInterval),
		)
	}
	return p
}

// Add counts n more as done. The status is a few words to show, or none.
func (p *Progress) Add(n int, status string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += n
	switch since := time.Since(p.lastReport); {
	case p.bar != nil && since >= redrawInterval:
		p.lastReport = time.Now()
		p.bar.Describe(p.truncate(p.describe(status)))
		_ = p.bar.Set(p.done) // a broken terminal is no reason to stop work
	case p.bar == nil && since >= logInterval:
		p.lastReport = time.Now()
		fmt.Fprintf(p.w, "%s: %s\n", p.name, p.describe(status))
	}
}

func (p *Progress) describe(status string) string {
	parts := []string{fmt.Sprint(p.done, " ", p.noun)}
	if p.total > 0 {
		parts[0] = fmt.Sprintf("%d/%d %s", p.done, p.total, p.noun)
	}
	if status != "" {
		parts = append(parts, status)
	}
	if p.total > p.done && p.done > p.resumed {
		left := time.Since(p.started).Seconds() * float64(p.total-p.done) / float64(p.done-p.resumed)
		parts = append(parts, fmt.Sprint(time.Duration(min(left, 1e9))*time.Second, " left"))
	}
	return strings.Join(parts, ", ")
}

// truncate cuts text to the room beside the bar: a line that wraps cannot be redrawn.
func (p *Progress) truncate(text string) string {
	const barWidth = 24
	if width, _, err := term.GetSize(int(p.w.(*os.File).Fd())); err == nil && width > barWidth {
		return fmt.Sprintf("%.*s", width-barWidth, text)
	}
	return text
}

// Close takes the bar off the terminal.
func (p *Progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear() // as in Add
	}
}
