// Package mate solves tsume problems: it finds the shortest mate in which every attacking
// move is a check.
//
// Start at [Solver.Solve]. Depth-first proof-number search (df-pn, in dfpn.go) decides
// whether there is a mate of any length. If it finds none, escape.go makes sure that
// the answer does not rest on a repetition that the attacker could have avoided: the graph
// history interaction problem. If it finds one, iterative deepening of the same search finds
// the shortest, and pv.go plays it out. The transposition table is in table.go, and probe.go is the
// first step alone, for a small budget.
//
// The search uses weak proof numbers and the 1+ε trick. Every interposition
// counts, even one that a composer would call futile.
package mate

import (
	"cmp"
	"context"
	"math"

	"github.com/kishi/kishi/minishogi"
)

// Result says whether there is a mate.
type Result string

// The results.
const (
	Mate    Result = "mate"    // and none is shorter
	None    Result = "none"    // of any length
	Unknown Result = "unknown" // the budget ran out
)

// Solution is what a search has proved.
type Solution struct {
	Result Result
	// Line is the shortest mate against the longest defence. If the result is Unknown
	// it is a mate not proved to be the shortest, or empty. If the result is None
	// and the defender is to move, it is the move that escapes.
	Line []minishogi.Move
	// AtLeast and AtMost bound the plies of the shortest mate. AtMost is 0 if no mate is known.
	AtLeast, AtMost int
	Nodes           uint64
}

// DefaultMemoryMB is the most that a solver takes, unless it is told otherwise.
const DefaultMemoryMB = 256

// Solver keeps what it has proved from one call to the next. It is not safe for concurrent use.
type Solver struct {
	bytes int // the most that it may take
	table table
	// attacker and barred are what the table's entries hold for. A barred position
	// has stood three times in the game, which would end there without a mate.
	attacker minishogi.Color
	barred   map[uint64]bool
	round    uint16 // see [Solver.scope]

	ctx                     context.Context
	nodes, nextPoll, budget uint64
	stopped                 bool

	path     [maxDepth + 1]minishogi.Position
	onPath   [1024]uint16 // how many of the path's keys fall in each bucket
	children []child      // of every node on the path
	moves    [minishogi.MaxMoves]minishogi.Move
	replies  [minishogi.MaxMoves]minishogi.Move
}

// New returns a solver that takes memory as it needs it, up to a limit or, for 0, the default.
func New(megabytes int) *Solver {
	bytes := cmp.Or(megabytes, DefaultMemoryMB) << 20
	// The table takes a third more while it grows, and escape.go has the rest.
	return &Solver{bytes: bytes, table: newTable(bytes / 3 * 2)}
}

// Solve finds the shortest mate by the side to move, until ctx ends or it has searched so
// many nodes. Zero nodes is no limit.
func (s *Solver) Solve(ctx context.Context, g *minishogi.Game, nodes uint64) Solution {
	return s.solve(ctx, g, nodes, g.Position().ToMove())
}

// Defend is Solve after the attacker has moved, so a line begins with the defence.
// It is empty if that move mated. A move that gave no check leads to no mate.
func (s *Solver) Defend(ctx context.Context, g *minishogi.Game, nodes uint64) Solution {
	return s.solve(ctx, g, nodes, g.Position().ToMove().Other())
}

func (s *Solver) solve(
	ctx context.Context, g *minishogi.Game, nodes uint64, attacker minishogi.Color,
) (found Solution) {
	root := *g.Position()
	count, _, _ := g.Occurrences()
	checkMissed := root.ToMove() != attacker && !root.InCheck()
	if count >= minishogi.RepetitionLimit || checkMissed {
		return Solution{Result: None}
	}
	s.reset(ctx, g, nodes, attacker)
	defer func() { found.Nodes = s.nodes }()

	// Step 1. Look for a short mate, which among many checks the next step could be slow to find.
	v := s.deepen(root, s.lookUp(&root, unlimited), shortPlies)

	// Step 2. Is there a mate at all?
	if v.maxPlies == noMate {
		decided, escape := s.solveUnlimited(root)
		v.minPlies = max(v.minPlies, decided.minPlies)
		v.maxPlies = decided.maxPlies
		switch {
		case v.maxPlies != noMate:
			// There is.
		case s.stopped:
			return Solution{Result: Unknown, AtLeast: int(min(v.minPlies, maxDepth))}
		case escape != minishogi.NoMove:
			return Solution{Result: None, Line: []minishogi.Move{escape}}
		default:
			return Solution{Result: None}
		}
	}

	// Step 3. Find the shortest. The known mate is kept first, in case the budget ends.
	found = Solution{Result: Unknown, Line: s.principalVariation(root, v.maxPlies, false)}
	v = s.deepen(root, v, maxDepth)
	found.AtLeast, found.AtMost = int(v.minPlies), int(v.maxPlies)
	if v.minPlies == v.maxPlies {
		if line := s.principalVariation(root, v.maxPlies, true); !s.stopped {
			found.Result, found.Line = Mate, line
		}
	}
	return found
}

// shortPlies is as long a mate as is cheap to rule out in any position.
const shortPlies = 7

// deepen is iterative deepening: it rules out one length after another, up to a limit, until one has a mate.
func (s *Solver) deepen(root minishogi.Position, v value, limit uint16) value {
	for v.minPlies < v.maxPlies && v.minPlies <= limit && !s.stopped {
		next := s.solveNode(root, v.minPlies)
		v.minPlies = max(v.minPlies, next.minPlies)
		v.maxPlies = min(v.maxPlies, next.maxPlies)
	}
	return v
}

// FirstMoves returns every check that mates within so many plies, and whether the
// budget allowed all to be tried.
func (s *Solver) FirstMoves(
	ctx context.Context, g *minishogi.Game, plies int, nodes uint64,
) (moves []minishogi.Move, complete bool) {
	root := *g.Position()
	s.reset(ctx, g, nodes, root.ToMove())
	for _, m := range root.Checks(nil) {
		if plies > 0 && s.matesWithin(after(root, m), uint16(min(plies, maxDepth)-1)) {
			moves = append(moves, m)
		}
	}
	return moves, !s.stopped
}

// reset readies a call. Only positions that have stood three times make history
// matter, since a shortest mate passes through no position twice. For that reason it
// does not come back to the current one either.
func (s *Solver) reset(ctx context.Context, g *minishogi.Game, nodes uint64, attacker minishogi.Color) {
	var barred map[uint64]bool
	for past, more := g.Clone(), true; more; more = past.Undo() {
		count, _, _ := past.Occurrences()
		key := past.Position().Key()
		if count == minishogi.RepetitionLimit-1 && key != g.Position().Key() {
			if barred == nil {
				barred = map[uint64]bool{}
			}
			barred[key] = true
		}
	}
	if attacker != s.attacker || barred != nil || s.barred != nil {
		s.table.clear()
	}

	s.ctx = ctx
	s.attacker = attacker
	s.barred = barred
	s.nodes = 0
	s.nextPoll = 0
	s.budget = cmp.Or(nodes, math.MaxUint64)
	s.stopped = false
}

func after(p minishogi.Position, m minishogi.Move) minishogi.Position {
	p.MakeLegal(m)
	return p
}
