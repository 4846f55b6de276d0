package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/minishogi/train"
	"github.com/kishi/kishi/internal/system/job"
)

type shogiSelfplayCommand struct {
	Output  string    `short:"o" required:"" help:"Folder for the games. Repeat the command to resume or extend it." placeholder:"DIR"`
	Games   int       `default:"10000" help:"Games to play." placeholder:"N"`
	Nodes   uint64    `default:"3000" help:"Nodes for each move." placeholder:"N"`
	Threads int       `help:"Games at a time (default: all cores)." placeholder:"N"`
	Shard   job.Shard `help:"Play only part I of N." placeholder:"I/N"`
	JSON    bool      `help:"Print one JSON object."`
	shogiNetworkFlags
}

func (c *shogiSelfplayCommand) Run(env Env) error {
	if c.Games < 1 || c.Nodes < 1 {
		return errors.New("--games and --nodes must be at least 1")
	}
	network, err := c.network()
	err = cmp.Or(err, checkThreads(c.Threads))
	if err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	t, err := train.SelfPlay{
		Network:  network,
		Games:    c.Games,
		Nodes:    c.Nodes,
		Seed:     c.Seed,
		Dir:      c.Output,
		Shard:    c.Shard,
		Threads:  c.Threads,
		Progress: env.Err,
	}.Run(ctx)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return env.printJSON(t)
	}
	_, err = fmt.Fprintf(env.Out, "%d games, %d positions; sente won %d and gote %d\n",
		t.Games, t.Positions, t.SenteWins, t.GoteWins)
	return err
}
