package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/kishi/kishi/internal/game"
)

func (env Env) warn(name string, warnings ...string) {
	for _, warning := range warnings {
		fmt.Fprintln(env.Err, printable(fmt.Sprintf("kishi: warning: %s: %s", name, warning)))
	}
}

// printable keeps the names in a file from sending control codes to a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// failures reports the unreadable files of a batch as it goes on. It holds the
// latest back, so that a command whose only input is unreadable fails with one line.
type failures struct {
	env      Env
	messages []string
	held     error
}

func (f *failures) add(err error) {
	f.flush()
	f.messages = append(f.messages, err.Error())
	f.held = err
}

// list returns the messages for JSON, where none is an empty list.
func (f *failures) list() []string { return append([]string{}, f.messages...) }

func (f *failures) flush() {
	if f.held != nil {
		fmt.Fprintln(f.env.Err, printable("kishi: "+f.held.Error()))
	}
	f.held = nil
}

// verdict returns the error of a command that has dealt with so many games, or nil if none failed.
func (f *failures) verdict(done int, paths ...string) error {
	failed := len(f.messages)
	switch {
	case done+failed == 0:
		return noRecords(paths...)
	case failed == 0:
		return nil
	case done == 0 && failed == 1:
		return f.held
	}
	f.flush()
	return fmt.Errorf("%d of %d records failed", failed, done+failed)
}

// sideWords name a side in JSON, in every game. Nobody is the winner of a draw.
var sideWords = map[game.Side]string{game.Black: "black", game.White: "white", game.Nobody: "draw"}

func (env Env) printJSON(result any) error { return json.NewEncoder(env.Out).Encode(result) }

// secondsSince returns a time as reports give it, to the millisecond.
func secondsSince(began time.Time) float64 {
	return time.Since(began).Round(time.Millisecond).Seconds()
}
