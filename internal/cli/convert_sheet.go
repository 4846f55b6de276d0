package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/app/gameroutes"
	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/app/problems"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/system/store"
)

// maxSetSize is the most problems among which --problems chooses.
const maxSetSize = 50_000

// sheet makes one HTML file of some games.
func (c *conversion) sheet(games iter.Seq[record.Found]) (out printing.Printout, err error) {
	var all []record.Found
	problemCount := 0
	for found := range games {
		found.File.Data = nil // which may be a whole collection
		all = append(all, found)
		if figure.IsProblem(found.Record) {
			problemCount++
		}
		limit := figure.MaxFigures
		if c.Problems != "" {
			limit = maxSetSize
		}
		if len(all) > limit {
			const advice = "choose with --number or --problems, or name a folder to get a file for each"
			return out, fmt.Errorf("%s has more than a sheet's limit of %d records: %s", c.In, limit, advice)
		}
	}
	problems.SortFiles(all)

	switch c.sheetKind(all, problemCount) {
	case printing.Problems:
		out, err = c.problemSheets(c.setOf(all))
	case printing.Review:
		out, err = c.handout(all)
	default:
		var records []*record.Record
		for _, found := range all {
			records = append(records, found.Record)
		}
		out, err = c.printer.Kifu(records...)
	}
	if err != nil && len(all) == 1 {
		return out, fmt.Errorf("%s: %w", all[0].Name(), err)
	}
	return out, err
}

// sheetKind returns the sheet that was asked for, by name or by its own flags, or else the one that suits the records.
func (c *conversion) sheetKind(all []record.Found, problemCount int) string {
	unreviewed := func(found record.Found) bool {
		_, reviewed := review.ReadBack(found.Record)
		return !reviewed
	}
	switch {
	case c.Sheet != "":
		return c.printer.Sheet
	case c.Problems != "" || c.PerPage != 0:
		return printing.Problems
	case c.Mistakes != 0 || c.Side != "":
		return printing.Review
	case c.Moves != "" || c.Every != 0 || c.NoVariations:
		return printing.Kifu
	case !slices.ContainsFunc(all, unreviewed):
		return printing.Review
	case len(all) > 1 && 2*problemCount > len(all):
		return printing.Problems
	}
	return printing.Kifu
}

// stemOf returns the name of a file, a folder or an archive without its extensions.
func stemOf(name string) string {
	name = strings.TrimSuffix(path.Base(filepath.ToSlash(name)), ".gz")
	extension := path.Ext(name)
	if strings.Contains(extension, " ") {
		return name // as in "1a. Beginners"
	}
	return strings.TrimSuffix(name, extension)
}

func (c *conversion) setOf(all []record.Found) printing.Set {
	set := printing.Set{Size: len(all), Read: gameroutes.ReadProblem}
	if c.In != source.Stdin {
		set.Title = stemOf(disk.Resolved(c.In))
	}
	set.Problem = func(number int) (*record.Record, string, error) {
		found := all[number-1]
		name := found.Info().Name
		if name == "" && !found.File.Named {
			name = stemOf(found.File.Path)
		}
		return found.Record, name, nil
	}
	return set
}

func (c *conversion) problemSheets(set printing.Set) (printing.Printout, error) {
	if c.Time != nil {
		set.Time = *c.Time
	}
	set.Search = func(limit time.Duration, work func(context.Context, int)) error {
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		defer cancel()
		work(ctx, runtime.GOMAXPROCS(0))
		return nil
	}
	return c.printer.ProblemSheets(set)
}

// setPrefix begins an input that names one of the trainer's sets.
const setPrefix = "set:"

// trainerSetName returns the set that an input names, unless there is such a file.
func trainerSetName(in string) (name string, isSet bool) {
	_, err := os.Stat(in)
	name, isSet = strings.CutPrefix(in, setPrefix)
	return name, isSet && err != nil
}

// printTrainerSet writes the sheets of a built-in set, or of one that the app has stored.
func (c *conversion) printTrainerSet(name string) error {
	if c.extension != "."+printing.HTML || c.outIsFolder() {
		return fmt.Errorf("%s can only be written to an HTML file", c.In)
	}
	set, err := c.trainerSet(name)
	if err != nil {
		return err
	}
	return c.writeFile(func(w io.Writer) error {
		out, err := c.problemSheets(set)
		if err != nil {
			return err
		}
		return c.writePrintout(w, c.Out, out)
	})
}

func (c *conversion) trainerSet(name string) (printing.Set, error) {
	builtIn := gameroutes.BuiltInSets(games)
	if set, found := builtIn[name]; found {
		set.Title = c.printer.BuiltInTitle(name)
		return set, nil
	}

	names := slices.Sorted(maps.Keys(builtIn))
	db, err := c.openStore()
	if err != nil {
		return printing.Set{}, err
	}
	if db == nil {
		return printing.Set{}, noSuchSet(name, names)
	}
	defer db.Close()
	added, err := db.ProblemSets()
	if err != nil {
		return printing.Set{}, err
	}

	id, title := name, c.printer.BuiltInTitle(name) // as of my mistakes
	for _, s := range added {
		number := strconv.FormatInt(s.ID, 10)
		if name == s.Name || name == number {
			id, title = number, s.Name
			break
		}
		names = append(names, fmt.Sprintf("%s (%s)", number, s.Name))
	}
	set, err := gameroutes.StoredSet(db, games, id)
	if errors.Is(err, store.ErrNoProblem) {
		return set, noSuchSet(name, names)
	}
	set.Title = title
	return set, err
}

func noSuchSet(name string, names []string) error {
	return fmt.Errorf("there is no set %.40q: the sets are %s, and any of your mistakes, as in go-mine",
		name, strings.Join(names, ", "))
}

// openStore opens the app's database, or returns nil if the app has never made one.
func (c *conversion) openStore() (*store.DB, error) {
	dir, err := c.env.data.path()
	if err == nil {
		_, err = os.Stat(filepath.Join(dir, "games.db"))
	}
	if err != nil {
		return nil, nil
	}
	return store.Open(dir)
}

// handout prints the review that each record has in it, and first reviews those that have none.
func (c *conversion) handout(all []record.Found) (out printing.Printout, err error) {
	sideOf, err := c.mySide()
	if err != nil {
		return out, err
	}
	reviewers, err := (&reviewCommand{Time: c.Time, Nodes: c.Nodes}).reviewers(c.env, c.env.data)
	if err != nil {
		return out, err
	}
	defer reviewers.close()

	var reviewed []printing.Reviewed
	for _, found := range all {
		verdicts, written := review.ReadBack(found.Record)
		if !written {
			verdicts, err = c.reviewNow(reviewers, found.Record)
		}
		if err != nil {
			return out, err
		}
		g := printing.Reviewed{Record: found.Record, Line: found.MainPath(), Verdicts: verdicts}
		g.Me = sideOf(found.Info().Players)
		reviewed = append(reviewed, g)
	}
	return c.printer.Handout(reviewed...)
}

func (c *conversion) reviewNow(reviewers *reviewers, r *record.Record) ([]review.Verdict, error) {
	if r.Length() == 0 {
		return nil, errors.New("it has no moves to review")
	}
	reviewer, err := reviewers.open(r.Game)
	if err != nil {
		return nil, err
	}
	ctx, stop := interruptible() // so that the unfinished file is removed
	defer stop()
	progress := job.NewProgress(c.env.Err, "review", "moves", 0, r.Length())
	defer progress.Close()
	count := review.Progress{Judged: func(review.Verdict) { progress.Add(1, "") }}
	report, err := review.Run(ctx, reviewer.Engine, review.RecordTurns(r), reviewer.Limits, count)
	return report.Moves, err
}

// mySide returns the way to tell whose mistakes come first: by --side, or by the names that the app knows as mine.
func (c *conversion) mySide() (func(players [2]string) game.Side, error) {
	if c.Side != "" {
		side := slices.Index([]string{"black", "white", "sente", "gote"}, strings.ToLower(c.Side))
		if side < 0 {
			return nil, fmt.Errorf("the side %.20q is unknown: the choices are black, white, sente, gote", c.Side)
		}
		return func([2]string) game.Side { return game.Side(side % 2) }, nil
	}

	var names store.MyNames
	db, err := c.openStore()
	if db != nil && err == nil {
		defer db.Close()
		names, err = db.Names()
	}
	if err != nil {
		c.printer.Warn("your names could not be read, so choose a side with --side: %v", err)
	}
	return func(players [2]string) game.Side { return game.Side(names.Side(players)) }, nil
}
