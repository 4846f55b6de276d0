package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/solver/train"
)

type goTrainSolverCommand struct {
	Paths     []string `arg:"" name:"path" help:"Problems, whose answers are not read, and games, which give a fight each. Those held out are skipped."`
	Output    string   `short:"o" required:"" help:"File for the network, written after each round. Repeat the command to resume." placeholder:"FILE"`
	Network   string   `help:"Network to go on from (default: random weights)." placeholder:"FILE"`
	Rounds    int      `default:"3" help:"Rounds of solving and learning." placeholder:"N"`
	Problems  int      `default:"1000" help:"Problems drawn for each round." placeholder:"N"`
	Generated int      `help:"Enclosed positions to generate, beside those that are read." placeholder:"N"`
	Nodes     uint64   `default:"20000" help:"Nodes for each problem." placeholder:"N"`
	Samples   int      `default:"500" help:"Positions kept from each problem." placeholder:"N"`
	Rate      float64  `default:"0.001" help:"Learning rate at the start." placeholder:"R"`
	Seed      uint64   `default:"1" help:"Seed for everything that uses chance." placeholder:"N"`
	recordFlags
	forceFlag
}

const maxGenerated = 1_000_000

func (c *goTrainSolverCommand) Run(env Env) error {
	if min(c.Rounds, c.Problems, c.Samples) < 1 || c.Nodes == 0 || !validRate(c.Rate) {
		return errors.New("--rounds, --problems, --nodes and --samples must be at least 1, " +
			"and --rate above 0 and at most 0.1")
	}
	if c.Generated < 0 || c.Generated > maxGenerated {
		return fmt.Errorf("--generated must be from 0 to %d", maxGenerated)
	}
	rng := rand.New(rand.NewPCG(c.Seed, math.MaxUint64))
	problems := append(c.readProblems(env, rng), train.Generated(rng, c.Generated)...)

	ctx, stop := interruptible()
	defer stop()
	return train.Job{
		Problems:         problems,
		Network:          c.Network,
		Rounds:           c.Rounds,
		ProblemsPerRound: c.Problems,
		Nodes:            c.Nodes,
		Samples:          c.Samples,
		Rate:             c.Rate,
		Seed:             c.Seed,
		Output:           c.Output,
		Outputs:          c.outputs(env),
		Report:           env.Out,
		Progress:         env.Err,
	}.Run(ctx)
}

// readProblems returns those that are not held out. It skips records that are no problems.
func (c *goTrainSolverCommand) readProblems(env Env, rng *rand.Rand) (problems []solver.Problem) {
	for found, err := range gogame.WalkProblems(c.reader(), env.In, c.Paths...) {
		if err != nil {
			fmt.Fprintln(env.Err, printable("kishi: "+err.Error()))
			continue
		}
		if p, ok := train.ProblemOf(found, rng); ok {
			problems = append(problems, p)
		}
	}
	return problems
}
