package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/compute/hugepages"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/certificate"
	"github.com/kishi/kishi/wudao"
)

type wudaoProveCommand struct {
	Output   string    `short:"o" help:"Folder for the certificate. Repeat the command to resume." placeholder:"DIR" xor:"task"`
	Estimate int       `help:"Prove nothing, but forecast the cost from so many samples." placeholder:"N" xor:"task"`
	First    []string  `help:"Black's first move, or several with commas between them." default:"b2" placeholder:"MOVE"`
	Size     int       `help:"Board size." default:"5" enum:"3,4,5" placeholder:"N"`
	Shard    job.Shard `help:"Prove only part I of N. A run without it joins the parts." placeholder:"I/N"`
	Threads  int       `help:"Branches at a time (default: all cores)." placeholder:"N"`
	Memory   int       `help:"Megabytes for the table. With less than the lemmas need, some are proved twice." default:"1792" placeholder:"MB"`
	JSON     bool      `help:"Print one JSON object."`
}

// maxProofMemoryMB is several times what all the 5x5 proofs can use.
const maxProofMemoryMB = 32 << 10

func (c *wudaoProveCommand) Run(env Env) error {
	if c.Output == "" && c.Estimate == 0 {
		return errors.New("name a folder for the certificate with -o, or ask for an --estimate")
	}
	if c.Memory < 1 || c.Memory > maxProofMemoryMB {
		return fmt.Errorf("--memory must be from 1 to %d", maxProofMemoryMB)
	}
	if err := checkThreads(c.Threads); err != nil {
		return err
	}
	var first []wudao.Move
	for _, name := range c.First {
		m, err := wudao.ParseMove(name)
		if err != nil {
			return err
		}
		first = append(first, m)
	}

	ctx, stop := interruptible()
	defer stop()
	j := certificate.Job{
		Dir:      c.Output,
		Size:     c.Size,
		First:    first,
		Shard:    c.Shard,
		Threads:  c.Threads,
		MemoryMB: c.Memory,
		Progress: env.Err,
	}
	if c.Output == "" {
		return c.estimate(ctx, env, j)
	}
	return c.prove(ctx, env, j)
}

func (c *wudaoProveCommand) estimate(ctx context.Context, env Env, j certificate.Job) error {
	e, err := j.Estimate(ctx, c.Estimate)
	if err != nil {
		return err
	}

	if c.JSON {
		return env.printJSON(e)
	}
	for _, cut := range e.Cuts {
		fmt.Fprintf(env.Out,
			"Each position after %d moves on its own: %.2g ± %.1g nodes; %d of %d samples were not wins\n",
			cut.Moves, cut.Nodes, cut.Error, cut.Unproved, c.Estimate)
	}
	hours := e.Seconds / 3600
	_, err = fmt.Fprintf(env.Out, "With all transpositions, roughly %.1g nodes and %.1f core-hours\n", e.Nodes, hours)
	return err
}

func (c *wudaoProveCommand) prove(ctx context.Context, env Env, j certificate.Job) error {
	if err := hugepages.Check(c.Memory); err != nil {
		return fmt.Errorf("--memory %d: %w", c.Memory, err)
	}
	r, err := j.Run(ctx)
	if err != nil {
		return err
	}
	for _, o := range r.Openings {
		if o.Result == game.Unproved && c.Shard.Whole() {
			return fmt.Errorf("no proof was found for %s: %d of %d branches were won", o.Move, r.Won, r.Branches)
		}
	}

	if c.JSON {
		return env.printJSON(r)
	}
	next := "Gather every shard's files in one folder, and repeat the command there without --shard."
	if r.Complete {
		var reached []string
		for _, o := range r.Openings {
			reached = append(reached, fmt.Sprintf("%s (a %s for Black)", o.Move, o.Result))
		}
		next = fmt.Sprintf("The certificate reaches %s. Verify it with: kishi wudao check %s",
			strings.Join(reached, ", "), c.Output)
	}
	_, err = fmt.Fprintf(env.Out, "%d of %d branches won, in %d nodes.\n%s\n", r.Won, r.Branches, r.Nodes, next)
	return err
}
