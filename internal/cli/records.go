package cli

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/charset"
	"github.com/kishi/kishi/internal/records/record"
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

// ballast returns memory to keep alive while games are read and dropped one by one. With
// next to nothing alive the collector runs every 2 MB, and takes a quarter of the time.
// Unlike a higher GOGC, this costs no more for a large record.
func ballast() []byte { return make([]byte, 8<<20) }

// first returns the first game under a path, and prints its warnings.
func (f recordFlags) first(env Env, path string) (record.Found, error) {
	for found, err := range f.records(env, path) {
		if err == nil {
			env.warn(found.Name(), warningsOf(found.Record, firstFaults(found.Record))...)
		}
		return found, err
	}
	return record.Found{}, noRecords(path)
}

// firstOf is first for a command that knows only one game.
func (f recordFlags) firstOf(env Env, path string, g game.Game) (record.Found, error) {
	found, err := f.first(env, path)
	if err == nil && found.Game.Info().Name != g.Info().Name {
		err = fmt.Errorf("%s: it is a record of %s, not of %s", found.Name(), found.Game.Info().Title, g.Info().Title)
	}
	return found, err
}

func noRecords(paths ...string) error {
	return fmt.Errorf("%s: there is no game record in it", strings.Join(paths, ", "))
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
	f.messages, f.held = append(f.messages, err.Error()), err
}

// list returns the messages for JSON, where none is an empty list.
func (f *failures) list() []string { return append([]string{}, f.messages...) }

func (f *failures) flush() {
	if f.held != nil {
		fmt.Fprintln(f.env.Err, printable("kishi: "+f.held.Error()))
	}
	f.held = nil
}

// verdict returns the error of a command that has dealt with so many games.
func (f *failures) verdict(done int, paths ...string) error {
	switch {
	case done+len(f.messages) == 0:
		return noRecords(paths...)
	case len(f.messages) == 0 || done == 0 && len(f.messages) == 1:
		return f.held
	}
	f.flush()
	return fmt.Errorf("%d of %d records failed", len(f.messages), done+len(f.messages))
}

// firstFaults returns as many of a record's illegal moves as are worth listing.
func firstFaults(r *record.Record) (faults []record.Fault) {
	const most = 20
	for fault := range r.Faults() {
		faults = append(faults, fault)
		if len(faults) == most {
			break
		}
	}
	return faults
}

// warningsOf returns what was assumed about a record, and then its faults.
func warningsOf(r *record.Record, faults []record.Fault) []string {
	warnings := append([]string{}, r.Warnings...)
	for _, fault := range faults {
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
	if *moves < 0 {
		return nil, errors.New("--move counts the moves of a record, from 0")
	}
	state, err := found.StateAfter(*moves)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", found.Name(), err)
	}
	return state, nil
}
