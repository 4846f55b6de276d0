package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/internal/wudao/proof"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/internal/wudao/train"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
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

// roundsBetweenSaves is a few seconds' work.
const roundsBetweenSaves = 50

func (c *wudaoTrainCommand) Run(env Env) error {
	if c.Rounds < 1 || !(c.Rate > 0 && c.Rate <= 0.1) {
		return errors.New("--rounds must be at least 1, and --rate above 0 and at most 0.1")
	}
	options, err := engineFlags{Threads: c.Threads}.options()
	network := train.Untrained(c.Seed)
	if c.Network != "" && err == nil {
		network, err = eval.Load(c.Network)
	}
	if err != nil {
		return err
	}
	checkpoint, err := resume(c.outputs(env), c.Output, "wudao-train", &network, eval.Load, eval.Decode, map[string]any{"rounds": c.Rounds, "rate": c.Rate, "network": c.Network, "seed": c.Seed})
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	progress := job.NewProgress(env.Err, "train", "rounds", checkpoint.Step, c.Rounds)
	defer progress.Close()
	last := train.Round{Number: checkpoint.Step}
	schedule := train.Schedule{Rounds: c.Rounds, Rate: c.Rate, Seed: c.Seed, Threads: options.Filled(1).Threads, Done: checkpoint.Step}
	err = train.Run(ctx, network, schedule, func(r train.Round) error {
		progress.Add(1, fmt.Sprintf("errors %.4f and %.3f", r.ChanceError, r.CostError))
		last = r
		if r.Number%roundsBetweenSaves == 1 || r.Number == c.Rounds {
			return checkpoint.keep(r.Number, c.Rounds, network.Encode())
		}
		return nil
	})
	switch {
	case errors.Is(err, context.Canceled):
		return cmp.Or(checkpoint.keep(last.Number, c.Rounds, network.Encode()), job.ErrInterrupted)
	case err != nil:
		return err
	case c.JSON:
		return env.printJSON(last)
	}
	_, err = fmt.Fprintf(env.Out, "%s: trained on %d positions; squared errors %.4f in the chance and %.3f in the cost\n", c.Output, last.Positions, last.ChanceError, last.CostError)
	return err
}

type wudaoBookCommand struct {
	Output    string `short:"o" required:"" help:"File for the book." placeholder:"FILE"`
	Plies     int    `default:"3" help:"Search the positions of up to so many moves." placeholder:"N"`
	Nodes     uint64 `default:"2000000" help:"Nodes for each of them." placeholder:"N"`
	Proof     string `help:"Folder of a 5x5 certificate, which is checked and then gives its moves too." placeholder:"DIR"`
	Positions int    `default:"180000" help:"How many to take from the certificate." placeholder:"N"`
	engineFlags
	forceFlag
}

func (c *wudaoBookCommand) Run(env Env) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	if c.Plies < 0 || c.Plies > 8 || c.Nodes < 1 || c.Positions < 1 {
		return errors.New("--plies must be from 0 to 8, and --nodes and --positions at least 1")
	}
	out := c.outputs(env)
	if err := out.Check(c.Output); err != nil {
		return err
	}
	var proved []opening.Entry
	if c.Proof != "" {
		_, err = checkCertificate(env, c.Proof)
		if err == nil {
			proved, err = proof.Strategy(context.Background(), c.Proof, c.Positions)
		}
		if err != nil {
			return err
		}
	}
	progress := job.NewProgress(env.Err, "book", "positions", 0, 0)
	searched, err := search.New(options).GrowBook(context.Background(), c.Plies, c.Nodes, progress)
	progress.Close()
	if err == nil {
		err = out.WriteFile(c.Output, opening.Encode(append(proved, searched...)))
	}
	if err == nil {
		_, err = fmt.Fprintf(env.Out, "%s: %d positions from the proof, and %d searched\n", c.Output, len(proved), len(searched))
	}
	return err
}

type wudaoComposeCommand struct {
	Output string `short:"o" required:"" help:"File for the positions." placeholder:"FILE"`
	Each   int    `default:"8" help:"Problems for each number of empty points, from 3 to 10." placeholder:"N"`
	Seed   uint64 `default:"1" help:"Seed for the games that they come from." placeholder:"N"`
	forceFlag
}

// maxEndgames is far more than a set for a person has.
const maxEndgames = 1000

func (c *wudaoComposeCommand) Run(env Env) error {
	if c.Each < 1 || c.Each > maxEndgames {
		return fmt.Errorf("--each must be from 1 to %d", maxEndgames)
	}
	out := c.outputs(env)
	if err := out.Check(c.Output); err != nil {
		return err
	}
	file, err := wudaogame.ComposeEndgames(context.Background(), c.Each, c.Seed)
	if err != nil {
		return err
	}
	return out.WriteFile(c.Output, file)
}
