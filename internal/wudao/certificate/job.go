// Package certificate proves the results of Wudao's first moves, as a job that can be
// stopped, resumed and shared among machines, and leaves a certificate for package checker.
//
// Start at [Job.Run]. claim.go divides a proof into branches. The certificate is a log of the solver's
// lemmas (lemmas.go), so it is also the checkpoint. estimate.go samples the cost beforehand, and
// strategy.go cuts out of a certificate the part that the engine plays from.
package certificate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

// Job is the proofs to make. They share their lemmas.
type Job struct {
	Dir      string
	Size     int
	First    []wudao.Move
	Shard    job.Shard
	Threads  int
	MemoryMB int
	Progress io.Writer
}

// Report says how far a job has come.
type Report struct {
	// Branches are the shard's positions after two moves of the loser's.
	Branches int    `json:"branches"`
	Won      int    `json:"won"`
	Nodes    uint64 `json:"nodes"`
	// Complete says that the certificate reaches every first move. Only the checker makes that a result.
	Complete bool      `json:"complete"`
	Openings []Opening `json:"first_moves"`
}

// Opening is what was found of a first move, and what that cost in this run.
type Opening struct {
	Move string `json:"move"`
	// Result is for Black: [game.Win], [game.Loss], [game.Draw] or [game.Unproved].
	Result     string  `json:"result"`
	Nodes      uint64  `json:"nodes"`
	CPUSeconds float64 `json:"cpu_seconds"`
}

// run is a job under way.
type run struct {
	Job
	shape  *board.Shape
	prover *solver.Prover
	log    *writer
	report Report
}

// Run proves the result of each first move. A shard proves only its branches of the likeliest results.
func (j Job) Run(ctx context.Context) (report Report, err error) {
	if err := j.checkFirstMoves(); err != nil {
		return report, err
	}
	if err := os.MkdirAll(j.Dir, 0o777); err != nil {
		return report, err
	}
	earlier, err := lemmaFiles(j.Dir)
	if err != nil {
		return report, err
	}
	r := run{Job: j, shape: board.Sized(j.Size), log: newWriter(j.Dir, earlier, j.Size, j.Shard)}
	defer func() { err = cmp.Or(r.log.close(), err) }()
	r.prover = solver.NewProver(r.shape, j.MemoryMB, r.log.add)
	if err := readLemmas(ctx, earlier, j.Size, r.prover.AddLemmas); err != nil {
		return report, err
	}

	r.report.Complete = true
	for _, first := range j.First {
		nodesBefore, began := r.report.Nodes, job.CPUTime()
		result, err := r.proveOpening(ctx, first)
		if err != nil {
			return r.report, err
		}
		r.report.Complete = r.report.Complete && result != game.Unproved
		r.report.Openings = append(r.report.Openings, Opening{
			Move:       first.String(),
			Result:     result,
			Nodes:      r.report.Nodes - nodesBefore,
			CPUSeconds: (job.CPUTime() - began).Seconds(),
		})
	}
	return r.report, nil
}

func (j Job) checkFirstMoves() error {
	for _, first := range j.First {
		if !board.Sized(j.Size).Points.Has(first) {
			return fmt.Errorf("%v is not a point of a %[2]dx%[2]d board", first, j.Size)
		}
	}
	return nil
}

// proveOpening tries the results in turn, until all the claims of one hold.
func (r *run) proveOpening(ctx context.Context, first wudao.Move) (string, error) {
	for _, result := range likelyResults(r.shape, first) {
		holds := true
		for _, c := range claimsOf(result, first) {
			proved, err := r.proveClaim(ctx, c)
			if err != nil {
				return "", err
			}
			holds = holds && proved
		}
		if holds {
			return result, nil
		}
		if !r.Shard.Whole() {
			break
		}
	}
	return game.Unproved, nil
}

type outcome struct {
	won   bool
	nodes uint64
}

// proveClaim proves the shard's branches. The whole job then joins them, and looks for other
// moves for the prover above any branch that was not won.
func (r *run) proveClaim(ctx context.Context, c claim) (bool, error) {
	branches := c.branches(r.shape)
	var failedParents sync.Map // the parents of branches that were not won
	r.report.Branches += r.Shard.Size(len(branches))
	err := job.Job[outcome]{
		Name:     "proof of " + c.first.String(),
		Units:    len(branches),
		Shard:    r.Shard,
		Workers:  r.Threads,
		Progress: r.Progress,
		Noun:     "branches",
		Work: func(ctx context.Context, _, unit int) (o outcome, err error) {
			if _, failed := failedParents.Load(branches[unit].parent); failed {
				return o, nil
			}
			o.won, o.nodes = r.prover.Prove(ctx, solver.Task{
				Board:        branches[unit].board,
				ProverToMove: true,
				DrawSuffices: c.drawSuffices,
				Selective:    true,
			})
			if !o.won {
				failedParents.Store(branches[unit].parent, true)
			}
			return o, r.log.flush()
		},
		Observe: func(_ int, o outcome) bool {
			r.report.Nodes += o.nodes
			if o.won {
				r.report.Won++
			}
			return false
		},
		Status: func() string { return fmt.Sprintf("%d won, %d million nodes", r.report.Won, r.report.Nodes/1e6) },
	}.Run(ctx)
	if err != nil || !r.Shard.Whole() {
		return false, err
	}

	join := func(b board.Board, proverToMove bool) bool {
		task := solver.Task{Board: b, ProverToMove: proverToMove, DrawSuffices: c.drawSuffices}
		won, nodes := r.prover.Prove(ctx, task)
		r.report.Nodes += nodes
		return won
	}
	for _, b := range slices.CompactFunc(branches, func(a, b branch) bool { return a.parent == b.parent }) {
		if _, failed := failedParents.Load(b.parent); !failed {
			join(b.parent, false)
		}
	}
	proved := join(c.root(), c.prover == wudao.White)
	if ctx.Err() != nil {
		return false, job.ErrInterrupted
	}
	return proved, nil
}
