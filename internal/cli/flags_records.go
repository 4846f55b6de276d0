package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"strings"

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

// firstFaults returns as many of a record's illegal moves as are worth listing.
func firstFaults(r *record.Record) (faults []record.Fault) {
	const limit = 20
	for fault := range r.Faults() {
		faults = append(faults, fault)
		if len(faults) == limit {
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

// checkInputs refuses a mistyped path, which would quietly leave a whole collection
// out of a result.
func checkInputs(paths ...string) error {
	for _, path := range paths {
		_, err := os.Stat(path)
		if path != "-" && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: no such file or directory", path)
		}
	}
	return nil
}
