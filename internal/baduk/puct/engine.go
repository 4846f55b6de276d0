// Package puct is the Go engine that searches with a neural network, after Silver and
// others, "Mastering the game of Go without human knowledge" (2017), and Wu,
// "Accelerating self-play learning in Go" (2019).
//
// Start at step in worker.go, which gathers a batch of leaves, has them evaluated and
// carries the results back. select.go chooses the way down, tree.go holds the nodes
// that all threads share, cache.go the evaluations, and ending.go has the decisions to
// pass and to resign, and the dead stones. Evaluation takes nearly all the time, so one
// lock guards everything else.
package puct

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/clock"
	"github.com/kishi/kishi/internal/game"
)

// Engine searches Go games, one at a time. It keeps the part of its tree that a game
// goes on into, and its cache.
type Engine struct {
	network *network.Network
	options game.EngineOptions
	tree    tree
	cache   cache
	workers []*worker

	// These led to the root of the tree.
	setup baduk.Setup
	moves []baduk.Move
	side  baduk.Color
}

// New returns an engine. It reserves its tree and its cache at the first search.
func New(n *network.Network, options game.EngineOptions) *Engine {
	e := &Engine{network: n, options: options.Filled(defaultMemoryMB)}
	for range e.options.Threads {
		e.workers = append(e.workers, &worker{evaluator: n.NewEvaluator()})
	}
	return e
}

// NewGame forgets the tree and the cache.
func (e *Engine) NewGame() { e.side, e.cache.era = baduk.Empty, e.cache.era+1 }

// Reseed changes how positions are turned for the network, which is all that is left to chance.
func (e *Engine) Reseed(seed uint64) { e.options.Seed = seed }

// Raw is that of [network.Network].
func (e *Engine) Raw(g *baduk.Game, side baduk.Color, symmetry int) string {
	return e.network.Raw(e.workers[0].evaluator, g, side, symmetry)
}

// search is what the threads of one search share.
type search struct {
	*Engine
	ctx    context.Context
	game   *baduk.Game
	limits game.Limits
	began  time.Time
	budget clock.Budget
	batch  int

	// centre and scale place the curve of the score's utility.
	centre, scale float64
	spread        float64
	// answering says that a pass would end the game, and ending that one is thinkable.
	answering, ending bool
	pass              position.Move

	// mu guards the tree, the cache and what follows. Whoever finishes a playout signals returned.
	mu       sync.Mutex
	returned sync.Cond
	stopped  bool
	reused   float64 // visits that the root began with
	// owners sums so many evaluations' ownership, for the side at the root.
	owners [position.MaxPoints]int64
	owned  int64
}

// Search finds a move for a side, as [game.Engine] describes. Nodes counts the visits
// kept from earlier searches too.
func (e *Engine) Search(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits, report func(game.Analysis)) game.Analysis {
	s := e.prepare(ctx, g, side, limits)
	var helpers sync.WaitGroup
	for _, w := range e.workers[1:] {
		helpers.Go(func() {
			for w.join(s); w.step(); {
			}
		})
	}
	interval := limits.Interval
	if interval <= 0 {
		interval = defaultInterval
	}
	for next := interval; e.workers[0].step(); {
		if report != nil && time.Since(s.began) >= next {
			s.mu.Lock()
			a := s.analysis(s.ranked())
			s.mu.Unlock()
			report(a)
			next = time.Since(s.began) + interval
		}
	}
	helpers.Wait()

	ranked, resign := s.conclude(s.ranked())
	a := s.analysis(ranked)
	a.Resign = resign
	return a
}

// prepare evaluates the root, and hangs from it what earlier searches found.
func (e *Engine) prepare(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits) *search {
	s := &search{Engine: e, ctx: ctx, game: g, limits: limits, began: time.Now()}
	s.returned.L = &s.mu
	if memory := e.options.MemoryMB << 20; e.tree.nodes == nil {
		e.tree, e.cache = newTree(memory-memory/cacheShare), newCache(memory/cacheShare)
		if limits.Clock == nil {
			s.began = time.Now() // that could have taken all of a short search's time
		}
	}
	board := g.Board()
	s.batch = network.BatchSize(board.Size())
	w, earlier, known := e.workers[0], e.moves, e.side != baduk.Empty && e.setup == g.Setup()
	mover := e.side
	e.setup, e.moves, e.side = g.Setup(), g.Moves(), side
	w.join(s)
	p := &w.position
	s.pass, s.answering = p.Pass(), p.Passes() > 0

	known = known && len(earlier) <= len(e.moves) && slices.Equal(earlier, e.moves[:len(earlier)])
	var since []position.Move
	for i := len(earlier); known && i < len(e.moves); i++ {
		since, known, mover = append(since, p.MoveAt(e.moves[i].Point)), e.moves[i].Color == mover, mover.Other()
	}
	if !known || mover != side {
		e.tree.clear()
	}

	in, out := &w.inputs[0], &w.outputs[0]
	w.describe(in)
	in.Optimism = network.RootOptimism
	w.evaluate(1)
	var own tally
	own.add(float64(out.Loss-out.Win), float64(-out.Lead))
	e.tree.advance(since, s.rootEdges(in, out), own)
	w.appraisal.take(in, out)
	s.addOwners(&w.appraisal, 1)

	lines := math.Sqrt(float64(s.pass))
	s.spread = math.Sqrt(max(float64(out.Square-out.Score*out.Score), 0))
	s.centre, s.scale = -e.tree.nodes[root].lead(), math.Hypot(scoreScale*lines, s.spread/2)
	s.ending = s.answering || s.undecided() < (1-endingOwnership)*float64(s.pass)
	s.reused = e.tree.nodes[root].visits
	s.budget = limits.Budget(max(len(e.tree.rootEdges)/3, leastMovesLeft))
	if s.ending && limits.Clock != nil {
		// A pass is first shown to the judge, which is no small part of a clock with a large network.
		s.budget.Target = max(min(s.budget.Target, s.budget.Limit-judgeViews*w.each), time.Nanosecond)
	}
	s.stopped = len(e.tree.rootEdges) == 1 && limits.Clock != nil
	return s
}

// rootEdges lists the moves that the limits allow, the likeliest first.
func (s *search) rootEdges(in *position.Input, out *network.Output) []edge {
	var allowed [position.MaxPoints + 1]bool
	board, p := s.game.Board(), &s.workers[0].position
	for _, text := range s.limits.Only {
		if point, err := baduk.ParsePoint(text); err == nil && (point == baduk.Pass || board.Contains(point)) {
			allowed[p.MoveAt(point)] = in.Legal[p.MoveAt(point)]
		}
	}
	if !slices.Contains(allowed[:], true) {
		allowed = in.Legal
	}
	var sum float32
	for m := range s.pass + 1 {
		if allowed[m] {
			sum += out.Policy[m]
		}
	}
	edges := make([]edge, 0, s.pass+1)
	for m := range s.pass + 1 {
		if allowed[m] {
			edges = append(edges, newEdge(m, out.Policy[m]/sum))
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.prior, a.prior) })
	return edges
}

// over reports whether no more playouts should begin, given how long one takes.
func (s *search) over(lasts time.Duration) bool {
	r, elapsed := &s.tree.nodes[root], time.Since(s.began)
	switch {
	case s.stopped || s.ctx.Err() != nil:
	case s.limits.Nodes > 0 && r.visits+float64(r.underWay) >= float64(s.limits.Nodes):
	case s.budget.Target > 0 && (elapsed+lasts >= s.budget.Target || s.unassailable(elapsed)):
	default:
		return false
	}
	s.stopped = true
	return true
}

// unassailable reports whether no move can overtake the most visited in the time
// left, and the time saved would be of use later.
func (s *search) unassailable(elapsed time.Duration) bool {
	if s.budget.Target == s.budget.Limit || elapsed < s.budget.Target/4 {
		return false
	}
	var most, second float64
	for _, e := range s.tree.rootEdges {
		if visits := s.tree.nodes[e.child].visits; e.child != root {
			most, second = max(most, visits), max(second, min(most, visits))
		}
	}
	return most-second > (s.tree.nodes[root].visits-s.reused)*float64(s.budget.Target-elapsed)/float64(elapsed)
}

// addOwners counts an evaluation's ownership. Sign is 1 if it is for the side at the root.
func (s *search) addOwners(a *appraisal, sign int64) {
	for at, owner := range a.owners[:s.pass] {
		s.owners[at] += sign * int64(owner)
	}
	s.owned++
}

// ownership returns how surely the side at the root has a point.
func (s *search) ownership(m position.Move) float64 {
	return float64(s.owners[m]) / float64(s.owned*math.MaxInt8)
}

// undecided returns how many points, in sum, are still in doubt.
func (s *search) undecided() (points float64) {
	for m := range s.pass {
		points += 1 - math.Abs(s.ownership(m))
	}
	return points
}
