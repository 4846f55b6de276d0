// Package train trains the solver's move ordering (package guide) on problems that the solver
// solves. In each round the solver searches some problems with the network so far, and the
// network learns from positions that it proved on the way, in that round and in earlier ones.
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

const (
	// replayFactor is how many earlier positions are drawn for each new one.
	replayFactor = 2
	// maxReplay bounds the positions that are kept for that, at 56 bytes each.
	maxReplay = 4 << 20
)

// Job is a training that writes its network after each round, and resumes when it is repeated.
type Job struct {
	// Problems must have none of the held-out half: see [solver.HeldOut].
	Problems []solver.Problem
	Network  string // the file of the initial one, or "" for random weights

	Rounds           int
	ProblemsPerRound int
	Nodes            uint64  // for each problem
	Samples          int     // positions kept from each problem
	Rate             float64 // the learning rate at the start, which falls evenly to 0
	Seed             uint64

	Output  string
	Outputs *disk.Outputs
	// Report gets a line for each round.
	Report   io.Writer
	Progress io.Writer
}

// settings returns what a checkpoint must agree with.
func (j Job) settings() map[string]any {
	return map[string]any{
		"given":    len(j.Problems),
		"network":  j.Network,
		"rounds":   j.Rounds,
		"problems": j.ProblemsPerRound,
		"nodes":    j.Nodes,
		"samples":  j.Samples,
		"rate":     j.Rate,
		"seed":     j.Seed,
	}
}

// Run does the rounds that are left.
func (j Job) Run(ctx context.Context) (err error) {
	rng := rand.New(rand.NewPCG(j.Seed, 0))
	network := guide.NewNetwork(rng)
	if j.Network != "" {
		network, err = guide.Load(j.Network)
		if err != nil {
			return err
		}
	}

	file := job.WeightsFile[*guide.Network]{Path: j.Output, Outputs: j.Outputs, Load: guide.Load, Decode: guide.Decode}
	training, err := job.ResumeTraining(file, "train-solver", j.settings(), &network)
	if err != nil {
		return err
	}
	done := training.Step
	if done > 0 {
		rng = rand.New(rand.NewPCG(j.Seed, uint64(done))) // or the first round's problems would be drawn again
	}

	perRound := min(j.ProblemsPerRound, len(j.Problems))
	progress := job.NewProgress(j.Progress, "train", "problems", done*perRound, j.Rounds*perRound)
	defer progress.Close()
	trainer := guide.NewTrainer(network)
	rate := func(round int) float64 { return j.Rate * (1 - float64(round)/float64(j.Rounds)) }
	var replay []guide.Sample
	for round := done + 1; round <= j.Rounds; round++ {
		// Solve.
		options := solver.Options{Nodes: j.Nodes, Guide: network}
		var samples []guide.Sample
		for _, i := range rng.Perm(len(j.Problems))[:perRound] {
			samples = append(samples, solver.Samples(ctx, varied(j.Problems[i], rng), options, j.Samples, rng)...)
			progress.Add(1, "")
			if ctx.Err() != nil {
				return job.ErrInterrupted
			}
		}
		if len(samples) == 0 {
			return errors.New("there is nothing to learn from in these problems")
		}

		// Learn.
		fresh := len(samples)
		for range min(replayFactor*fresh, len(replay)) {
			samples = append(samples, replay[rng.IntN(len(replay))])
		}
		replay = append(replay[max(len(replay)+fresh-max(maxReplay, fresh), 0):], samples[:fresh]...)
		trainer.Train(guide.Quick, samples, rate(round-1), rate(round), rng)
		loss := trainer.Train(guide.Deep, samples, rate(round-1), rate(round), rng)
		progress.Close()
		fmt.Fprintf(j.Report,
			"round %d: %d problems, %d positions; move loss %.3f, first %.1f%%, win loss %.3f, effort loss %.2f\n",
			round, perRound, fresh, loss.Policy, 100*loss.Top, loss.Win, loss.Effort)
		if err := training.SaveWeights(round, j.Rounds, network.Encode()); err != nil {
			return err
		}
	}
	return nil
}
