package solver

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/wudao"
)

// RootMove is a legal move, with what is proved of it for its maker.
type RootMove struct {
	Move wudao.Move
	Bounds
	after    node
	attempts []attempt // that are still to be made
}

// Query is the work on one position, which can be resumed until the solver begins another.
type Query struct {
	// Moves has the likeliest wins first. It is empty if the game is over.
	Moves []RootMove
	Nodes uint64
	Book  opening.Proof

	solver  *Solver
	shape   *board.Shape
	mover   wudao.Color
	root    node
	history *history
	quantum uint64 // the nodes that a move gets before the others have their turn
}

const (
	firstQuantum  = 1 << 16
	maxQuantum    = 1 << 50
	quantumGrowth = 4
)

// attempt is one search of a move.
type attempt struct {
	forMover       bool // the prover is the side to move at the root
	drawSuffices   bool
	applyCycleRule bool
	captureBudget  int
}

// captureBudgets are the iterations of the deepening. The last is the most that the table can record.
var captureBudgets = []int{8, 10, 14, 20, 30, int(disproved) - 2}

// schedule lists the attempts in order. In each pair the side that is likelier to win proves first.
func schedule(moverFirst, evenSize bool) (attempts []attempt) {
	for iteration, budget := range captureBudgets {
		for _, drawSuffices := range []bool{false, true} {
			// A board of an odd size is drawn only by passes, which come of the cycle rule.
			if drawSuffices && !evenSize && iteration < 2 {
				continue
			}
			for _, forMover := range []bool{moverFirst, !moverFirst} {
				attempts = append(attempts, attempt{
					forMover:       forMover,
					drawSuffices:   drawSuffices,
					applyCycleRule: iteration >= 1,
					captureBudget:  budget,
				})
			}
		}
	}
	return attempts
}

// schedules caches [schedule], by its arguments.
var schedules = map[[2]bool][]attempt{
	{false, false}: schedule(false, false),
	{false, true}:  schedule(false, true),
	{true, false}:  schedule(true, false),
	{true, true}:   schedule(true, true),
}

// NewQuery starts on a position. It knows only what the opening book has proved.
func (s *Solver) NewQuery(g *wudao.Game) *Query {
	p := g.Position()
	shape := board.Sized(p.Size())
	q := &Query{
		solver:  s,
		shape:   shape,
		mover:   p.ToMove(),
		root:    node{board: board.Of(p), settled: shape.Settle(board.Of(p))},
		history: historyOf(g),
		quantum: firstQuantum,
	}
	if s.historyTableUsed {
		clear(s.historyTable.buckets)
		s.historyTableUsed = false
	}

	evaluator := worker{goal: goal{shape: shape}, network: eval.Default()}
	q.Book = opening.Default().Proved(g)
	g = g.Clone()
	for moves := g.LegalMoves(); moves != 0; moves &= moves - 1 {
		c := RootMove{Move: moves.First(), Bounds: Bounds{Loss, Win}}
		g.MakeLegal(c.Move)
		c.after.board = board.Of(g.Position())
		c.after.settled = shape.Settle(c.after.board)
		switch {
		case g.Over():
			c.Lower = Outcome(cmp.Compare(0, c.after.board.Lead()))
			c.Upper = c.Lower
		case q.Book.Wins.Has(c.Move):
			c.Lower = Win
		case q.Book.Losses.Has(c.Move):
			c.Upper = Loss
		}
		g.Undo()

		evaluator.evaluate(&c.after)
		moverFavoured := c.after.logit <= 0
		c.attempts = schedules[[2]bool{moverFavoured, p.Size()%2 == 0}]
		q.Moves = append(q.Moves, c)
	}

	// Moves that leave the opponent log-odds below this all count as wins, and go by cost.
	const likelyLoss = -2
	slices.SortStableFunc(q.Moves, func(a, b RootMove) int {
		return cmp.Or(
			cmp.Compare(max(a.after.logit, likelyLoss), max(b.after.logit, likelyLoss)),
			cmp.Compare(a.after.cost, b.after.cost),
		)
	})
	return q
}

// Result returns what is proved of the position, for the side to move.
func (q *Query) Result() Bounds {
	if len(q.Moves) == 0 {
		ended := Outcome(cmp.Compare(q.root.board.Lead(), 0))
		return Bounds{ended, ended}
	}
	best := Bounds{Loss, Loss}
	for _, c := range q.Moves {
		best = Bounds{max(best.Lower, c.Lower), max(best.Upper, c.Upper)}
	}
	return best
}

// With returns the moves that are proved to have an outcome.
func (q *Query) With(o Outcome) (moves wudao.Bitboard) {
	for _, c := range q.Moves {
		if c.Bounds == (Bounds{o, o}) {
			moves |= c.Move.Bit()
		}
	}
	return moves
}

// Cost estimates how many nodes the result would take.
func (q *Query) Cost() float64 {
	if q.shape != board.Full {
		return math.Exp(0.9 * float64(q.shape.Empty(q.root.board).Count()))
	}
	v := eval.Default().Evaluate(q.root.board, q.root.settled)
	return math.Exp(float64(v.WinProbability()*v.WinCost + (1-v.WinProbability())*v.LossCost))
}

// Aim is how much is to be found out.
type Aim int

// The aims. Each includes those before it.
const (
	TheResult Aim = iota
	EveryWin
	EveryMove
)

// Open reports whether more must be known of a move, for an aim.
func (q *Query) Open(c RootMove, aim Aim) bool {
	switch {
	case c.Exact():
		return false
	case aim == EveryMove, aim == EveryWin && c.Upper == Win:
		return true
	}
	return c.Upper > q.Result().Lower
}

// Solve searches until the aim is met, ctx ends, about maxNodes are spent (unless that
// is 0) or nothing is left to try. It reports whether the aim was met.
//
// The moves are searched round robin, with a quantum of nodes that grows each round.
func (q *Query) Solve(ctx context.Context, aim Aim, maxNodes uint64) bool {
	nodeLimit := q.nodeLimit(maxNodes)
	hasWork := func(c *RootMove) bool { return q.Open(*c, aim) && len(c.attempts) > 0 }
	for {
		unfinished := false
		for i := range q.Moves {
			c := &q.Moves[i]
			end := min(q.Nodes+q.quantum, nodeLimit)
			for hasWork(c) && q.Nodes < end && ctx.Err() == nil {
				q.runAttempt(ctx, c, end-q.Nodes)
			}
			unfinished = unfinished || hasWork(c)
		}
		if !unfinished || q.Nodes >= nodeLimit || ctx.Err() != nil {
			break
		}
		q.quantum = min(quantumGrowth*q.quantum, maxQuantum)
	}
	return !slices.ContainsFunc(q.Moves, func(c RootMove) bool { return q.Open(c, aim) })
}

// nodeLimit returns the count at which so many more nodes, or if that is 0 any number, are spent.
func (q *Query) nodeLimit(maxNodes uint64) uint64 {
	if maxNodes == 0 || maxNodes > math.MaxUint64-q.Nodes {
		return math.MaxUint64
	}
	return q.Nodes + maxNodes
}

// runAttempt makes a move's next attempt, if that could tell anything new. One that is cut short stays next.
func (q *Query) runAttempt(ctx context.Context, c *RootMove, maxNodes uint64) {
	a := c.attempts[0]
	bounds := c.Bounds // for the prover
	if !a.forMover {
		bounds = bounds.negated()
	}
	target := Win
	if a.drawSuffices {
		target = Draw
	}

	if bounds.Lower < target && bounds.Upper >= target {
		searchMove := func(w *worker) result {
			after := c.after
			after.captureBudget = a.captureBudget
			w.push(&q.root, c.Move)
			return w.search(&after, !a.forMover)
		}
		r, finished := q.searchInParallel(q.goal(a), &control{ctx: ctx, maxNodes: maxNodes}, c.after.board, searchMove)
		switch {
		case !finished:
			return
		case r&won != 0:
			bounds.Lower = target
		case r == lost && q.shape.Size%2 == 0:
			bounds.Upper = target - 1
		case r == lost:
			bounds.Upper = Loss
		}
	}

	if !a.forMover {
		bounds = bounds.negated()
	}
	c.Bounds = bounds
	c.attempts = c.attempts[1:]
}

func (q *Query) goal(a attempt) goal {
	prover := q.mover
	if !a.forMover {
		prover = q.mover.Other()
	}
	return goal{
		shape:          q.shape,
		prover:         prover,
		drawSuffices:   a.drawSuffices,
		applyCycleRule: a.applyCycleRule,
		history:        q.history,
	}
}

// searchInParallel has every thread search from a board, until the first of them has an answer.
func (q *Query) searchInParallel(
	g goal, c *control, from board.Board, search func(*worker) result,
) (r result, finished bool) {
	s := q.solver
	s.allocate()
	if q.history.matters(&q.root) {
		s.historyTableUsed = true
	}
	work := func(w *worker) {
		w.reset(g, c)
		found := search(w)
		w.flushNodes()
		if !w.stopped && c.answered.CompareAndSwap(false, true) {
			r, finished = found, true
		}
	}

	var helpers sync.WaitGroup
	if q.shape.Empty(from).Count() >= minParallelEmpty {
		for _, w := range s.workers[1:] {
			helpers.Go(func() { work(w) })
		}
	}
	work(s.workers[0])
	helpers.Wait()
	q.Nodes += c.nodes.Load()
	return r, finished
}
