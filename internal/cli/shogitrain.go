package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/train"
	"github.com/kishi/kishi/internal/system/job"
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
		Network: network, Games: c.Games, Nodes: c.Nodes, Seed: c.Seed, Dir: c.Output, Shard: c.Shard, Threads: c.Threads, Progress: env.Err,
	}.Run(ctx)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return env.printJSON(t)
	}
	_, err = fmt.Fprintf(env.Out, "%d games, %d positions; sente won %d and gote %d\n", t.Games, t.Positions, t.SenteWins, t.GoteWins)
	return err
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
	if c.Epochs < 1 || !(c.Rate > 0 && c.Rate <= 0.1) || !(c.Lambda >= 0 && c.Lambda <= 1) {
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
	training, validation := data.Sizes()
	checkpoint, err := resume(c.outputs(env), c.Output, "minishogi-train", &network, nnue.Load, nnue.Decode, map[string]any{
		"positions": training, "epochs": c.Epochs, "rate": c.Rate, "lambda": c.Lambda, "network": c.Network, "untrained": c.Untrained, "seed": c.Seed,
	})
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	progress := job.NewProgress(env.Err, "train", "epochs", checkpoint.Step, c.Epochs)
	var epochs []train.Epoch
	err = train.Train(ctx, network, data, train.Schedule{Epochs: c.Epochs, Rate: c.Rate, Seed: c.Seed, Done: checkpoint.Step}, func(e train.Epoch) error {
		progress.Close()
		fmt.Fprintf(env.Err, "epoch %d of %d: training loss %.5f, validation loss %.5f\n", e.Number, c.Epochs, e.Training, e.Validation)
		progress.Add(1, "")
		file := e.Network.Encode()
		e.Network = nil
		epochs = append(epochs, e)
		return checkpoint.keep(e.Number, c.Epochs, file)
	})
	progress.Close()
	switch {
	case errors.Is(err, context.Canceled):
		return job.ErrInterrupted
	case err == nil && epochs == nil:
		return fmt.Errorf("the checkpoint of %s is past the last epoch: delete it", c.Output)
	case err != nil:
		return err
	case c.JSON:
		return env.printJSON(map[string]any{"positions": training, "validation_positions": validation, "epochs": epochs})
	}
	_, err = fmt.Fprintf(env.Out, "%s: trained on %d positions; loss %.5f on %d others\n", c.Output, training, epochs[len(epochs)-1].Validation, validation)
	return err
}
