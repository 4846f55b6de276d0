// Package mate finds the shortest mate in which every attacking move is a check.
//
// Start at [Solver.Solve]. A depth-first proof-number search (search.go) decides
// whether there is a mate of any length. If it finds none, escape.go makes sure that
// the answer does not rest on a repetition that the attacker could have avoided. If it
// finds one, the same search is run under a rising limit on the length. The table is
// in table.go.
//
// The search is df-pn, with weak proof numbers and 1+ε thresholds. Every interposition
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

	path     [maxPly + 1]minishogi.Position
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

func (s *Solver) solve(ctx context.Context, g *minishogi.Game, nodes uint64, attacker minishogi.Color) (found Solution) {
	root := *g.Position()
	if count, _, _ := g.Occurrences(); count >= minishogi.RepetitionLimit || root.ToMove() != attacker && !root.InCheck() {
		return Solution{Result: None}
	}
	s.begin(ctx, g, nodes, attacker)
	defer func() { found.Nodes = s.nodes }()

	// Step 1. Look for a short mate, which among many checks the next step could be slow to find.
	v := s.shorten(root, s.estimate(&root, unlimited), shortPlies)

	// Step 2. Is there a mate at all?
	if v.most == never {
		decided, escape := s.decide(root)
		v.least, v.most = max(v.least, decided.least), decided.most
		switch {
		case v.most != never:
		case s.stopped:
			return Solution{Result: Unknown, AtLeast: int(min(v.least, maxPly))}
		case escape != minishogi.NoMove:
			return Solution{Result: None, Line: []minishogi.Move{escape}}
		default:
			return Solution{Result: None}
		}
	}

	// Step 3. Find the shortest. The known mate is kept first, in case the budget ends.
	found = Solution{Result: Unknown, Line: s.line(root, v.most, false)}
	v = s.shorten(root, v, maxPly)
	found.AtLeast, found.AtMost = int(v.least), int(v.most)
	if v.least == v.most {
		if line := s.line(root, v.most, true); !s.stopped {
			found.Result, found.Line = Mate, line
		}
	}
	return found
}

// shortPlies is as long a mate as is cheap to rule out in any position.
const shortPlies = 7

// shorten rules out one length after another, up to a limit, until one has a mate.
func (s *Solver) shorten(root minishogi.Position, v value, limit uint16) value {
	for v.least < v.most && v.least <= limit && !s.stopped {
		next := s.settle(root, v.least)
		v.least, v.most = max(v.least, next.least), min(v.most, next.most)
	}
	return v
}

// FirstMoves returns every check that mates within so many plies, and whether the
// budget allowed all to be tried.
func (s *Solver) FirstMoves(ctx context.Context, g *minishogi.Game, plies int, nodes uint64) (moves []minishogi.Move, complete bool) {
	root := *g.Position()
	s.begin(ctx, g, nodes, root.ToMove())
	for _, m := range root.Checks(nil) {
		if plies > 0 && s.within(after(root, m), uint16(min(plies, maxPly)-1)) {
			moves = append(moves, m)
		}
	}
	return moves, !s.stopped
}

// begin readies a call. Only positions that have stood three times make history
// matter, since a shortest mate passes through no position twice. For that reason it
// does not come back to the current one either.
func (s *Solver) begin(ctx context.Context, g *minishogi.Game, nodes uint64, attacker minishogi.Color) {
	var barred map[uint64]bool
	for past, more := g.Clone(), true; more; more = past.Undo() {
		if count, _, _ := past.Occurrences(); count == minishogi.RepetitionLimit-1 && past.Position().Key() != g.Position().Key() {
			if barred == nil {
				barred = map[uint64]bool{}
			}
			barred[past.Position().Key()] = true
		}
	}
	if attacker != s.attacker || barred != nil || s.barred != nil {
		s.table.clear()
	}
	s.ctx, s.attacker, s.barred = ctx, attacker, barred
	s.nodes, s.nextPoll, s.budget, s.stopped = 0, 0, cmp.Or(nodes, math.MaxUint64), false
}

// line plays out a mate that is known to take at most so many plies, or returns nil if
// the budget ends. If it takes exactly that many, the defence can be the longest.
func (s *Solver) line(p minishogi.Position, plies uint16, exact bool) []minishogi.Move {
	line := []minishogi.Move{}
	for ; plies > 0; plies-- {
		m := minishogi.NoMove
		if p.ToMove() == s.attacker {
			m = s.attack(p, plies)
		} else if m = s.resist(p, plies, exact); m == minishogi.NoMove && !s.stopped {
			break
		}
		if m == minishogi.NoMove {
			return nil
		}
		line = append(line, m)
		p.MakeLegal(m)
	}
	return line
}

// attack returns a check that mates within so many plies.
func (s *Solver) attack(p minishogi.Position, plies uint16) minishogi.Move {
	checks := p.Checks(nil)
	best, shortest := minishogi.NoMove, plies
	for _, m := range checks {
		next := after(p, m)
		if most := s.estimate(&next, unlimited).most; most < shortest {
			best, shortest = m, most
		}
	}
	// The table may have lost the proof.
	for i := 0; best == minishogi.NoMove && i < len(checks); i++ {
		if s.within(after(p, checks[i]), plies-1) {
			best = checks[i]
		}
	}
	return best
}

// resist returns the defence that lasts longest, as far as is known unless it must be exact.
func (s *Solver) resist(p minishogi.Position, plies uint16, exact bool) minishogi.Move {
	best, longest := minishogi.NoMove, uint16(0)
	for _, m := range p.LegalMoves(nil) {
		next := after(p, m)
		if exact && (plies == 2 || !s.within(next, plies-3)) {
			return m
		}
		if most := s.estimate(&next, unlimited).most; most > longest {
			best, longest = m, most
		}
	}
	return best
}

func after(p minishogi.Position, m minishogi.Move) minishogi.Position {
	p.MakeLegal(m)
	return p
}
