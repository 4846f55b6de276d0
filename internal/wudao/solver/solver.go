// Package solver finds the exact result of a Wudao position, and of each move in it.
//
// Start at [Solver.NewQuery] in query.go, then read search.go: a depth-first AND/OR search. At an
// OR node one side, the prover, needs one move that wins; at an AND node it must answer every
// move of the defender. A line ends once the settled stones decide the game (package board).
//
//	query.go       the root: which searches to run for each move, and for how long
//	findwin.go     the quick way to keep a win that is known
//	search.go      the AND/OR search
//	order.go       move ordering, by the network's estimate of each proof's size
//	popularity.go  the history heuristic that makes a proof transpose into itself
//	forecast.go    a trial proof on the network's word, which spares most disproofs
//	table.go       the transposition table, which keeps whole boards and joins symmetries
//	history.go     the cycle rule, and with it the graph history interaction problem
//	worker.go      a thread's state, and ABDADA for parallel search
//	margin.go      the winner's margin in stones
//	prover.go      proofs written out for package checker
//	report.go      the answer as `kishi wudao solve` gives it
//
// Exchanges could go on for ever, so the prover may lose only so many stones along a line, a
// capture budget that is deepened iteratively. A proof is then a finite tree, and by
// always taking the shortest way through it the prover never meets a position twice: the
// cycle rule cannot touch it, and it holds in any game. What the rule does touch is kept
// apart. While a position of the game's own history could come back, the search
// obeys the moves barred there and uses a table of its own. If neither side can force
// the end, the search is repeated with the rule applied along its path, and a win that
// needed that is stored only after an irreversible move.
package solver

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/eval"
)

// DefaultMemoryMB is the size of the tables unless one is asked for.
const DefaultMemoryMB = 256

// Solver solves one position at a time, and keeps what it has proved for the next.
type Solver struct {
	options game.EngineOptions
	// table has what holds in any game, and historyTable what holds in the current one alone.
	table, historyTable *table
	historyTableUsed    bool
	workers             []*worker
}

// New returns a solver, which reserves no memory until it searches.
func New(options game.EngineOptions) *Solver {
	return &Solver{options: options.WithDefaults(DefaultMemoryMB)}
}

// Clear empties the tables.
func (s *Solver) Clear() {
	if s.workers != nil {
		clear(s.table.buckets)
		s.table.popularity = popularity{}
		s.workers = nil
	}
}

// allocate makes the tables and the workers, unless they exist.
func (s *Solver) allocate() {
	if s.table == nil {
		historyMB := s.options.MemoryMB / 8
		s.table = newTable(s.options.MemoryMB - historyMB)
		s.historyTable = newTable(historyMB)
	}
	if s.workers != nil {
		return
	}

	var busy *busyTable
	if s.options.Threads > 1 {
		busy = new(busyTable)
	}
	for range s.options.Threads {
		s.workers = append(s.workers, &worker{
			network:      eval.Default(),
			table:        s.table,
			historyTable: s.historyTable,
			busy:         busy,
		})
	}
}

// Outcome is how a game ends for a side.
type Outcome int8

// The outcomes, in order.
const (
	Loss Outcome = iota - 1
	Draw
	Win
)

// Bounds is what is proved: a lower and an upper bound on the outcome of best play.
type Bounds struct{ Lower, Upper Outcome }

// Exact reports whether the outcome is known.
func (b Bounds) Exact() bool { return b.Lower == b.Upper }

// negated returns the bounds for the other side.
func (b Bounds) negated() Bounds { return Bounds{-b.Upper, -b.Lower} }

// String returns [game.Win], [game.Loss], [game.Draw] or [game.Unproved].
func (b Bounds) String() string {
	if !b.Exact() {
		return game.Unproved
	}
	return [...]string{game.Loss, game.Draw, game.Win}[b.Lower-Loss]
}
