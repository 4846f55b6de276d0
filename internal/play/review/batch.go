package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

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
	// Player, if it is not nil, says whether a game is wanted, and which side's play is
	// to be summed up. That may be [game.Nobody], for both.
	Player func(players [2]string) (side game.Side, wanted bool)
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
	// Player is the side of the player who was asked about, if any.
	Player *game.Side `json:"player,omitempty"`
	// Winner is [game.Nobody] after a draw, and nil if the record has no result.
	Winner *game.Side `json:"winner,omitempty"`
	// Details has an entry for each of the Moves.
	Details []Detail `json:"-"`
}

const (
	// maxFailures is how many games in a row an engine may fail before the batch ends.
	maxFailures = 3
	// maxWarnings is how many of a record's illegal moves are reported.
	maxWarnings = 5
)

// movesPerPart bounds the annotated games that wait in memory for their file. It is about 500 games of Go.
const movesPerPart = 100_000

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
	r := &batchRun{
		Batch:    b,
		folder:   f,
		progress: job.NewProgress(b.Progress, "review", "moves", 0, 0),
		failures: map[string]int{},
	}
	defer r.progress.Close()

	type input struct{ path, digest string }
	seen := map[input]bool{}
	for file, err := range b.Reader.Walker(b.Stdin).Files(paths...) {
		if ctx.Err() != nil {
			return job.ErrInterrupted
		}
		if err != nil {
			r.fail(err)
			continue
		}

		id := input{path: disk.Resolved(file.Name), digest: digest(file.Data)}
		ownOutput := !file.Named && f.wrote(file.Name)
		if seen[id] || ownOutput {
			continue
		}
		seen[id] = true

		origin := id.path
		fromStdin := file.Named && !slices.Contains(paths, file.Name)
		if fromStdin {
			origin = id.digest // it has only its content to go by
		}
		if err := r.reviewFile(ctx, file, origin); err != nil {
			return err
		}
	}
	return nil
}

func (r *batchRun) fail(err error) {
	r.progress.Close()
	r.Failed(err)
}

// reviewed is a game of a file. If it was not wanted, or its engine failed, it has no result.
type reviewed struct {
	record.Found
	result *Result
}

// reviewFile reviews the games of a file, and writes them. A long collection is written in parts.
func (r *batchRun) reviewFile(ctx context.Context, file source.File, origin string) error {
	var games []reviewed
	moves := 0
	partOrigin := origin
	for found, err := range r.Reader.ReadFiles(func(yield func(source.File, error) bool) { yield(file, nil) }) {
		if err != nil {
			r.fail(err)
			continue
		}
		if moves >= movesPerPart {
			r.writePart(games, partOrigin)
			games = nil
			moves = 0
			partOrigin = fmt.Sprint(origin, " from ", found.Number)
		}
		result, err := r.reviewGame(ctx, found)
		if err != nil {
			return err
		}
		games = append(games, reviewed{Found: found, result: result})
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
	if err == nil {
		return
	}
	_, unencodable := errors.AsType[encodingError](err)
	if !unencodable || len(games) == 1 {
		r.fail(fmt.Errorf("%s: %w", file.Name, err))
		return
	}

	// The format holds one game, so the collection becomes a folder of numbered files.
	for i, g := range games {
		err := r.write(games[i:i+1], fmt.Sprint(origin, " ", g.Number), fmt.Sprint(stem, "/", g.Number))
		if err != nil {
			r.fail(fmt.Errorf("%s: %w", g.Name(), err))
		}
	}
}

// reviewGame reviews and annotates one game. The error is one that ends the batch.
func (r *batchRun) reviewGame(ctx context.Context, found record.Found) (*Result, error) {
	side, wanted := game.Nobody, true
	if r.Player != nil {
		side, wanted = r.Player(found.Info().Players)
	}
	if !wanted {
		return nil, nil
	}
	reviewer, err := r.Reviewer(found.Game)
	if err != nil {
		return nil, err
	}

	// Step 1. Take up what an earlier run left.
	saved, err := readCheckpoint(r.folder, verdictsKey(found.Record, reviewer))
	if err != nil {
		return nil, err
	}

	// Step 2. Judge the other moves, and classify the mistakes.
	length := found.Length()
	status := func(done int) string { return fmt.Sprintf("%d/%d of %q", done, length, path.Base(found.File.Path)) }
	report, err := Run(ctx, reviewer.Engine, RecordTurns(found.Record), reviewer.Limits, Progress{
		Previews: maps.Clone(saved.previews),
		Verdicts: maps.Clone(saved.verdicts),
		Previewed: func(p Preview) {
			saved.addPreview(p)
			r.progress.Add(0, "quick pass, "+status(p.Number))
		},
		Judged: func(v Verdict) {
			known := len(saved.verdicts)
			saved.addVerdict(v)
			r.progress.Add(len(saved.verdicts)-known, status(len(saved.verdicts)))
		},
	})
	var details []Detail
	if err == nil {
		details = detailsOf(found.Record, report.Moves, side, saved)
	}
	if err := saved.close(err == nil); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, job.ErrInterrupted
	}

	// Step 3. Count a failure of the engine, or else annotate the record.
	name := found.Game.Info().Name
	if err != nil {
		r.fail(fmt.Errorf("%s: %w", found.Name(), err))
		r.failures[name]++
		if r.failures[name] == maxFailures {
			return nil, fmt.Errorf("stopped, since %s failed on %d games in a row", reviewer.Name, maxFailures)
		}
		return nil, nil
	}
	r.failures[name] = 0

	result := &Result{
		Input:    found.Name(),
		Game:     name,
		Players:  found.Info().Players,
		Engine:   reviewer.Name,
		Warnings: slices.Concat(found.Warnings, ruleWarnings(found.Record)),
		Report:   report,
		Details:  details,
	}
	if side != game.Nobody {
		result.Player = &side
	}
	if outcome := found.Result(); outcome != nil {
		result.Winner = &outcome.Winner
	}
	Annotate(found.Record, result.Report, reviewer.Name)
	return result, nil
}

// ruleWarnings describes the first things in a main line that break the rules.
func ruleWarnings(r *record.Record) (warnings []string) {
	for fault := range r.Faults() {
		if fault.InVariation || len(warnings) == maxWarnings {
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
			g.result.Output = output
			g.result.Warnings = append(g.result.Warnings, warnings...)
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
