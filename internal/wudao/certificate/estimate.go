package certificate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

// Estimate is a forecast of a proof's cost.
type Estimate struct {
	// Cuts are the costs if each position after so many moves were proved on its own.
	Cuts []Cut `json:"cuts"`
	// Nodes carries their fall on to the first move, and Seconds is that in processor time.
	Nodes   float64 `json:"nodes"`
	Seconds float64 `json:"seconds"`
}

// Cut is the sampled cost of all the proofs at one depth.
type Cut struct {
	Moves    int     `json:"moves"`
	Nodes    float64 `json:"nodes"`
	Error    float64 `json:"standard_error"`
	Unproved int     `json:"unproved"`
}

// Estimate follows random branches of a 5x5 proof and proves what lies below, weighting each
// by the inverse of its probability: Knuth's tree size estimator (1975). That cannot see
// transpositions between branches, so it is done at two depths, and the saving between them is taken
// to go on in proportion to the number of earlier moves with which one of the defender's can change places.
func (j Job) Estimate(ctx context.Context, samples int) (e Estimate, err error) {
	if j.Size != wudao.MaxSize || len(j.First) != 1 || j.checkFirstMoves() != nil || samples < 2 {
		return e, errors.New("an estimate needs one first move on the 5x5 board, and at least 2 samples")
	}
	e.Cuts = []Cut{{Moves: 10}, {Moves: 8}}
	guide := solver.NewProver(board.Full, 1, nil)
	top := claimsOf(likelyResults(board.Full, j.First[0])[0], j.First[0])[0].top(guide)
	random := rand.New(rand.NewPCG(1, 1))
	progress := job.NewProgress(j.Progress, "estimate", "samples", 0, len(e.Cuts)*samples)
	defer progress.Close()
	began := job.CPUTime()
	totalNodes := 0.0
	for i := range e.Cuts {
		cut := &e.Cuts[i]
		meanSquare := 0.0
		for range samples {
			b, weight := sampleDefence(top, random)
			for range cut.Moves/2 - 1 {
				next, branches := sampleDefence(b.Play(guide.BestMove(b)), random)
				b = next
				weight *= branches
			}
			task := solver.Task{Board: b, ProverToMove: true, Selective: true}
			won, nodes := solver.NewProver(board.Full, min(j.MemoryMB, 64), nil).Prove(ctx, task)
			if ctx.Err() != nil {
				return e, ctx.Err()
			}
			if !won {
				cut.Unproved++
			}

			weighted := weight * float64(nodes)
			cut.Nodes += weighted / float64(samples)
			meanSquare += weighted * weighted / float64(samples)
			totalNodes += float64(nodes)
			progress.Add(1, "")
		}
		cut.Error = math.Sqrt(max(meanSquare-cut.Nodes*cut.Nodes, 0) / float64(samples-1))
	}

	// Extrapolate the saving from transpositions to the first move.
	e.Nodes = e.Cuts[1].Nodes
	saving := max(e.Cuts[0].Nodes/e.Nodes-1, 0)
	for defences := 4.0; defences > 1; defences-- {
		e.Nodes /= 1 + saving*(defences-1)/4
	}
	e.Seconds = e.Nodes * (job.CPUTime() - began).Seconds() / totalNodes
	return e, nil
}

// sampleDefence draws one of the defender's moves in proportion to the estimated size of its proof, and
// returns the inverse of its probability.
func sampleDefence(b board.Board, random *rand.Rand) (after board.Board, weight float64) {
	var total, chosen float64
	for moves := board.Full.Distinct(b, board.Full.Empty(b)); moves != 0; moves &= moves - 1 {
		next := b.Play(moves.First())
		size := math.Exp(float64(eval.Default().Evaluate(next, board.Full.Settle(next)).WinCost))
		total += size
		if random.Float64()*total < size {
			after, chosen = next, size
		}
	}
	return after, total / chosen
}
