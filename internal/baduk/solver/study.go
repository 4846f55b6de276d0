package solver

import (
	"cmp"
	"context"
	"runtime"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/frame"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/proof"
)

// budget is what one call may spend, over all its searches.
type budget struct {
	ctx context.Context
	Options
	spent uint64
}

func newBudget(ctx context.Context, o Options) *budget {
	o.Nodes = cmp.Or(o.Nodes, unbounded)
	o.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	o.MemoryMB = cmp.Or(o.MemoryMB, DefaultMemoryMB)
	if o.Guide == nil {
		o.Guide = guide.Default()
	}
	return &budget{ctx: ctx, Options: o}
}

// study is the work on one interpretation of a problem.
type study struct {
	*budget
	frame.Frame
	provers [2]*proof.Prover // by Side, of its strict arena
	root    fight.Position
	known   gradeBounds
	// The side to move is proved to do as well by passing, or proved to do worse.
	settled, urgent bool
	// atRim says that grading stopped at a level that neither side wins in its strict arena.
	atRim  bool
	waits  bool   // as Solution.Waits
	effort uint64 // the nodes that grading the root took
}

func (b *budget) open(g frame.Frame, root fight.Position, memoryMB int) *study {
	s := &study{budget: b, Frame: g, root: root}
	config := proof.Config{Guide: b.Guide, Threads: b.Threads, Bytes: memoryMB << 20, Observe: b.observe}
	if g.Strict[0] == g.Strict[1] {
		prover := proof.New(g.Strict[0], config)
		s.provers = [2]*proof.Prover{prover, prover}
	} else {
		config.Bytes /= 2
		s.provers = [2]*proof.Prover{proof.New(g.Strict[0], config), proof.New(g.Strict[1], config)}
	}
	return s
}

// prove searches p in a side's strict arena, for at most so many nodes. Only a win
// for that side is to be believed.
func (s *study) prove(side fight.Side, p fight.Position, nodes uint64) proof.Answer {
	prover := s.provers[side]
	before := prover.Nodes()
	answer := prover.Prove(s.ctx, p, min(nodes, s.Nodes-min(s.spent, s.Nodes)))
	s.spent += prover.Nodes() - before
	return answer
}

// winsAsIs reports whether a side is proved to win p.
func (s *study) winsAsIs(side fight.Side, p fight.Position, nodes uint64) bool {
	answer := s.prove(side, p, nodes)
	return answer.Solved && answer.Wins == (side == p.Turn)
}

// wins reports whether a side is proved to win p at a level.
func (s *study) wins(side fight.Side, p fight.Position, level fight.Level, nodes uint64) bool {
	return s.winsAsIs(side, p.At(level), nodes)
}

// fails reports whether a side is proved to lose p in its strict arena.
func (s *study) fails(side fight.Side, p fight.Position, nodes uint64) bool {
	answer := s.prove(side, p, nodes)
	return answer.Solved && answer.Wins != (side == p.Turn)
}

// outcome is how a yes-or-no search ended.
type outcome int

const (
	unfinished outcome = iota
	proved
	atRim // each side wins if the rim is in its favour
)

// decide finds who wins p. It takes one search if that is the favourite, and else two.
func (s *study) decide(p fight.Position, favourite fight.Side, nodes uint64) (fight.Side, outcome) {
	for _, side := range []fight.Side{favourite, favourite.Other()} {
		answer := s.prove(side, p, nodes)
		if !answer.Solved {
			return side, unfinished
		}
		if answer.Wins == (side == p.Turn) {
			return side, proved
		}
	}
	return favourite, atRim
}

// choices returns the moves of p, the guide's favourite first.
func (s *study) choices(p fight.Position) []proof.Choice {
	choices, _ := s.provers[p.Turn].Choices(p)
	return choices
}
