// Package proof decides who wins a position of a fight, by depth-first proof-number
// search.
//
// Prover is the way in and runs the threads; search.go is the algorithm and table.go
// its transposition table. The search is Nagai's df-pn (2002) with the 1+ε thresholds of Pawlewicz
// and Lew (2006). A guide.Network gives each move its initial proof and disproof numbers
// (moves.go), and the relevance zones of package fight spare most moves of the losing side.
package proof

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
)

// Params holds the search's tuned numbers.
type Params struct {
	Epsilon float64 // the ε by which a move may fall behind the second best before it is left
	// Others is how much the moves beside the hardest add to the cost of refuting all.
	// Their proofs overlap, so it is less than 1.
	Others float64
	// Outside multiplies the cost of winning by a move outside the zone found so far,
	// and Busy, as a virtual loss, by a move that another thread is searching.
	Outside, Busy float64
	// The exponents by which the guide's opinions shape a move's initial numbers: see worker.estimate.
	WinPolicy, LossPolicy, Odds, Effort float32
}

// Tuned is the parameters in use.
var Tuned = Params{
	Epsilon:    1,
	Others:     0.6,
	Outside:    16,
	Busy:       2,
	WinPolicy:  2,
	LossPolicy: 0.3,
	Odds:       0.35,
	Effort:     0.5,
}

// Config is what a Prover works with.
type Config struct {
	Guide   *guide.Network
	Threads int
	Bytes   int // the most that the table may take
	// Observe, if set, is told of positions as they are solved. It needs one thread.
	Observe func(nodes uint64, sample func() guide.Sample)
}

// Prover searches the positions of one arena, one at a time.
type Prover struct {
	Config
	arena   *fight.Arena
	table   *table
	workers []*worker
	stop    atomic.Bool
	nodes   atomic.Uint64
	limit   uint64                // of nodes
	busy    [1 << 12]atomic.Int32 // by key, how many threads are in a position
}

// Answer is what is known of a position, for the side to move.
type Answer struct {
	Solved bool
	Wins   bool
	Move   fight.Cell // one that wins or, if nothing is solved, the most promising
	Nodes  uint64     // roughly what has been spent on it
}

// soloNodes is how long a search runs on one thread. Most end sooner.
const soloNodes = 4000

// New returns a prover for an arena.
func New(a *fight.Arena, c Config) *Prover {
	p := &Prover{Config: c, arena: a, table: newTable(c.Bytes)}
	p.workers = []*worker{newWorker(p)}
	return p
}

// Nodes returns how many positions all searches so far have visited.
func (p *Prover) Nodes() uint64 { return p.nodes.Load() }

// Prove searches a position until it is solved, ctx ends, or about that many nodes
// are spent. Asking again goes on from what the table holds.
func (p *Prover) Prove(ctx context.Context, position fight.Position, nodes uint64) Answer {
	for _, side := range []fight.Side{fight.Attacker, fight.Defender} {
		if _, over := p.arena.Won(&position, side); over {
			return Answer{Solved: true, Wins: side == position.Turn, Move: fight.Pass}
		}
	}
	v, found := p.table.load(position.Hash())
	if !found {
		v = value{proof: 1, disproof: 1, move: fight.Pass}
	}

	start := p.Nodes()
	for spent := uint64(0); !v.solved() && spent < nodes && ctx.Err() == nil; spent = p.Nodes() - start {
		if p.Nodes() >= p.table.room() {
			p.table.grow()
			continue
		}
		slice := min(nodes-spent, p.table.room()-p.Nodes())
		threads := max(p.Threads, 1)
		if threads > 1 && spent == 0 {
			slice = min(slice, soloNodes)
			threads = 1
		}
		v = p.run(ctx, position, slice, threads)
	}
	return Answer{Solved: v.solved() && v.repetition == 0, Wins: v.proof == 0, Move: v.move, Nodes: v.nodes}
}

func (p *Prover) run(ctx context.Context, position fight.Position, nodes uint64, threads int) value {
	for len(p.workers) < threads {
		p.workers = append(p.workers, newWorker(p))
	}
	p.stop.Store(false)
	p.limit = p.nodes.Load() + nodes
	values := make([]value, threads)
	var team sync.WaitGroup
	for i := 1; i < threads; i++ {
		team.Go(func() { values[i] = p.workers[i].run(ctx, position, true) })
	}
	values[0] = p.workers[0].run(ctx, position, threads > 1)
	team.Wait()
	for _, v := range values {
		if v.solved() {
			return v
		}
	}
	return values[0]
}

// Choice is a legal move with the guide's probability that it is the best.
type Choice struct {
	guide.Move
	Prior float64
}

// Choices returns the moves of a position, the guide's favourite first, and the
// guide's log odds that the side to move wins.
func (p *Prover) Choices(position fight.Position) ([]Choice, float64) {
	return p.workers[0].choices(&position)
}
