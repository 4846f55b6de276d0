// Package mcts is the Go engine: Monte Carlo tree search with RAVE, after Gelly
// and Silver, "Monte-Carlo tree search and rapid action value estimation in
// computer Go" (2011).
//
// Start at simulate in worker.go, which is one playout from the root and back.
// tree.go holds the nodes that all threads share, rave.go their RAVE counts,
// prior.go the first guess at a new move, knowledge.go what the papers' methods add
// to it, and ending.go the decisions to pass and to resign.
package mcts

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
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

// Engine searches Go games, one at a time. It keeps nothing from one search to
// the next but its memory.
type Engine struct {
	options   game.EngineOptions
	knowledge Knowledge
	field     influence.Field
	tree      *tree
	workers   []*worker
}

// New returns an engine. It reserves its tree at the first search.
func New(options game.EngineOptions, knowledge Knowledge) *Engine {
	return &Engine{options: options.Filled(defaultMemoryMB), knowledge: knowledge}
}

// search is what the threads of one search share.
type search struct {
	start         playout.Board
	width, height int
	komi          float64 // what Black's lead in area must exceed
	sign          float64 // 1 if Black is to move at the root, and -1 if White is
	// mayPass says that the board is full enough for the game to be over.
	mayPass bool
	tree    *tree
	root    *node
	book    *book.Book // for priors, or nil
	// introduced are the root's children that the first playouts visit in turn.
	introduced []*node
	// referee is a copy of the game, on which the reporting thread tries its lines.
	referee *baduk.Game

	began  time.Time
	budget clock.Budget
	quota  uint64 // the most playouts to play
	stop   atomic.Bool
}

// Search finds a move for a side, as [game.Engine] describes. There is always
// one, since a pass is legal.
func (e *Engine) Search(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits, report func(game.Analysis)) game.Analysis {
	s := e.prepare(g, side, limits)
	var helpers sync.WaitGroup
	for _, w := range e.workers[1:] {
		helpers.Go(func() {
			for !s.stop.Load() {
				w.step(ctx)
			}
		})
	}

	interval := limits.Interval
	if interval <= 0 {
		interval = defaultInterval
	}
	w, nextReport := e.workers[0], interval
	for w.step(ctx); !s.stop.Load(); w.step(ctx) {
		elapsed := time.Since(s.began)
		if w.searched.playouts%64 == 0 && s.unassailable(elapsed) {
			s.stop.Store(true)
		}
		if report != nil && elapsed >= nextReport {
			report(s.analysis(s.ranked(), &w.searched, limits))
			nextReport = time.Since(s.began) + interval
		}
	}
	helpers.Wait()

	var searched, passed outlook
	for _, w := range e.workers {
		searched.add(&w.searched)
		passed.add(&w.passed)
	}
	ranked, resign := s.conclude(g, &searched, &passed)
	a := s.analysis(ranked, &searched, limits)
	a.Resign = resign
	return a
}

// prepare readies the root and the workers.
func (e *Engine) prepare(g *baduk.Game, side baduk.Color, limits game.Limits) *search {
	s := &search{began: time.Now(), komi: AreaKomi(g, side), sign: signOf(side), quota: maxPlayouts, referee: g.Clone(), book: e.knowledge.Book}
	if e.tree == nil {
		e.tree = newTree(e.options.MemoryMB)
		for range e.options.Threads {
			e.workers = append(e.workers, new(worker))
		}
	}
	board := g.Board()
	s.width, s.height = board.Size()
	s.start.Load(g, side)
	s.tree, s.root = e.tree, e.tree.reset()
	s.mayPass = (s.start.Area()-len(s.start.Empties()))*passingShare >= s.start.Area()
	s.budget = limits.Budget(max(len(s.start.Empties())/3, leastMovesLeft))
	if limits.Nodes > 0 {
		s.quota = min(limits.Nodes, maxPlayouts)
	}
	seeds := rand.NewPCG(e.options.Seed, uint64(len(g.Moves())))
	for _, w := range e.workers {
		w.search, w.random = s, playout.Random(seeds.Uint64())
		w.searched, w.passed = outlook{}, outlook{}
		clear(w.batches[:])
	}

	// Only the game knows superko, so the root's moves are checked against it.
	w := e.workers[0]
	w.board.CopyFrom(&s.start)
	illegal := func(p playout.Point) bool { return g.Check(baduk.Move{Color: side, Point: s.start.To(p)}) != nil }
	moves := slices.DeleteFunc(w.promising(), illegal)
	only := slices.DeleteFunc(append(slices.Clone(s.start.Empties()), playout.Pass), func(p playout.Point) bool {
		return !slices.Contains(limits.Only, s.start.To(p).String()) || illegal(p) || p != playout.Pass && !s.start.Legal(p)
	})
	if len(only) > 0 {
		moves = only
	} else {
		moves = e.confine(g, &s.start, moves, seeds)
	}
	if len(moves) == 1 && limits.Clock != nil {
		s.quota = 1
	}
	w.expand(s.root, moves)
	if limits.Lines > 1 {
		// Nothing else makes the search try a second move while its first keeps winning.
		s.introduced = s.ranked()
		slices.SortStableFunc(s.introduced, func(a, b *node) int { return cmp.Compare(b.priorOdds(), a.priorOdds()) })
		s.introduced = s.introduced[:min(limits.Lines, len(moves))]
	}
	return s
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
	if s.budget.Target == s.budget.Limit {
		return false
	}
	var most, second uint64
	children := s.tree.childrenOf(s.root)
	for i := range children {
		visits := children[i].own.visits()
		most, second = max(most, visits), max(second, min(most, visits))
	}
	toCome := float64(s.root.own.visits()) * float64(s.budget.Target-elapsed) / float64(elapsed)
	return float64(most-second) > toCome
}

func signOf(c baduk.Color) float64 {
	if c == baduk.Black {
		return 1
	}
	return -1
}

// AreaKomi returns the komi under which counting area, as playouts do, gives the
// game's result. A territory count is the area count less the stones played.
func AreaKomi(g *baduk.Game, side baduk.Color) float64 {
	setup, board := g.Setup(), g.Board()
	if setup.Rules.Scoring == baduk.Area {
		return setup.Bonus()
	}
	// The side to move is as likely as not to play one stone more.
	played := signOf(side)/2 + float64(g.Prisoners(baduk.White)-g.Prisoners(baduk.Black))
	for p := range board.Points() {
		if c := board.At(p); c != baduk.Empty {
			played += signOf(c)
		}
	}
	return setup.Bonus() + played
}
