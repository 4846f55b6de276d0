// Package certificate proves that Black wins Wudao with a first move, as a job that can be
// stopped, resumed and shared among machines, and leaves a certificate for package checker.
//
// Start at [Job.Run]. The certificate is a log of the solver's lemmas (lemmas.go), so
// it is also the checkpoint. estimate.go samples the cost beforehand, and strategy.go
// cuts out of a certificate the part that the engine plays from.
package certificate

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

// Job is a proof to make.
type Job struct {
	Dir      string
	Size     int
	First    wudao.Move
	Shard    job.Shard
	Threads  int
	MemoryMB int
	Progress io.Writer
}

// Report says how far a job has come.
type Report struct {
	// Branches are the shard's positions after four moves.
	Branches int    `json:"branches"`
	Won      int    `json:"won"`
	Nodes    uint64 `json:"nodes"`
	// Complete says that the certificate reaches the first move. Only the checker makes that a result.
	Complete bool `json:"complete"`
}

// branch is a unit of the job: a position with Black to move, and the one before it.
type branch struct{ board, parent board.Board }

type outcome struct {
	Won   bool   `json:"won"`
	Nodes uint64 `json:"nodes"`
}

// branches lists the positions after four moves. Those with one parent stay
// together, because they transpose most, and Black's doubtful ones come first.
func (j Job) branches() (list []branch) {
	shape := board.Sized(j.Size)
	guide := solver.NewProver(shape, 1, nil)
	seen := map[board.Board]bool{}
	replies := func(b board.Board) (after []board.Board) {
		for moves := shape.Empty(b); moves != 0; moves &= moves - 1 {
			if next := b.Play(moves.First()); !seen[shape.Canonical(next)] {
				seen[shape.Canonical(next)] = true
				after = append(after, next)
			}
		}
		logit := func(b board.Board) float32 { return eval.Default().Evaluate(b, board.Full.Settle(b)).Logit }
		slices.SortStableFunc(after, func(a, b board.Board) int { return cmp.Compare(logit(a), logit(b)) })
		return after
	}
	for _, second := range replies(board.Board(0).Play(j.First)) {
		third := second.Play(guide.BestMove(second))
		for _, fourth := range replies(third) {
			list = append(list, branch{board: fourth, parent: third})
		}
	}
	return list
}

// Run proves the shard's branches. The whole job then joins them into a proof of the
// first move, and looks for other moves for Black above any branch that was not won.
func (j Job) Run(ctx context.Context) (report Report, err error) {
	shape := board.Sized(j.Size)
	if !shape.Points.Has(j.First) {
		return report, fmt.Errorf("%v is not a point of a %[2]dx%[2]d board", j.First, j.Size)
	}
	if err := os.MkdirAll(j.Dir, 0o777); err != nil {
		return report, err
	}
	earlier, err := lemmaFiles(j.Dir)
	if err != nil {
		return report, err
	}
	log := newWriter(j.Dir, earlier, j.Size, j.Shard)
	defer func() { err = cmp.Or(log.close(), err) }()
	prover := solver.NewProver(shape, j.MemoryMB, log.add)
	loadEarlier := sync.OnceValue(func() error {
		return readLemmas(ctx, earlier, j.Size, prover.AddLemmas)
	})

	branches := j.branches()
	var boards []board.Board
	for _, b := range branches {
		boards = append(boards, b.board)
	}
	var failedParents sync.Map // the parents of branches that were not won
	report.Branches = j.Shard.Size(len(branches))
	err = job.Job[outcome]{
		Name:     "proof",
		Dir:      j.Dir,
		Units:    len(branches),
		Shard:    j.Shard,
		Workers:  j.Threads,
		Progress: j.Progress,
		Noun:     "branches",
		Settings: map[string]any{"size": j.Size, "first": j.First.String(), "branches": fingerprint(boards)},
		Work: func(ctx context.Context, _, unit int) (o outcome, err error) {
			if _, failed := failedParents.Load(branches[unit].parent); failed {
				return o, nil
			}
			if err := loadEarlier(); err != nil {
				return o, err
			}
			o.Won, o.Nodes = prover.Prove(ctx, branches[unit].board, true)
			return o, log.flush()
		},
		Observe: func(unit int, o outcome) bool {
			report.Nodes += o.Nodes
			if o.Won {
				report.Won++
			} else {
				failedParents.Store(branches[unit].parent, true)
			}
			return false
		},
		Status: func() string { return fmt.Sprintf("%d won, %d million nodes", report.Won, report.Nodes/1e6) },
	}.Run(ctx)
	if err != nil || !j.Shard.Whole() {
		return report, err
	}

	if err := loadEarlier(); err != nil {
		return report, err
	}
	join := func(b board.Board) bool {
		won, nodes := prover.Prove(ctx, b, false)
		report.Nodes += nodes
		return won
	}
	for _, b := range slices.CompactFunc(branches, func(a, b branch) bool { return a.parent == b.parent }) {
		if _, failed := failedParents.Load(b.parent); !failed {
			join(b.parent)
		}
	}
	report.Complete = join(board.Board(0).Play(j.First))
	if ctx.Err() != nil {
		return report, job.ErrInterrupted
	}
	return report, nil
}

// fingerprint tells one list of branches from another, which a new evaluation would choose.
func fingerprint(boards []board.Board) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, boards)))
}
