package cli

import (
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/minishogi/opening"
)

type shogiBookCommand struct {
	Output    string `short:"o" required:"" help:"File for the book. Repeat the command to resume or extend it." placeholder:"FILE"`
	Positions int    `default:"500" help:"Positions that the book should have." placeholder:"N"`
	Nodes     uint64 `default:"5000000" help:"Nodes for each position." placeholder:"N"`
	Threads   int    `help:"Positions at a time (default: all cores)." placeholder:"N"`
}

func (c *shogiBookCommand) Run(env Env) error {
	if c.Positions < 1 || c.Nodes < 1 {
		return errors.New("--positions and --nodes must be at least 1")
	}
	if err := checkThreads(c.Threads); err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	book, err := opening.Job{
		Path:      c.Output,
		Positions: c.Positions,
		Nodes:     c.Nodes,
		Threads:   c.Threads,
		Progress:  env.Err,
	}.Run(ctx)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.Out, "%s: %d positions\n", c.Output, book.Len())
	return err
}
