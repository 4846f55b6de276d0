package puct

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// search is what the threads of one search share.
type search struct {
	*Engine
	params    // the engine's, but for what an analysis changes
	threads   int
	ctx       context.Context
	game      *baduk.Game
	side      baduk.Color // to move at the root
	limits    game.Limits
	began     time.Time
	budget    clock.Budget
	batchSize int
	pass      position.Move // the move after the last point

	// These place the curve of the dynamic score utility.
	scoreCentre, scoreScale, scoreFactor float64
	// scoreStdev is the network's, at the root.
	scoreStdev float64
	// opponentPassed says that a pass would end the game, and mayPass that one is worth searching.
	opponentPassed, mayPass bool
	// analyzer is nil unless the search is for [Engine.Analyze].
	analyzer *analyzer

	// mu guards the graph, the biases and what follows.
	mu           sync.Mutex
	playoutDone  sync.Cond
	stopped      bool
	reusedVisits uint32 // that the root began with
	// ownershipSum adds up the ownership of ownershipCount evaluations, for the side at the root.
	ownershipSum   [position.MaxPoints]float64
	ownershipCount float64
	// childBuffer is for recomputeStats.
	childBuffer [position.MaxPoints + 1]weightedChild
}

// Search finds a move for a side, as [game.Engine] describes. Nodes counts the visits
// kept from earlier searches too.
func (e *Engine) Search(
	ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits, report func(game.Analysis),
) game.Analysis {
	s := e.newSearch(ctx, g, side, limits)
	s.begin()

	interval := limits.Interval
	if interval <= 0 {
		interval = defaultInterval
	}
	nextReport := interval
	s.run(func() {
		if report != nil && time.Since(s.began) >= nextReport {
			s.mu.Lock()
			a := s.analysis(s.rankMoves())
			s.mu.Unlock()
			report(a)
			nextReport = time.Since(s.began) + interval
		}
	})

	ranked, resign := s.chooseMove(s.rankMoves())
	a := s.analysis(ranked)
	a.Resign = resign
	return a
}

func (e *Engine) newSearch(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits) *search {
	s := &search{
		Engine:  e,
		params:  e.params,
		ctx:     ctx,
		game:    g,
		side:    side,
		limits:  limits,
		threads: len(e.workers),
		began:   time.Now(),
	}
	s.playoutDone.L = &s.mu
	return s
}

// run plays playouts until the search stops. The caller's goroutine calls afterStep after each of its batches.
func (s *search) run(afterStep func()) {
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:s.threads] {
		helpers.Go(func() {
			w.join(s)
			for w.step() {
			}
		})
	}
	for s.mainWorker().step() {
		afterStep()
	}
	helpers.Wait()
}

// shouldStop reports whether no more playouts should begin, given how long one takes.
func (s *search) shouldStop(playoutTime time.Duration) bool {
	s.stopped = s.stopped || s.ctx.Err() != nil || s.outOfVisits() || s.outOfTime(playoutTime)
	return s.stopped
}

func (s *search) outOfVisits() bool {
	r := &s.graph.nodes[root]
	if r.visits >= math.MaxInt32 {
		return true
	}
	return s.limits.Nodes > 0 && uint64(r.visits)+uint64(r.inFlight) >= s.limits.Nodes
}

func (s *search) outOfTime(playoutTime time.Duration) bool {
	if s.budget.Target <= 0 {
		return false
	}
	elapsed := time.Since(s.began)
	return elapsed+playoutTime >= s.budget.Target || s.canStopEarly(elapsed)
}

// canStopEarly reports whether no move can overtake the most visited in the time
// left, and the time saved would be of use later.
func (s *search) canStopEarly(elapsed time.Duration) bool {
	if s.budget.Target == s.budget.Limit || elapsed < s.budget.Target/4 {
		return false
	}
	var most, second uint32
	for _, e := range s.graph.rootEdges {
		second = max(second, min(most, e.visits))
		most = max(most, e.visits)
	}
	newVisits := float64(s.graph.nodes[root].visits - s.reusedVisits)
	visitsLeft := newVisits * float64(s.budget.Target-elapsed) / float64(elapsed)
	return float64(most-second) > visitsLeft
}

// area is the number of points on the board.
func (s *search) area() int { return int(s.pass) }

// addOwnership takes an evaluation's ownership into the mean. Sign is 1 if it is for the side at the root.
func (s *search) addOwnership(out *network.Output, sign float64) {
	for at, owner := range out.Ownership[:s.area()] {
		s.ownershipSum[at] += sign * float64(owner)
	}
	s.ownershipCount++
}

// ownership returns a point's mean ownership over the search, for the side at the root.
func (s *search) ownership(m position.Move) float64 {
	return s.ownershipSum[m] / s.ownershipCount
}

// undecidedPoints returns the sum of 1 - |ownership| over the board.
func (s *search) undecidedPoints() (points float64) {
	for m := range s.pass {
		points += 1 - math.Abs(s.ownership(m))
	}
	return points
}
