package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/opening"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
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
	book, err := c.begin()
	err = cmp.Or(err, checkThreads(c.Threads))
	if err != nil {
		return err
	}
	engines := make([]*search.Engine, game.EngineOptions{Threads: c.Threads}.Filled(0).Threads)
	for i := range engines {
		engines[i] = search.New(game.EngineOptions{Threads: 1}, nil, search.DefaultParams)
	}
	ctx, stop := interruptible()
	defer stop()
	progress := job.NewProgress(env.Err, "book", "positions", min(book.Len(), c.Positions), c.Positions)
	for grew := true; grew && err == nil && book.Len() < c.Positions; {
		had := book.Len()
		grew, err = book.Grow(ctx, engines[:min(len(engines), c.Positions-had)])
		if grew {
			err = disk.WriteFile(c.Output, book.Encode())
		}
		progress.Add(book.Len()-had, "")
	}
	progress.Close()
	if ctx.Err() != nil {
		return job.ErrInterrupted
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.Out, "%s: %d positions\n", c.Output, book.Len())
	return err
}

// begin returns the book that the output file has so far.
func (c *shogiBookCommand) begin() (*opening.Book, error) {
	network := nnue.Default().Checksum()
	book, err := opening.Load(c.Output)
	if errors.Is(err, fs.ErrNotExist) {
		return opening.New(c.Nodes, network), nil
	} else if err != nil {
		return nil, err
	}
	if book.Nodes != c.Nodes || book.Network != network {
		return nil, fmt.Errorf("%s was begun with --nodes %d and network %.8q, not %d and %q: name a new file", c.Output, book.Nodes, book.Network, c.Nodes, network)
	}
	return book, nil
}
