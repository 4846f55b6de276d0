// Package puct is the Go engine: a Monte Carlo graph search guided by a neural network,
// after Silver and others, "Mastering the game of Go without human knowledge" (2017), Wu,
// "Accelerating self-play learning in Go" (2019), and the methods that KataGo's manual adds.
//
// Start at step in worker.go, which gathers a batch of leaves, has them evaluated and
// backs the results up. select.go chooses the way down, expand.go makes a leaf's node,
// and backup.go with bias.go values the nodes above. graph.go holds the nodes that all
// threads share, root.go begins a search, and ending.go decides to pass or to resign.
// Evaluation takes nearly all the time, so one lock guards everything else.
package puct

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/book"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// Engine searches Go games, one at a time. It keeps its graph from one search to the next.
type Engine struct {
	params
	network *network.Network
	book    *book.Book // or nil
	options game.EngineOptions
	setup   baduk.Setup // of the game in the graph
	graph   graph
	biases  biasTable
	workers []*worker
}

// New returns an engine. It reserves its graph at the first search.
func New(n *network.Network, options game.EngineOptions) *Engine {
	e := &Engine{params: defaultParams, network: n, options: options.Filled(defaultMemoryMB)}
	for range e.options.Threads {
		e.workers = append(e.workers, &worker{evaluator: n.NewEvaluator()})
	}
	return e
}

// SetBook gives a pattern book's replies a share of the priors at every node.
func (e *Engine) SetBook(b *book.Book) { e.book = b }

// NewGame forgets the graph.
func (e *Engine) NewGame() { e.graph.clear() }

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
	side   baduk.Color
	limits game.Limits
	began  time.Time
	budget clock.Budget
	batch  int

	// These place the curve of the score's utility.
	centre, scale, scoreWeight float64
	spread                     float64
	// answering says that a pass would end the game, and ending that one is thinkable.
	answering, ending bool
	pass              position.Move

	// mu guards the graph, the biases and what follows. Whoever finishes a playout signals returned.
	mu       sync.Mutex
	returned sync.Cond
	stopped  bool
	reused   uint32 // visits that the root began with
	// owners sums so many evaluations' ownership, for the side at the root.
	owners   [position.MaxPoints]float64
	owned    float64
	branches [position.MaxPoints + 1]branch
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

// over reports whether no more playouts should begin, given how long one takes.
func (s *search) over(lasts time.Duration) bool {
	r, elapsed := &s.graph.nodes[root], time.Since(s.began)
	switch {
	case s.stopped || s.ctx.Err() != nil:
	case s.limits.Nodes > 0 && uint64(r.visits)+uint64(r.inFlight) >= s.limits.Nodes:
	case r.visits >= math.MaxInt32:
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
	var most, second uint32
	for _, e := range s.graph.rootEdges {
		second = max(second, min(most, e.visits))
		most = max(most, e.visits)
	}
	return float64(most-second) > float64(s.graph.nodes[root].visits-s.reused)*float64(s.budget.Target-elapsed)/float64(elapsed)
}

// addOwners counts an evaluation's ownership. Sign is 1 if it is for the side at the root.
func (s *search) addOwners(out *network.Output, sign float64) {
	for at, owner := range out.Ownership[:s.pass] {
		s.owners[at] += sign * float64(owner)
	}
	s.owned++
}

// ownership returns how surely the side at the root has a point.
func (s *search) ownership(m position.Move) float64 {
	return s.owners[m] / s.owned
}

// undecided returns how many points, in sum, are still in doubt.
func (s *search) undecided() (points float64) {
	for m := range s.pass {
		points += 1 - math.Abs(s.ownership(m))
	}
	return points
}
