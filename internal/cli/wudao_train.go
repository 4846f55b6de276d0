package cli

import (
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/wudao/train"
)

type wudaoTrainCommand struct {
	Output  string  `short:"o" required:"" help:"File for the network, written as the training goes. Repeat the command to resume." placeholder:"FILE"`
	Rounds  int     `default:"2400" help:"Rounds of 1,024 games." placeholder:"N"`
	Rate    float64 `default:"0.002" help:"Learning rate at the start." placeholder:"R"`
	Network string  `help:"Network to go on from (default: random weights)." placeholder:"FILE"`
	Seed    uint64  `default:"1" help:"Seed for everything that uses chance." placeholder:"N"`
	Threads int     `help:"Threads for the games (default: all cores)." placeholder:"N"`
	JSON    bool    `help:"Print one JSON object."`
	forceFlag
}

func (c *wudaoTrainCommand) Run(env Env) error {
	if c.Rounds < 1 || !validRate(c.Rate) {
		return errors.New("--rounds must be at least 1, and --rate above 0 and at most 0.1")
	}
	options, err := engineFlags{Threads: c.Threads}.options()
	if err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	threads := options.WithDefaults(1).Threads
	last, err := train.Job{
		Network:  c.Network,
		Schedule: train.Schedule{Rounds: c.Rounds, Rate: c.Rate, Seed: c.Seed, Threads: threads},
		Output:   c.Output,
		Outputs:  c.outputs(env),
		Progress: env.Err,
	}.Run(ctx)
	if err != nil {
		return err
	}

	if c.JSON {
		return env.printJSON(last)
	}
	_, err = fmt.Fprintf(env.Out,
		"%s: trained on %d positions; squared errors %.4f in the chance and %.3f in the cost\n",
		c.Output, last.Positions, last.ChanceError, last.CostError)
	return err
}
