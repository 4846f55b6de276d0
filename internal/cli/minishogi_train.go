package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/train"
)

// shogiNetworkFlags chooses the network that a job begins with.
type shogiNetworkFlags struct {
	Network   string `help:"Network to use (default: the built-in one)." placeholder:"FILE" xor:"network"`
	Untrained bool   `help:"Use random weights." xor:"network"`
	Seed      uint64 `help:"Seed for everything that uses chance." default:"1" placeholder:"N"`
}

func (f shogiNetworkFlags) network() (*nnue.Network, error) {
	switch {
	case f.Untrained:
		return train.Untrained(f.Seed), nil
	case f.Network != "":
		return nnue.Load(f.Network)
	}
	return nnue.Default(), nil
}

type shogiTrainCommand struct {
	Folders []string `arg:"" name:"dir" help:"Folders of self-play games."`
	Output  string   `short:"o" required:"" help:"File for the network, written after each epoch. Repeat the command to resume." placeholder:"FILE"`
	Epochs  int      `default:"4" help:"Passes over the games." placeholder:"N"`
	Rate    float64  `default:"0.002" help:"Learning rate at the start." placeholder:"R"`
	Lambda  float64  `default:"0.6" help:"From 0, to learn each search's score, to 1, to learn the game's result." placeholder:"L"`
	Threads int      `help:"Threads to use (default: all cores). Any number gives the same network." placeholder:"N"`
	JSON    bool     `help:"Print one JSON object."`
	shogiNetworkFlags
	forceFlag
}

func (c *shogiTrainCommand) Run(env Env) error {
	validLambda := c.Lambda >= 0 && c.Lambda <= 1
	if c.Epochs < 1 || !validRate(c.Rate) || !validLambda {
		return errors.New("--epochs must be at least 1, --rate above 0 and at most 0.1, and --lambda from 0 to 1")
	}
	network, err := c.network()
	err = cmp.Or(err, checkThreads(c.Threads))
	if err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	report, err := train.Job{
		Network:  network,
		Folders:  c.Folders,
		Lambda:   c.Lambda,
		Schedule: train.Schedule{Epochs: c.Epochs, Rate: c.Rate, Seed: c.Seed},
		Threads:  c.Threads,
		Sources:  map[string]any{"network": c.Network, "untrained": c.Untrained},
		Output:   c.Output,
		Outputs:  c.outputs(env),
		Progress: env.Err,
	}.Run(ctx)
	if err != nil {
		return err
	}

	if c.JSON {
		return env.printJSON(report)
	}
	last := report.Epochs[len(report.Epochs)-1]
	_, err = fmt.Fprintf(env.Out, "%s: trained on %d positions; loss %.5f on %d others\n",
		c.Output, report.Positions, last.Validation, report.ValidationPositions)
	return err
}
