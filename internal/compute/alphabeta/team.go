package alphabeta

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/game"
)

// DefaultMemoryMB is the size of the table unless one is asked for.
const DefaultMemoryMB = 32

// Team is a worker for each thread, and the table that they share.
type Team[W Worker] struct {
	options   game.EngineOptions
	newWorker func() W
	table     *Table
	workers   []W
	used      bool // since Forget
}

// NewTeam returns a team, which reserves no memory until its workers are needed.
func NewTeam[W Worker](options game.EngineOptions, newWorker func() W) *Team[W] {
	return &Team[W]{options: options.Filled(DefaultMemoryMB), newWorker: newWorker}
}

// Workers returns the workers, for the caller to set at the root.
func (t *Team[W]) Workers() []W {
	if t.table == nil {
		t.table = NewTable(t.options.MemoryMB)
	}
	for len(t.workers) < t.options.Threads {
		w := t.newWorker()
		w.Shared().Table = t.table
		t.workers = append(t.workers, w)
	}
	return t.workers
}

// Forget empties the table, and has the workers forget all that they learned.
func (t *Team[W]) Forget() {
	if t.used {
		clear(t.table.buckets)
		t.table.generation, t.used = 0, false
		for _, w := range t.workers {
			w.Forget()
		}
	}
}

// Root is a position to search, with what the search needs to know of its game.
type Root struct {
	Moves []Move // the legal ones, likeliest first
	Name  func(Move) string
	// Glance evaluates the position after a move, for the side that makes it,
	// without looking at any reply.
	Glance func(Move) Score
	// MovesLeft guesses how many more moves the side to move will make.
	MovesLeft int
	// Patience is the share of a move's time after which no new depth is begun.
	Patience float64
	// Window is how far an aspiration window first reaches either way.
	Window Score
	// Odds is the lead that multiplies the odds of winning by e.
	Odds Score
	// Reduction, if set, makes the search selective. It returns how much shallower a
	// move is first tried that has so many before it.
	Reduction func(depth, tried int, m Move) int
}

// priors shares a total of 1 among the moves, by their odds at a glance.
func (r Root) priors() map[Move]float64 {
	priors, total := make(map[Move]float64, len(r.Moves)), 0.0
	for _, m := range r.Moves {
		priors[m] = math.Exp(float64(r.Glance(m)) / float64(r.Odds))
		total += priors[m]
	}
	for m := range priors {
		priors[m] /= total
	}
	return priors
}

// Search runs the workers, which stand at the root, until a limit is reached. The
// first decides the move; the others help by filling the table.
func (t *Team[W]) Search(ctx context.Context, root Root, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	if len(root.Moves) == 0 {
		return game.Analysis{}, game.ErrNoMove
	}
	only := slices.DeleteFunc(slices.Clone(root.Moves), func(m Move) bool { return !slices.Contains(limits.Only, root.Name(m)) })
	if len(only) > 0 {
		root.Moves = only
	}
	c := newControl(ctx, limits, root.MovesLeft)
	lastDepth := maxDepth
	if limits.Depth > 0 {
		lastDepth = min(limits.Depth, maxDepth)
	}
	workers := t.Workers()
	t.used = true
	t.table.age()
	priors := root.priors()

	var helpers sync.WaitGroup
	for i, w := range workers[1:] {
		helpers.Go(func() {
			// Half of the helpers run a ply ahead, so that the threads drift apart.
			d := newDeepener(w, c, root, limits.Lines)
			d.poll()
			for depth := 2 - i%2; depth <= maxDepth && d.iterate(depth); depth++ {
			}
			d.flush()
		})
	}

	d := newDeepener(workers[0], c, root, limits.Lines)
	for d.depth < lastDepth && d.iterate(d.depth+1) {
		if report != nil {
			report(d.analysis(priors))
		}
		forced := limits.Clock != nil && len(root.Moves) == 1
		c.enough.Store(forced || c.spent(root.Patience))
		if c.outOfTime() || d.decided() {
			break
		}
	}
	c.stop.Store(true)
	helpers.Wait()
	return d.analysis(priors), nil
}
