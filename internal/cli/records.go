package cli

import (
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/kishi/kishi/internal/charset"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/record"
)

// recordFlags belongs to every command that reads records.
type recordFlags struct {
	Encoding encodingName `help:"Encoding of the records, such as GBK, if it is guessed wrongly." placeholder:"NAME"`
}

type encodingName string

// Validate is called by the parser.
func (e encodingName) Validate() error {
	if e == "" {
		return nil
	}
	return charset.Check(string(e))
}

func (f recordFlags) reader() record.Reader {
	return record.Reader{Games: games, Encoding: string(f.Encoding)}
}

// records yields every game under the paths, or an error that names its file.
func (f recordFlags) records(env Env, paths ...string) iter.Seq2[record.Found, error] {
	return f.reader().Walk(env.In, paths...)
}

// first returns the first game under a path, and prints its warnings.
func (f recordFlags) first(env Env, path string) (record.Found, error) {
	for found, err := range f.records(env, path) {
		if err == nil {
			env.warn(found.Name(), warningsOf(found.Record)...)
		}
		return found, err
	}
	return record.Found{}, noRecords(path)
}

func noRecords(paths ...string) error {
	return fmt.Errorf("%s: there is no game record in it", strings.Join(paths, ", "))
}

// shownFaults is how many of a record's illegal moves are worth listing.
const shownFaults = 10

// warningsOf returns what was assumed about a record, and its first illegal moves.
func warningsOf(r *record.Record) []string {
	warnings := append([]string{}, r.Warnings...)
	for fault := range r.Faults() {
		if len(warnings) == len(r.Warnings)+shownFaults {
			return append(warnings, "there are more illegal moves")
		}
		warnings = append(warnings, fault.String())
	}
	return warnings
}

func (env Env) warn(name string, warnings ...string) {
	for _, warning := range warnings {
		fmt.Fprintln(env.Err, printable(fmt.Sprintf("kishi: warning: %s: %s", name, warning)))
	}
}

// printable keeps the names in a file from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// stateAfter returns the game after some moves of the main line, or all for nil.
func stateAfter(found record.Found, moves *int) (game.State, error) {
	if moves == nil {
		return found.End(), nil
	}
	state, err := found.StateAfter(*moves)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", found.Name(), err)
	}
	return state, nil
}
