package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/baduk/book"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/disk"
	"github.com/kishi/kishi/internal/job"
)

type mineCommand struct {
	Paths    []string `arg:"" name:"path" help:"Records, folders or archives, of any board size."`
	Output   string   `short:"o" help:"The book to write. A name that ends in .csv gets the table instead." placeholder:"BOOK"`
	CSV      string   `help:"Also write the patterns as a table of the paper's strings." placeholder:"FILE"`
	MinCount int      `help:"Keep only the patterns played at least this often." default:"1" placeholder:"N"`
	HoldOut  bool     `help:"Leave out the fixed twentieth of all games on which Kishi's figures are measured."`
	JSON     bool     `help:"Print one JSON object."`
	recordFlags
}

func (c *mineCommand) Run(env Env) error {
	switch {
	case c.MinCount < 1:
		return errors.New("--min-count must be at least 1")
	case c.CSV != "" && filepath.Clean(c.CSV) == filepath.Clean(c.Output):
		return errors.New("-o and --csv must name different files")
	}
	if err := cmp.Or(checkInputs(c.Paths...), checkOutput(c.Output, c.Paths...), checkOutput(c.CSV, c.Paths...)); err != nil {
		return err
	}
	var miner book.Miner
	var result struct {
		bookSize
		corpus.Skipped
		HeldOut int `json:"held_out"`
	}
	failures := failures{env: env}
	result.Warn = failures.add
	progress := job.NewProgress(env.Err, "mine", "games", 0, 0)
	for g, fingerprint := range corpus.Distinct(c.records(env, c.Paths...), &result.Skipped) {
		if c.HoldOut && fingerprint.HeldOut() {
			result.HeldOut++
		} else {
			miner.Add(g)
		}
		progress.Add(1, "")
	}
	progress.Close()
	b := miner.Book(c.MinCount)
	if b.Games+result.HeldOut == 0 {
		return failures.verdict(0, c.Paths...)
	}
	failures.flush() // a large collection always has a few, and its book is still good
	if err := errors.Join(writeBook(b, c.Output, strings.EqualFold(filepath.Ext(c.Output), ".csv")), writeBook(b, c.CSV, true)); err != nil {
		return err
	}
	if result.bookSize = sizeOf(b); c.JSON {
		return env.printJSON(result)
	}
	if c.Output+c.CSV == "" {
		defer fmt.Fprintln(env.Err, "Add -o BOOK to keep the patterns.")
	}
	_, err := fmt.Fprintf(env.Out, "%v\nleft out: %d repeated, %d unreadable, %d held out\n", result.bookSize, result.Repeats, result.Failed, result.HeldOut)
	return err
}

func writeBook(b *book.Book, path string, asTable bool) error {
	if path == "" {
		return nil
	}
	if !asTable {
		return disk.WriteFile(path, b.Encode())
	}
	var table bytes.Buffer
	if err := b.WriteCSV(&table); err != nil {
		return err
	}
	return disk.WriteFile(path, table.Bytes())
}

// checkInputs refuses a mistyped path, which would quietly leave a whole collection
// out of a result.
func checkInputs(paths ...string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); path != "-" && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: no such file or directory", path)
		}
	}
	return nil
}

// checkOutput refuses, before any work, to write over a folder, an input, or a file
// of an input's kind, which is what "-o *.sgf" names.
func checkOutput(output string, inputs ...string) error {
	info, err := os.Stat(output)
	if err != nil {
		return nil // there is nothing to lose
	}
	kind := filepath.Ext(output)
	alike := func(input string) bool { return kind != "" && strings.EqualFold(filepath.Ext(input), kind) }
	switch {
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file to write", output)
	case slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, output) }):
		return fmt.Errorf("%s is being read; name another file to write", output)
	case alike(".sgf") || slices.ContainsFunc(inputs, alike):
		return fmt.Errorf("%s looks like game records, which would be lost; name another file to write", output)
	}
	return nil
}
