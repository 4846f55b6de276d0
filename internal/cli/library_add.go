package cli

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/system/job"
)

// Little of what an import allocates stays, so collecting garbage less often costs little memory.
const (
	importGCPercent   = 400
	importMemoryLimit = 400 << 20
)

type libraryAddCommand struct {
	Paths []string `arg:"" name:"path" help:"Records, folders or archives, or - for standard input."`
	JSON  bool     `help:"Print one JSON object."`
	recordFlags
}

func (c *libraryAddCommand) Run(env Env, data dataDir, command *kong.Context) error {
	if err := checkInputs(c.Paths...); err != nil {
		return err
	}
	return withLibrary(data, command, func(l *library.Library, g game.Game) error { return c.add(env, l, g) })
}

func (c *libraryAddCommand) add(env Env, l *library.Library, g game.Game) error {
	ctx, stop := interruptible()
	defer stop()
	defer debug.SetGCPercent(debug.SetGCPercent(importGCPercent))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(importMemoryLimit))

	failures := failures{env: env}
	progress := job.NewProgress(env.Err, "add", "games", 0, 0)
	done := 0
	counts, err := l.Add(ctx, c.reader().Walker(env.In).Files(c.Paths...), library.Import{
		Encoding: string(c.Encoding),
		Game:     g.Info().Name,
		Warn:     failures.add,
		Progress: func(now library.Counts) {
			progress.Add(now.Added+now.Duplicates-done, fmt.Sprint(now.Added, " new"))
			done = now.Added + now.Duplicates
		},
	})
	progress.Close()
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err != nil {
		failures.flush()
		return fmt.Errorf("%w; %d games were added, and the same command adds the rest", err, counts.Added)
	}

	if c.JSON {
		err = env.printJSON(struct {
			library.Counts
			Errors []string `json:"errors"`
		}{counts, failures.list()})
	}
	if done == 0 {
		return failures.verdict(0, c.Paths...)
	}
	failures.flush() // a large collection always has a few
	if c.JSON {
		return err
	}

	merged := ""
	if counts.Merged > 0 {
		merged = fmt.Sprintf(" (new notes kept from %d)", counts.Merged)
	}
	_, err = fmt.Fprintf(env.Out, "%d added, %d already there%s, %d failed\n",
		counts.Added, counts.Duplicates, merged, counts.Failed)
	return err
}
