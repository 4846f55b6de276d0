package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

type goMineCommand struct {
	Paths       []string `arg:"" name:"path" help:"Records, folders or archives, of any board size."`
	Output      string   `short:"o" help:"The book to write. A name that ends in .csv gets the table instead." placeholder:"BOOK"`
	MinCount    int      `help:"Keep only the patterns played at least this often." default:"1" placeholder:"N"`
	SkipHeldOut bool     `help:"Leave out the fixed twentieth of all games on which Kishi's figures are measured."`
	JSON        bool     `help:"Print one JSON object."`
	recordFlags
	forceFlag
}

// countingGCPercent is for a command whose memory is mostly its counts. By default
// the collector would let the garbage of reading grow as large as they are.
const countingGCPercent = 20

func (c *goMineCommand) Run(env Env) error {
	if c.MinCount < 1 {
		return errors.New("--min-count must be at least 1")
	}
	out := c.outputs(env)
	out.Intact = func(path string) bool {
		_, err := patternbook.Load(path) // it has a checksum
		return err == nil
	}
	if err := cmp.Or(checkInputs(c.Paths...), out.Check(c.Output)); err != nil {
		return err
	}

	defer debug.SetGCPercent(debug.SetGCPercent(countingGCPercent))
	var miner patternbook.Miner
	var result struct {
		bookSize
		corpus.Skipped
		Errors  []string `json:"errors"`
		HeldOut int      `json:"held_out"`
	}
	failures := failures{env: env}
	result.Warn = failures.add
	progress := job.NewProgress(env.Err, "mine", "games", 0, 0)
	for g, fingerprint := range corpus.Distinct(c.records(env, c.Paths...), &result.Skipped) {
		if c.SkipHeldOut && fingerprint.HeldOut() {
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
	if err := writeBook(out, b, c.Output); err != nil {
		return err
	}
	result.bookSize = sizeOf(b)
	result.Errors = failures.list()
	if c.JSON {
		return env.printJSON(result)
	}
	if c.Output == "" {
		defer fmt.Fprintln(env.Err, "Add -o BOOK to keep the patterns.")
	}
	_, err := fmt.Fprintf(env.Out, "%v\nleft out: %d repeated, %d unreadable, %d held out\n",
		result.bookSize, result.Repeats, result.Failed, result.HeldOut)
	return err
}

func writeBook(out *disk.Outputs, b *patternbook.Book, path string) error {
	if path == "" {
		return nil
	}
	if !strings.EqualFold(filepath.Ext(path), ".csv") {
		return out.WriteFile(path, b.Encode())
	}
	return out.Stream(path, b.WriteCSV)
}
