package cli

import (
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/minishogi/tsume"
	"github.com/kishi/kishi/internal/system/job"
)

type shogiComposeCommand struct {
	Output  string `short:"o" required:"" help:"File for the problems, an SGF collection." placeholder:"FILE"`
	Count   int    `default:"300" help:"Problems to make." placeholder:"N"`
	Seed    uint64 `default:"1" help:"Seed for the games that they come from." placeholder:"N"`
	Threads int    `help:"Games to work on at a time (default: all cores)." placeholder:"N"`
	forceFlag
}

// maxMates is far more than a set for a person has.
const maxMates = 5000

func (c *shogiComposeCommand) Run(env Env) error {
	if c.Count < 1 || c.Count > maxMates {
		return fmt.Errorf("--count must be from 1 to %d", maxMates)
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
	set, err := tsume.ComposeSet(ctx, tsume.Order{Seed: c.Seed, Count: c.Count, Workers: c.Threads, Progress: env.Err})
	if errors.Is(err, job.ErrInterrupted) {
		return errors.New("interrupted; nothing was written")
	}
	if err != nil {
		return err
	}

	if err := out.WriteFile(c.Output, tsume.FormatSet(set)); err != nil {
		return err
	}
	fmt.Fprintf(env.Out, "Problems written to %s: %d\n", c.Output, len(set))
	return nil
}
