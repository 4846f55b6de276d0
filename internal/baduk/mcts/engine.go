// Package mcts is the Go engine: Monte Carlo tree search with RAVE, after Gelly
// and Silver, "Monte-Carlo tree search and rapid action value estimation in
// computer Go" (2011), guided by package policy as in Rosin's PUCT.
//
// Start at simulate in worker.go, which is one playout from the root and back. tree.go
// holds the nodes that all threads share, expand.go adds to them, and rave.go keeps their
// RAVE counts. root.go readies a search and keeps what it can of the last, komi.go says what
// counts as a win, knowledge.go adds the papers' methods, ending.go passes and resign.go resigns.
package mcts

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/book"
	"github.com/kishi/kishi/internal/baduk/influence"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/clock"
	"github.com/kishi/kishi/internal/game"
)

// Engine searches Go games, one at a time. A search of the last one's position, or of one
// that follows from it, starts with what that learned.
type Engine struct {
	options   game.EngineOptions
	knowledge Knowledge
	field     influence.Field
	tree      *tree
	rooted    *rooted // nil if the tree is of no use
	workers   []*worker
}

// New returns an engine. It reserves its tree at the first search.
func New(options game.EngineOptions, knowledge Knowledge) *Engine {
	return &Engine{options: options.Filled(defaultMemoryMB), knowledge: knowledge}
}

// NewGame forgets what earlier searches learned.
func (e *Engine) NewGame() { e.rooted = nil }

// Reseed gives the searches to come another seed, and keeps the tree's memory.
func (e *Engine) Reseed(seed uint64) { e.options.Seed, e.rooted = seed, nil }

// search is what the threads of one search share.
type search struct {
	start playout.Board
	komi  float64 // what Black's lead in area must exceed
	extra float64 // the dynamic komi, which the tree's results add to that
	// blur is the lead, in points, that counts as most of a win. While much of the board is
	// open a narrow result is mostly luck, and counting it as such makes the mean less noisy.
	blur float64
	sign float64 // 1 if Black is to move at the root, and -1 if White is
	// mayPass says that the board is full enough for the game to be over.
	mayPass bool
	// history has the hashes of the game's last positions. They may not come back if there is
	// superko, and turnKey is what a change of turn flips in them.
	history []uint64
	superko bool
	turnKey uint64

	exploration float32
	playouts    *playout.Policy
	book        *book.Book // for priors, or nil
	tree        *tree
	root        *node
	// introduced are the root's children that the first playouts visit in turn.
	introduced []*node
	// referee is a copy of the game, on which the reporting thread tries its lines.
	referee *baduk.Game

	began  time.Time
	budget clock.Budget
	// The root began with inherited visits, and may have up to quota.
	inherited, quota uint64
	stop             atomic.Bool
}

// Search finds a move for a side, as [game.Engine] describes. There is always
// one, since a pass is legal.
func (e *Engine) Search(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits, report func(game.Analysis)) game.Analysis {
	s := e.prepare(ctx, g, side, limits, limits.Bounded())
	target := s.budget.Target
	// In overtime a search may use all of the move's time. It pauses to see whether the judge will need some.
	if limits.Clock != nil && s.mayPass {
		s.budget.Target = min(target, s.budget.Limit-min(s.budget.Limit/2, judgingTime))
	}
	searched, passed := e.run(ctx, s, limits, report)
	if s.budget.Target < target && ctx.Err() == nil && s.root.own.visits() < s.quota && !s.mayEnd(g, searched, passed) {
		s.budget.Target = target
		s.stop.Store(false)
		searched, passed = e.run(ctx, s, limits, report)
	}
	ranked, resign := s.conclude(ctx, g, searched, passed, limits.Clock != nil)
	a := s.analysis(ranked, searched, limits)
	a.Resign = resign && s.extra == 0
	return a
}

// judgingTime is more than the judge takes on a large board.
const judgingTime = time.Second

// Ponder grows the tree for a position in which the opponent is to move, until ctx ends.
func (e *Engine) Ponder(ctx context.Context, g *baduk.Game, side baduk.Color) {
	s := e.prepare(ctx, g, side, game.Limits{}, true)
	s.mayPass, s.quota = false, maxPlayouts/2-1
	e.run(ctx, s, game.Limits{}, nil)
}

// run has all threads play until the search stops. They rest while a full tree is recycled.
// It returns what the playouts through the tree have seen, and those that began with a pass.
func (e *Engine) run(ctx context.Context, s *search, limits game.Limits, report func(game.Analysis)) (searched, passed *outlook) {
	interval := limits.Interval
	if interval <= 0 {
		interval = defaultInterval
	}
	w, nextReport := e.workers[0], interval
	for !s.stop.Load() {
		var helpers sync.WaitGroup
		var rest atomic.Bool
		for _, w := range e.workers[1:] {
			helpers.Go(func() {
				for !s.stop.Load() && !rest.Load() {
					w.step(ctx)
				}
			})
		}
		for w.step(ctx); !s.stop.Load() && !rest.Load(); w.step(ctx) {
			elapsed := time.Since(s.began)
			if w.searched.playouts%64 == 0 && s.unassailable(elapsed) {
				s.stop.Store(true)
			}
			if report != nil && elapsed >= nextReport {
				report(s.analysis(s.ranked(), &w.searched, limits))
				nextReport = time.Since(s.began) + interval
			}
			if s.tree.full.Load() && s.timeToRecycle(elapsed) {
				rest.Store(true)
			}
		}
		helpers.Wait()
		for _, w := range e.workers {
			w.payAll()
		}
		if !s.stop.Load() {
			s.tree.recycle()
		}
	}
	searched, passed = new(outlook), new(outlook)
	for _, w := range e.workers {
		searched.add(&w.searched)
		passed.add(&w.passed)
	}
	return searched, passed
}

// timeToRecycle reports whether recycling the tree would end well within the search's time.
func (s *search) timeToRecycle(elapsed time.Duration) bool {
	const perBlock = 2 * time.Microsecond // several times what it takes
	return s.budget.Target == 0 || s.budget.Target-elapsed > perBlock*time.Duration(len(s.tree.blocks))
}

// yieldPlayouts sets how often a thread offers its core. With a thread on every
// core, the goroutine that reads "stop" would otherwise wait to be scheduled.
const yieldPlayouts = 32

// step plays one playout and looks whether it is time to stop.
func (w *worker) step(ctx context.Context) {
	w.simulate()
	if w.mayPass && w.searched.playouts%passTrials == 1 {
		w.tryPass()
	}
	late := w.budget.Target > 0 && time.Since(w.began) >= w.budget.Target
	if late || w.root.own.visits() >= w.quota || ctx.Err() != nil {
		w.stop.Store(true)
	}
	if w.searched.playouts%yieldPlayouts == 0 {
		runtime.Gosched()
	}
}

// unassailable reports whether no move can overtake the most visited in the time
// left, and the time saved would be of use later.
func (s *search) unassailable(elapsed time.Duration) bool {
	played := s.root.own.visits() - s.inherited
	if s.budget.Target == s.budget.Limit || played < leastPlayouts {
		return false
	}
	var most, second uint64
	for child := range s.tree.childrenOf(s.root) {
		visits := child.own.visits()
		most, second = max(most, visits), max(second, min(most, visits))
	}
	toCome := float64(played) * float64(s.budget.Target-elapsed) / float64(elapsed)
	return float64(most-second) > toCome
}

func signOf(c baduk.Color) float64 {
	if c == baduk.Black {
		return 1
	}
	return -1
}
