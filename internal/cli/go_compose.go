package cli

import (
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/system/job"
)

type goComposeCommand struct {
	Output  string `short:"o" required:"" help:"File for the problems, an SGF collection." placeholder:"FILE"`
	Count   int    `default:"300" help:"Problems to make." placeholder:"N"`
	Seed    uint64 `default:"1" help:"Seed for the positions." placeholder:"N"`
	Threads int    `help:"Problems to work on at a time (default: all cores)." placeholder:"N"`
	Journal string `help:"Folder in which to keep the work so far, so that repeating the command resumes it." placeholder:"DIR"`
	forceFlag
}

const maxComposed = 50_000

func (c *goComposeCommand) Run(env Env) error {
	if c.Count < 1 || c.Count > maxComposed {
		return fmt.Errorf("--count must be from 1 to %d", maxComposed)
	}
	if err := checkThreads(c.Threads); err != nil {
		return err
	}
	out := c.outputs(env)
	if err := out.Check(c.Output); err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	set, err := tsumego.ComposeSet(ctx, tsumego.Order{
		Seed:     c.Seed,
		Count:    c.Count,
		Dir:      c.Journal,
		Workers:  c.Threads,
		Progress: env.Err,
	})
	if errors.Is(err, job.ErrInterrupted) && c.Journal == "" {
		return errors.New("interrupted; with --journal the work would have been kept")
	}
	if err != nil {
		return err
	}

	if err := out.WriteFile(c.Output, tsumego.FormatSet(set)); err != nil {
		return err
	}
	fmt.Fprintf(env.Out, "Problems written to %s: %d\n", c.Output, len(set))
	return nil
}
