package solver

import (
	"cmp"
	"context"
	"runtime"

	"github.com/kishi/kishi/internal/baduk/solver/dfpn"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
	"github.com/kishi/kishi/internal/baduk/solver/stakes"
)

// budget is what one call may spend, over all its searches.
type budget struct {
	ctx context.Context
	Options
	pool    *dfpn.Pool
	opinion *stakes.Opinion // the network's, if it has been asked
	spent   uint64
}

// newBudget returns one that must be closed.
func newBudget(ctx context.Context, o Options) *budget {
	o.Nodes = cmp.Or(o.Nodes, unbounded)
	o.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	o.MemoryMB = cmp.Or(o.MemoryMB, DefaultMemoryMB)
	if o.Guide == nil {
		o.Guide = guide.Default()
	}
	config := dfpn.Config{Guide: o.Guide, Threads: o.Threads, Bytes: o.MemoryMB << 20, Observe: o.observe}
	return &budget{ctx: ctx, Options: o, pool: dfpn.NewPool(config)}
}

func (b *budget) close() { b.pool.Close() }

// regionSolver solves one interpretation of a problem in one region, by a series of df-pn searches.
type regionSolver struct {
	*budget
	region.Region
	provers [2]*dfpn.Prover // by Side, for its worst-case board
	root    localboard.Position
	known   statusBounds
	// The side to move is proved to do as well by passing, or proved to do worse.
	settled, urgent bool
	// boundaryDecides says that findStatus stopped at an objective that neither side wins on its worst-case board.
	boundaryDecides bool
	// wayOut is the zone of the last win of the defender's on the attacker's worst-case board.
	wayOut    localboard.Bitboard
	waits     bool   // as Solution.Waits
	rootNodes uint64 // the nodes that findStatus took
}

func (b *budget) newSolver(reg region.Region, root localboard.Position) *regionSolver {
	s := &regionSolver{budget: b, Region: reg, root: root}
	s.provers[0] = b.pool.Prover(reg.WorstCase[0])
	s.provers[1] = s.provers[0]
	if reg.WorstCase[1] != reg.WorstCase[0] {
		s.provers[1] = b.pool.Prover(reg.WorstCase[1])
	}
	if b.opinion != nil {
		s.advise()
	}
	return s
}

// prove searches p on a side's worst-case board, for at most so many nodes. Only a win
// for that side is to be believed.
func (s *regionSolver) prove(side localboard.Side, p localboard.Position, nodes uint64) dfpn.Answer {
	prover := s.provers[side]
	before := prover.Nodes()
	answer := prover.Prove(s.ctx, p, min(nodes, s.Nodes-min(s.spent, s.Nodes)))
	s.spent += prover.Nodes() - before
	return answer
}

// wins reports whether a side is proved to win p, at the objective that p has.
func (s *regionSolver) wins(side localboard.Side, p localboard.Position, nodes uint64) bool {
	answer := s.prove(side, p, nodes)
	return answer.Solved && answer.Wins == (side == p.Turn)
}

// achieves reports whether a side is proved to win p at an objective.
func (s *regionSolver) achieves(
	side localboard.Side, p localboard.Position, objective localboard.Objective, nodes uint64,
) bool {
	return s.wins(side, p.At(objective), nodes)
}

// loses reports whether a side is proved to lose p on its worst-case board.
func (s *regionSolver) loses(side localboard.Side, p localboard.Position, nodes uint64) bool {
	answer := s.prove(side, p, nodes)
	return answer.Solved && answer.Wins != (side == p.Turn)
}

// outcome is how a yes-or-no search ended.
type outcome int

const (
	unfinished outcome = iota
	proved
	boundaryDecides // each side wins if the boundary is in its favour
)

// choices returns the moves of p, the guide's favourite first.
func (s *regionSolver) choices(p localboard.Position) []dfpn.Choice {
	choices, _ := s.provers[p.Turn].Choices(p)
	return choices
}
