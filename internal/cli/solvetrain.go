package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/system/job"
)

type trainSolverCommand struct {
	Paths    []string `arg:"" name:"path" help:"Problems. Their answers are not read, and the held-out half is skipped."`
	Output   string   `short:"o" required:"" help:"File for the network, written after each round. Repeat the command to resume." placeholder:"FILE"`
	Network  string   `help:"Network to go on from (default: random weights)." placeholder:"FILE"`
	Rounds   int      `default:"3" help:"Rounds of solving and learning." placeholder:"N"`
	Problems int      `default:"1000" help:"Problems drawn for each round." placeholder:"N"`
	Nodes    uint64   `default:"20000" help:"Nodes for each problem." placeholder:"N"`
	Samples  int      `default:"500" help:"Positions kept from each problem." placeholder:"N"`
	Rate     float64  `default:"0.01" help:"Learning rate at the start of each round." placeholder:"R"`
	Seed     uint64   `default:"1" help:"Seed for everything that uses chance." placeholder:"N"`
	recordFlags
	forceFlag
}

func (c *trainSolverCommand) Run(env Env) error {
	if min(c.Rounds, c.Problems, c.Samples) < 1 || c.Nodes == 0 || !(c.Rate > 0 && c.Rate <= 0.1) {
		return errors.New("--rounds, --problems, --nodes and --samples must be at least 1, and --rate above 0 and at most 0.1")
	}
	var problems []solver.Problem
	for found, err := range c.records(env, c.Paths...) {
		if err != nil {
			fmt.Fprintln(env.Err, printable("kishi: "+err.Error()))
		} else if p, err := solver.FromRecord(found.Record, nil); err == nil && !solver.HeldOut(&p.Board) {
			problems = append(problems, p)
		}
	}
	rng := rand.New(rand.NewPCG(c.Seed, 0))
	network := guide.NewNetwork(rng)
	if c.Network != "" {
		var err error
		network, err = guide.Load(c.Network)
		if err != nil {
			return err
		}
	}
	checkpoint, err := resume(c.outputs(env), c.Output, "train-solver", &network, guide.Load, guide.Decode, map[string]any{
		"given": len(problems), "network": c.Network, "rounds": c.Rounds, "problems": c.Problems, "nodes": c.Nodes, "samples": c.Samples, "rate": c.Rate, "seed": c.Seed,
	})
	if err != nil {
		return err
	}
	if checkpoint.Step > 0 {
		rng = rand.New(rand.NewPCG(c.Seed, uint64(checkpoint.Step))) // or the first round's problems would be drawn again
	}
	ctx, stop := interruptible()
	defer stop()
	each := min(c.Problems, len(problems))
	progress := job.NewProgress(env.Err, "train", "problems", checkpoint.Step*each, c.Rounds*each)
	defer progress.Close()
	for round := checkpoint.Step + 1; round <= c.Rounds; round++ {
		drawn := rng.Perm(len(problems))[:each]
		var samples []guide.Sample
		for _, i := range drawn {
			samples = append(samples, solver.Samples(ctx, problems[i], solver.Options{Nodes: c.Nodes, Guide: network}, c.Samples, rng)...)
			progress.Add(1, "")
			if ctx.Err() != nil {
				return job.ErrInterrupted
			}
		}
		if len(samples) == 0 {
			return errors.New("there is nothing to learn from in these problems")
		}
		loss := network.Train(samples, c.Rate, c.Rate/20, rng)
		progress.Close()
		fmt.Fprintf(env.Out, "round %d: %d problems, %d positions; move loss %.3f, first %.1f%%, win loss %.3f, effort loss %.2f\n",
			round, len(drawn), len(samples), loss.Policy, 100*loss.Top, loss.Win, loss.Effort)
		if err := checkpoint.keep(round, c.Rounds, network.Encode()); err != nil {
			return err
		}
	}
	return nil
}
