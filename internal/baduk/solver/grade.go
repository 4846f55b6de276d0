package solver

import (
	"cmp"
	"context"
	"math"
	"runtime"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/proof"
)

// grade is how many levels the defender wins.
type grade int

const (
	dead     grade = iota
	koToFind       // the attacker takes the ko first
	koInHand       // the defender does
	seki
	twoEyes
	unbounded = math.MaxUint64
)

// span is what is proved of a grade.
type span struct{ low, high grade }

func (s span) exact() bool { return s.low == s.high }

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

// study is the work on one reading of a problem.
type study struct {
	*budget
	arena  *fight.Arena
	prover *proof.Prover
	root   fight.Position
	known  span
	// The side to move is proved to do as well by passing, or proved to do worse.
	settled, urgent bool
	doubted         *study // of a narrower region, whose answer is the best guess
	partial         bool   // as frame.Reading.Partial
	waits           bool   // as Solution.Waits
	effort          uint64 // the nodes that grading the root took
}

func (b *budget) open(a *fight.Arena, root fight.Position, memoryMB int) *study {
	config := proof.Config{Guide: b.Guide, Threads: b.Threads, Bytes: memoryMB << 20, Observe: b.observe}
	return &study{budget: b, arena: a, root: root, prover: proof.New(a, config)}
}

// prove searches p at a level, for at most so many nodes.
func (s *study) prove(p fight.Position, level fight.Level, nodes uint64) proof.Answer {
	return s.proveAsIs(p.At(level), nodes)
}

func (s *study) proveAsIs(p fight.Position, nodes uint64) proof.Answer {
	before := s.prover.Nodes()
	answer := s.prover.Prove(s.ctx, p, min(nodes, s.Nodes-min(s.spent, s.Nodes)))
	s.spent += s.prover.Nodes() - before
	return answer
}

// wins reports whether a side is proved to win p at a level.
func (s *study) wins(side fight.Side, p fight.Position, level fight.Level, nodes uint64) bool {
	answer := s.prove(p, level, nodes)
	return answer.Settled && answer.Wins == (side == p.Turn)
}

// grade narrows down the grade of p, with at most so many nodes for each level.
func (s *study) grade(p fight.Position, nodes uint64) span {
	return s.narrow(p, span{dead, twoEyes}, p.Turn, nodes)
}

// narrow starts with the levels that show a clean win for the favourite.
func (s *study) narrow(p fight.Position, known span, favourite fight.Side, nodes uint64) span {
	order := []fight.Level{fight.Survive, fight.TwoEyes, fight.WithThreats, fight.NoThreats}
	if favourite == fight.Attacker {
		order = []fight.Level{fight.WithThreats, fight.Survive, fight.TwoEyes, fight.NoThreats}
	}
	for _, level := range order {
		if grade(level) < known.low || grade(level) >= known.high {
			continue
		}
		switch answer := s.prove(p, level, nodes); {
		case !answer.Settled:
			return known
		case answer.Wins == (p.Turn == fight.Defender):
			known.low = grade(level) + 1
		default:
			known.high = grade(level)
		}
	}
	return known
}

// stake returns the level that a side must win to get a grade. There is none for its worst.
func stake(side fight.Side, g grade) (level fight.Level, exists bool) {
	if side == fight.Defender {
		return fight.Level(g - 1), g > dead
	}
	return fight.Level(g), g < twoEyes
}

// secures reports whether a side is proved to get a grade in p, or better.
func (s *study) secures(side fight.Side, p fight.Position, g grade, nodes uint64) bool {
	level, exists := stake(side, g)
	return !exists || s.wins(side, p, level, nodes)
}

// cannotBeat reports whether the side to move is proved to get no better than a grade.
func (s *study) cannotBeat(p fight.Position, g grade, nodes uint64) bool {
	return s.secures(p.Turn.Other(), p, g, nodes)
}

// mustWait reports whether the attacker is to move and kills only by passing.
func (s *study) mustWait(p fight.Position) bool {
	if p.Turn != fight.Attacker {
		return false
	}
	choices, _ := s.prover.Choices(p.At(fight.WithThreats))
	for _, c := range choices {
		if answer := s.proveAsIs(c.Next, s.side()); !answer.Settled || answer.Wins == (c.Cell == fight.Pass) {
			return false
		}
	}
	return true
}

// passed returns p with the other side to move.
func passed(p fight.Position) fight.Position {
	p.Turn, p.Ko = p.Turn.Other(), fight.Pass
	return p
}

func (s *study) verdict(known span) Verdict {
	switch {
	case known.low == seki && known.high == twoEyes:
		return Verdict{Result: Alive, MaybeSeki: true}
	case known.low == koToFind && known.high == koInHand:
		return Verdict{Result: Ko}
	case !known.exact():
		return Verdict{Result: Unknown}
	}
	return [...]Verdict{
		dead:     {Result: Dead},
		koToFind: {Result: Ko, KoFirst: s.arena.Colors[fight.Attacker]},
		koInHand: {Result: Ko, KoFirst: s.arena.Colors[fight.Defender]},
		seki:     {Result: Seki},
		twoEyes:  {Result: Alive},
	}[known.low]
}

// assured returns the grade that the side to move at the root is sure of.
func (s *study) assured() grade {
	if s.root.Turn == fight.Defender {
		return s.known.low
	}
	return s.known.high
}

// side returns the nodes worth spending on a side question.
func (s *study) side() uint64 { return max(minSideNodes, 2*s.effort) }

const minSideNodes = 20_000
