// Package solver finds the exact result of a Wudao position, and of each move in it.
//
// Start at [Solver.Begin], then read search.go: a depth-first search in which one
// side, the prover, must answer every move of the other. Lines end once the settled
// stones decide the game (package board), the evaluation chooses the moves whose proofs
// are smallest (order.go), and a table that keeps whole boards joins transpositions and
// symmetries (table.go). lemma.go writes such proofs out for package checker.
//
// Exchanges could go on for ever, so the prover may lose only so many stones along a
// line, an allowance that is raised step by step. A proof is then a finite tree, and by
// always taking the shortest way through it the prover never meets a position twice: the
// cycle rule cannot touch it, and it holds in any game. What the rule does touch is kept
// apart (worker.go). While a position of the game's own past could come back, the search
// obeys the moves barred there and uses a table of its own. If neither side can force
// the end, the search is repeated with the rule applied along its path, and a win that
// needed that is kept only from a move that can never be undone.
package solver

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/wudao"
)

// DefaultMemoryMB is the size of the tables unless one is asked for.
const DefaultMemoryMB = 256

// Solver solves one position at a time, and keeps what it has proved for the next.
type Solver struct {
	options        game.EngineOptions
	table, scratch *table
	soiled         bool // the scratch table is not empty
	workers        []*worker
}

// New returns a solver, which reserves no memory until it searches.
func New(options game.EngineOptions) *Solver {
	return &Solver{options: options.Filled(DefaultMemoryMB)}
}

// Forget empties the tables.
func (s *Solver) Forget() {
	if s.workers != nil {
		clear(s.table.words)
		s.workers = nil
	}
}

func (s *Solver) team() []*worker {
	if s.table == nil {
		part := s.options.MemoryMB / 8
		s.table, s.scratch = newTable(s.options.MemoryMB-part), newTable(part)
	}
	if s.workers == nil {
		var shared *busy
		if s.options.Threads > 1 {
			shared = new(busy)
		}
		for range s.options.Threads {
			s.workers = append(s.workers, &worker{network: eval.Default(), table: s.table, scratch: s.scratch, busy: shared})
		}
	}
	return s.workers
}

// Outcome is how a game ends for a side.
type Outcome int8

// The outcomes, in order.
const (
	Loss Outcome = iota - 1
	Draw
	Win
)

// Bounds is what is proved: best play gives at Least one outcome, and at Most another.
type Bounds struct{ Least, Most Outcome }

// Exact reports whether the outcome is known.
func (b Bounds) Exact() bool { return b.Least == b.Most }

// String returns [game.Win], [game.Loss], [game.Draw] or [game.Unproved].
func (b Bounds) String() string {
	if !b.Exact() {
		return game.Unproved
	}
	return [...]string{game.Loss, game.Draw, game.Win}[b.Least-Loss]
}

// Choice is a legal move, with what is proved of it for its maker.
type Choice struct {
	Move wudao.Move
	Bounds
	after    node
	attempts []attempt // that are still to be made
}

// Inquiry is the work on one position, which can be taken up again until the solver begins another.
type Inquiry struct {
	// Choices has the likeliest wins first. It is empty if the game is over.
	Choices []Choice
	Nodes   uint64

	solver *Solver
	shape  *board.Shape
	mover  wudao.Color
	root   node
	past   *past
	slice  uint64 // the nodes that a move gets before the others have their turn
}

// attempt is one search of a move.
type attempt struct {
	forMover, drawWillDo, cyclic bool
	allowance                    int
}

// plan lists the attempts, with the side that is likelier to win proving first.
func plan(moverFirst, even bool) (attempts []attempt) {
	for round, allowance := range []int{8, 10, 14, 20, 30, int(disproved) - 2} {
		cyclic := round >= 1
		for _, drawWillDo := range []bool{false, true} {
			// A board of an odd size is drawn only by passes, which come of the cycle rule.
			if !drawWillDo || even || round >= 2 {
				attempts = append(attempts,
					attempt{moverFirst, drawWillDo, cyclic, allowance}, attempt{!moverFirst, drawWillDo, cyclic, allowance})
			}
		}
	}
	return attempts
}

// The plans by whether the mover goes first, and by whether the size is even.
var plans = map[[2]bool][]attempt{
	{false, false}: plan(false, false), {false, true}: plan(false, true), {true, false}: plan(true, false), {true, true}: plan(true, true),
}

const firstSlice = 1 << 16

// Begin returns an inquiry that knows only what the opening book has proved.
func (s *Solver) Begin(g *wudao.Game) *Inquiry {
	p := g.Position()
	q := &Inquiry{solver: s, shape: board.Sized(p.Size()), mover: p.ToMove(), past: pastOf(g), slice: firstSlice}
	q.root = node{board: board.Of(p), settled: q.shape.Settle(board.Of(p))}
	if s.soiled {
		clear(s.scratch.words)
		s.soiled = false
	}
	judge := worker{question: question{shape: q.shape}, network: eval.Default()}
	wins, losses := opening.Default().Proved(g)
	g = g.Clone()
	for moves := g.LegalMoves(); moves != 0; moves &= moves - 1 {
		c := Choice{Move: moves.First(), Bounds: Bounds{Loss, Win}}
		g.MakeLegal(c.Move)
		c.after.board = board.Of(g.Position())
		c.after.settled = q.shape.Settle(c.after.board)
		switch {
		case g.Over():
			c.Least = Outcome(cmp.Compare(0, c.after.board.Lead()))
			c.Most = c.Least
		case wins.Has(c.Move):
			c.Least = Win
		case losses.Has(c.Move):
			c.Most = Loss
		}
		g.Undo()
		judge.judge(&c.after)
		c.attempts = plans[[2]bool{c.after.odds <= 0, p.Size()%2 == 0}]
		q.Choices = append(q.Choices, c)
	}
	slices.SortStableFunc(q.Choices, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(max(a.after.odds, -2), max(b.after.odds, -2)), cmp.Compare(a.after.effort, b.after.effort))
	})
	return q
}

// Result returns what is proved of the position, for the side to move.
func (q *Inquiry) Result() Bounds {
	if len(q.Choices) == 0 {
		ended := Outcome(cmp.Compare(q.root.board.Lead(), 0))
		return Bounds{ended, ended}
	}
	best := Bounds{Loss, Loss}
	for _, c := range q.Choices {
		best = Bounds{max(best.Least, c.Least), max(best.Most, c.Most)}
	}
	return best
}

// With returns the moves that are proved to have an outcome.
func (q *Inquiry) With(o Outcome) (moves wudao.Bitboard) {
	for _, c := range q.Choices {
		if c.Bounds == (Bounds{o, o}) {
			moves |= c.Move.Bit()
		}
	}
	return moves
}

// Cost guesses how many nodes the result would take.
func (q *Inquiry) Cost() float64 {
	if q.shape != board.Full {
		return math.Exp(0.9 * float64(q.shape.Empty(q.root.board).Count()))
	}
	v := eval.Default().Judge(q.root.board, q.root.settled)
	return math.Exp(float64(v.Chance()*v.WinCost + (1-v.Chance())*v.LossCost))
}

// Aim is how much an inquiry is to find out.
type Aim int

// The aims. Each includes those before it.
const (
	TheResult Aim = iota
	EveryWin
	EveryMove
)

// Open reports whether more must be known of a move, for an aim.
func (q *Inquiry) Open(c Choice, aim Aim) bool {
	return !c.Exact() && (aim == EveryMove || aim == EveryWin && c.Most == Win || c.Most > q.Result().Least)
}

// Pursue searches until the aim is met, ctx ends, about maxNodes are spent (unless that
// is 0) or nothing is left to try. It reports whether the aim was met.
func (q *Inquiry) Pursue(ctx context.Context, aim Aim, maxNodes uint64) bool {
	last := q.limit(maxNodes)
	for trying := true; trying; q.slice = min(4*q.slice, 1<<50) {
		trying = false
		for i := range q.Choices {
			c, end := &q.Choices[i], min(q.Nodes+q.slice, last)
			for q.Open(*c, aim) && len(c.attempts) > 0 && q.Nodes < end && ctx.Err() == nil {
				q.try(ctx, c, end-q.Nodes)
			}
			trying = trying || q.Open(*c, aim) && len(c.attempts) > 0
		}
		if !trying || q.Nodes >= last || ctx.Err() != nil {
			break
		}
	}
	return !slices.ContainsFunc(q.Choices, func(c Choice) bool { return q.Open(c, aim) })
}

// limit returns the count at which so many more nodes, or if that is 0 any number, are spent.
func (q *Inquiry) limit(maxNodes uint64) uint64 {
	if maxNodes == 0 || maxNodes > math.MaxUint64-q.Nodes {
		return math.MaxUint64
	}
	return q.Nodes + maxNodes
}

// try makes a move's next attempt, if that could tell anything new. One that is cut short stays next.
func (q *Inquiry) try(ctx context.Context, c *Choice, maxNodes uint64) {
	a, ours, goal := c.attempts[0], c.Bounds, Win
	if !a.forMover {
		ours = Bounds{-c.Most, -c.Least}
	}
	if a.drawWillDo {
		goal = Draw
	}
	if ours.Least < goal && ours.Most >= goal {
		r, finished := q.search(q.question(a), &control{ctx: ctx, maxNodes: maxNodes}, c.after.board, func(w *worker) result {
			after := c.after
			after.allowance = a.allowance
			w.push(&q.root, c.Move)
			return w.enter(&after, !a.forMover)
		})
		switch {
		case !finished:
			return
		case r&won != 0:
			ours.Least = goal
		case r == lost && q.shape.Size%2 == 0:
			ours.Most = goal - 1
		case r == lost:
			ours.Most = Loss
		}
	}
	c.Bounds, c.attempts = ours, c.attempts[1:]
	if !a.forMover {
		c.Bounds = Bounds{-ours.Most, -ours.Least}
	}
}

func (q *Inquiry) question(a attempt) question {
	ask := question{shape: q.shape, prover: q.mover, drawWillDo: a.drawWillDo, cyclic: a.cyclic, past: q.past}
	if !a.forMover {
		ask.prover = q.mover.Other()
	}
	return ask
}

// search has every thread search from a board, until the first of them has an answer.
func (q *Inquiry) search(ask question, ctl *control, from board.Board, begin func(*worker) result) (r result, finished bool) {
	q.solver.soiled = q.solver.soiled || q.past.settled == q.root.settled.Stones.Stones()
	work := func(w *worker) {
		w.ask(ask, ctl)
		found := begin(w)
		w.flush()
		if !w.stopped && ctl.answered.CompareAndSwap(false, true) {
			r, finished = found, true
		}
	}
	team := q.solver.team()
	var helpers sync.WaitGroup
	if q.shape.Empty(from).Count() >= sharedEmpty {
		for _, w := range team[1:] {
			helpers.Go(func() { work(w) })
		}
	}
	work(team[0])
	helpers.Wait()
	q.Nodes += ctl.nodes.Load()
	return r, finished
}
