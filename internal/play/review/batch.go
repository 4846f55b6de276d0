package review

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// Reviewer is an engine with the effort that it spends on a position.
type Reviewer struct {
	Engine game.Engine
	Limits game.Limits
	// Name goes into the records.
	Name string
	// Settings is all that its verdicts depend on. They are reused while it stays the same.
	Settings string
}

// Batch reviews files of records, and writes them annotated into a folder.
type Batch struct {
	Reader record.Reader
	Stdin  io.Reader
	Dir    string
	// Reviewer returns the reviewer for a game. An error ends the batch.
	Reviewer func(game.Game) (Reviewer, error)
	// Progress, if it is not nil, is told how far the work has come.
	Progress io.Writer
	// Done is called for each game once its file is written, and Failed for each
	// file or game that could not be reviewed.
	Done   func(Result)
	Failed func(error)
}

// Result is the review of one game of a batch.
type Result struct {
	Input    string    `json:"input"`
	Output   string    `json:"output"`
	Game     string    `json:"game"`
	Players  [2]string `json:"players"`
	Engine   string    `json:"engine"`
	Warnings []string  `json:"warnings,omitempty"`
	Report
}

const (
	// checkpointEvery bounds the work that is lost if the process is killed.
	checkpointEvery = 5 * time.Second
	// patience is how many games in a row an engine may fail before the batch ends.
	patience = 3
	// mostFaults is how many of a record's illegal moves are reported.
	mostFaults = 5
)

// movesInPart bounds the annotated games that wait in memory for their file. It is about 500 games of Go.
const movesInPart = 100_000

// batchRun is the state of one call of [Batch.Run].
type batchRun struct {
	Batch
	folder   *folder
	progress *job.Progress
	failures map[string]int // in a row, by game
}

// Run reviews every record under the paths. If ctx ends it returns
// [job.ErrInterrupted], and the same batch then resumes in the middle of its game.
func (b Batch) Run(ctx context.Context, paths ...string) error {
	f, err := openFolder(b.Dir, paths)
	if err != nil {
		return err
	}
	defer f.root.Close()
	r := &batchRun{b, f, job.NewProgress(b.Progress, "review", "moves", 0, 0), map[string]int{}}
	defer r.progress.Close()

	seen := map[[2]string]bool{}
	for file, err := range b.Reader.Walker(b.Stdin).Files(paths...) {
		if ctx.Err() != nil {
			return job.ErrInterrupted
		}
		if err != nil {
			r.fail(err)
			continue
		}
		id := [2]string{disk.Resolved(file.Name), digest(file.Data)}
		if seen[id] || !file.Named && f.wrote(file.Name) {
			continue
		}
		seen[id] = true
		origin := id[0]
		if file.Named && !slices.Contains(paths, file.Name) { // standard input has only its content to go by
			origin = id[1]
		}
		if err := r.file(ctx, file, origin); err != nil {
			return err
		}
	}
	return nil
}

func (r *batchRun) fail(err error) {
	r.progress.Close()
	r.Failed(err)
}

// reviewed is a game of a file. If its engine failed, it has no result.
type reviewed struct {
	record.Found
	result *Result
}

// file reviews the games of a file, and writes them. A long collection is written in parts.
func (r *batchRun) file(ctx context.Context, file source.File, origin string) error {
	var games []reviewed
	moves, partOrigin := 0, origin
	for found, err := range r.Reader.ReadFiles(func(yield func(source.File, error) bool) { yield(file, nil) }) {
		if err != nil {
			r.fail(err)
			continue
		}
		if moves >= movesInPart {
			r.writePart(games, partOrigin)
			games, moves, partOrigin = nil, 0, fmt.Sprint(origin, " from ", found.Number)
		}
		result, err := r.game(ctx, found)
		if err != nil {
			return err
		}
		games = append(games, reviewed{found, result})
		moves += 1 + found.Length()
	}
	r.writePart(games, partOrigin)
	return nil
}

// writePart writes some games of one file, as one file if its format can hold several.
func (r *batchRun) writePart(games []reviewed, origin string) {
	if !slices.ContainsFunc(games, func(g reviewed) bool { return g.result != nil }) {
		return
	}
	file := games[0].File
	stem := strings.TrimSuffix(file.Path, path.Ext(file.Path))
	err := r.write(games, origin, stem)
	if _, unfit := errors.AsType[encodingError](err); unfit && len(games) > 1 {
		for i, g := range games {
			if err := r.write(games[i:i+1], fmt.Sprint(origin, " ", g.Number), fmt.Sprint(stem, "/", g.Number)); err != nil {
				r.fail(fmt.Errorf("%s: %w", g.Name(), err))
			}
		}
	} else if err != nil {
		r.fail(fmt.Errorf("%s: %w", file.Name, err))
	}
}

// game reviews and annotates one game. The error is one that ends the batch.
func (r *batchRun) game(ctx context.Context, found record.Found) (*Result, error) {
	reviewer, err := r.Reviewer(found.Game)
	if err != nil {
		return nil, err
	}
	key, name, length := memoKey(found.Record, reviewer), found.Game.Info().Name, found.Length()
	verdicts := recall[[]Verdict](r.folder, "game", key)
	if r.folder.newer != nil {
		return nil, r.folder.newer
	}
	if slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Side != game.Black && v.Side != game.White }) {
		verdicts = nil
	}
	known, saved := len(verdicts), time.Now()
	_, err = Run(ctx, reviewer.Engine, skip(RecordTurns(found.Record), known), reviewer.Limits, func(v Verdict) {
		verdicts = append(verdicts, v)
		r.progress.Add(1, fmt.Sprintf("%d/%d of %q", v.Number, length, path.Base(found.File.Path)))
		if time.Since(saved) >= checkpointEvery {
			_ = remember(r.folder, "game", key, verdicts) // a failure is reported at the end of the game
			saved = time.Now()
		}
	})
	if len(verdicts) > known {
		if err := remember(r.folder, "game", key, verdicts); err != nil {
			return nil, err
		}
	}
	if ctx.Err() != nil {
		return nil, job.ErrInterrupted
	}
	if err != nil {
		r.fail(fmt.Errorf("%s: %w", found.Name(), err))
		r.failures[name]++
		if r.failures[name] == patience {
			return nil, fmt.Errorf("stopped, since %s failed on %d games in a row", reviewer.Name, patience)
		}
		return nil, nil
	}
	r.failures[name] = 0

	result := &Result{
		Input: found.Name(), Game: name, Players: found.Info().Players, Engine: reviewer.Name,
		Warnings: slices.Concat(found.Warnings, faults(found.Record)), Report: Summarize(verdicts),
	}
	Annotate(found.Record, result.Report, reviewer.Name)
	return result, nil
}

// memoKey names the verdicts of a reviewer on a main line.
func memoKey(r *record.Record, reviewer Reviewer) string {
	hash := sha256.New()
	fmt.Fprintln(hash, r.Game.Info().Name, reviewer.Settings)
	for step := range r.Steps() {
		fmt.Fprintln(hash, step.Before.Setup(), step.Move)
	}
	return string(hash.Sum(nil))
}

func skip(turns iter.Seq[Turn], n int) iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		i := 0
		for t := range turns {
			i++
			if i > n && !yield(t) {
				return
			}
		}
	}
}

// faults describes the first things in a main line that break the rules.
func faults(r *record.Record) (warnings []string) {
	for fault := range r.Faults() {
		if fault.InVariation || len(warnings) == mostFaults {
			break
		}
		warnings = append(warnings, "not reviewed: "+fault.String())
	}
	return warnings
}

// write saves some games as one file, and reports those that were reviewed.
func (r *batchRun) write(games []reviewed, origin, stem string) error {
	var records []*record.Record
	for _, g := range games {
		records = append(records, g.Record)
	}
	extension, data, warnings, err := encode(records, strings.ToLower(path.Ext(games[0].File.Path)))
	if err != nil {
		return encodingError{err}
	}
	output, err := r.folder.save(origin, stem, extension, data)
	if err != nil {
		return err
	}
	r.progress.Close()
	for _, g := range games {
		if g.result != nil {
			g.result.Output, g.result.Warnings = output, append(g.result.Warnings, warnings...)
			r.Done(*g.result)
			warnings = nil
		}
	}
	return nil
}

// encodingError says that some games do not go into one file.
type encodingError struct{ error }

// encode writes records under the extension that they had, if that loses nothing,
// and otherwise as their game usually is.
func encode(records []*record.Record, had string) (extension string, data []byte, warnings []string, err error) {
	data, warnings, err = record.Encode(had, records...)
	if err == nil && len(warnings) == 0 {
		return had, data, nil, nil
	}
	extension = records[0].Extension()
	data, warnings, err = record.Encode(extension, records...)
	return extension, data, warnings, err
}
