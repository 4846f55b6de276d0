// Package dfpn decides who wins a position of a fight, by depth-first proof-number
// search.
//
// A [Pool] has the memory and the threads, and gives a [Prover] for each local board. search.go is
// the algorithm and table.go its transposition table. The search is Nagai's df-pn (2002) with the 1+ε
// thresholds of Pawlewicz and Lew (2006). A guide.Network gives each move its initial proof and disproof
// numbers (moves.go), and the relevance zones of package localboard spare most moves of the losing side.
// Package zones carries their results to other lines and other ko terms.
package dfpn

import (
	"context"
	"sync"

	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/zones"
)

// Params holds the search's tuned numbers.
type Params struct {
	Epsilon float64 // the ε by which a move may fall behind the second best before it is left
	// SiblingWeight is how much the moves beside the hardest add to the disproof number.
	// Their proofs overlap, so it is less than 1.
	SiblingWeight float64
	// OutsideZoneFactor multiplies the proof number of a move outside the zone found so far,
	// and VirtualLoss that of a move that another thread is searching.
	OutsideZoneFactor, VirtualLoss float64
	// The exponents by which the guide's opinions shape a move's initial numbers: see worker.estimate.
	WinPolicy, LossPolicy, Odds, Effort float32
	// AdviceWeight is the share of an [Advice] in a move's policy logit.
	AdviceWeight float32
	// DeepNodes is the work on a position after which the deep guide orders its moves.
	DeepNodes uint64
	// SplitOdds is the guide's log odds of a win below which a position's eye spaces are searched apart.
	SplitOdds float32
}

// Tuned is the parameters in use.
var Tuned = Params{
	Epsilon:           1,
	SiblingWeight:     0.6,
	OutsideZoneFactor: 16,
	VirtualLoss:       2,
	WinPolicy:         1.7,
	LossPolicy:        0.3,
	Odds:              0.5,
	Effort:            0.7,
	AdviceWeight:      0.5,
	DeepNodes:         100,
	SplitOdds:         -2,
}

// Prover searches the positions of one local board.
type Prover struct {
	*Pool
	local    *localboard.Board
	salt     uint64 // keeps its keys apart from those of the pool's other provers
	patterns *zones.Tree
	advice   *Advice
}

// Advice is a second opinion of the moves in one position, on any ko terms.
type Advice struct {
	Position localboard.Position
	Logits   [localboard.MaxMoves]float32 // by cell
}

// Advise has the prover order the moves of a position by some advice too. Call it before any search.
func (p *Prover) Advise(a *Advice) { p.advice = a }

// Answer is what is known of a position, for the side to move.
type Answer struct {
	Solved bool
	Wins   bool
	Move   localboard.Cell     // one that wins or, if nothing is solved, the most promising
	Zone   localboard.Bitboard // the relevance zone, once it is solved
	Nodes  uint64              // roughly what has been spent on it
}

// soloNodes is how long a search runs on one thread. Most end sooner.
const soloNodes = 4000

func (p *Prover) key(position *localboard.Position) uint64 { return position.Hash() ^ p.salt }

// worker returns one of the pool's workers, set to this prover's board.
func (p *Prover) worker(i int) *worker {
	for len(p.workers) <= i {
		p.workers = append(p.workers, new(worker))
	}
	w := p.workers[i]
	if w.Prover != p {
		w.Prover = p
		w.extractor = guide.NewExtractor(p.local)
		w.splitter.Use(p.local, p.salt)
	}
	return w
}

// Prove searches a position until it is solved, ctx ends, or about that many nodes
// are spent. Asking again goes on from what the table holds.
func (p *Prover) Prove(ctx context.Context, position localboard.Position, nodes uint64) Answer {
	for _, side := range []localboard.Side{localboard.Attacker, localboard.Defender} {
		if zone, over := p.local.Won(&position, side); over {
			return Answer{Solved: true, Wins: side == position.Turn, Move: localboard.Pass, Zone: zone}
		}
	}
	v, found := p.table.load(p.key(&position))
	if !found {
		v = entry{proof: 1, disproof: 1, move: localboard.Pass}
	}

	start := p.Nodes()
	for spent := uint64(0); !v.solved() && spent < nodes && ctx.Err() == nil; spent = p.Nodes() - start {
		if p.Nodes() >= p.table.room() {
			p.table.grow()
			continue
		}
		if p.zones.Full() {
			p.zones.Clear()
		}
		slice := min(nodes-spent, p.table.room()-p.Nodes())
		threads := p.Threads
		if threads > 1 && spent == 0 {
			slice = min(slice, soloNodes)
			threads = 1
		}
		v = p.run(ctx, position, slice, threads)
	}
	solved := v.solved() && v.repetition == 0
	return Answer{Solved: solved, Wins: v.proof == 0, Move: v.move, Zone: v.zone, Nodes: v.nodes}
}

func (p *Prover) run(ctx context.Context, position localboard.Position, nodes uint64, threads int) entry {
	p.stop.Store(false)
	p.limit = p.nodes.Load() + nodes
	entries := make([]entry, threads)
	var helpers sync.WaitGroup
	for i := 1; i < threads; i++ {
		helper := p.worker(i)
		helpers.Go(func() { entries[i] = helper.run(ctx, position, true) })
	}
	entries[0] = p.worker(0).run(ctx, position, threads > 1)
	helpers.Wait()
	for _, v := range entries {
		if v.solved() {
			return v
		}
	}
	return entries[0]
}

// Choice is a legal move with the guide's probability that it is the best.
type Choice struct {
	localboard.Move
	Prior float64
}

// Choices returns the moves of a position, the guide's favourite first, and the
// guide's log odds that the side to move wins.
func (p *Prover) Choices(position localboard.Position) ([]Choice, float64) {
	return p.worker(0).choices(&position)
}
