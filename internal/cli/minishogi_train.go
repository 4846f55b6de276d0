package cli

import (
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
	if err != nil {
		return err
	}
	data, err := train.Load(c.Folders, c.Lambda)
	if err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	epochs, err := train.Job{
		Network:  network,
		Data:     data,
		Schedule: train.Schedule{Epochs: c.Epochs, Rate: c.Rate, Seed: c.Seed},
		Sources:  map[string]any{"lambda": c.Lambda, "network": c.Network, "untrained": c.Untrained},
		Output:   c.Output,
		Outputs:  c.outputs(env),
		Progress: env.Err,
	}.Run(ctx)
	if err != nil {
		return err
	}

	training, validation := data.Sizes()
	if c.JSON {
		return env.printJSON(map[string]any{
			"positions":            training,
			"validation_positions": validation,
			"epochs":               epochs,
		})
	}
	_, err = fmt.Fprintf(env.Out, "%s: trained on %d positions; loss %.5f on %d others\n",
		c.Output, training, epochs[len(epochs)-1].Validation, validation)
	return err
}
