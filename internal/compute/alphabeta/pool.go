package alphabeta

import (
	"context"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/game"
)

// DefaultMemoryMB is the size of the transposition table unless one is asked for.
const DefaultMemoryMB = 32

// Pool is a worker for each thread, and the transposition table that they share.
type Pool[W Worker] struct {
	options   game.EngineOptions
	newWorker func() W
	table     *Table
	workers   []W
	used      bool // since Clear
}

// NewPool returns a pool, which reserves no memory until its workers are needed.
func NewPool[W Worker](options game.EngineOptions, newWorker func() W) *Pool[W] {
	return &Pool[W]{options: options.WithDefaults(DefaultMemoryMB), newWorker: newWorker}
}

// Workers returns the workers, for the caller to set at the root.
func (p *Pool[W]) Workers() []W {
	if p.table == nil {
		p.table = NewTable(p.options.MemoryMB)
	}
	for len(p.workers) < p.options.Threads {
		w := p.newWorker()
		w.Base().Table = p.table
		p.workers = append(p.workers, w)
	}
	return p.workers
}

// Clear empties the transposition table, and the workers' histories and caches.
func (p *Pool[W]) Clear() {
	if !p.used {
		return
	}
	clear(p.table.buckets)
	p.table.generation = 0
	p.used = false
	for _, w := range p.workers {
		w.Clear()
	}
}

// Search runs the workers, which stand at the root, until a limit is reached. It is
// Lazy SMP: the first worker decides the move, and the others help by filling the table.
func (p *Pool[W]) Search(
	ctx context.Context, root Root, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	if len(root.Moves) == 0 {
		return game.Analysis{}, game.ErrNoMove
	}
	isExcluded := func(m Move) bool { return !slices.Contains(limits.Only, root.Name(m)) }
	only := slices.DeleteFunc(slices.Clone(root.Moves), isExcluded)
	if len(only) > 0 {
		root.Moves = only
	}

	c := newControl(ctx, limits, root.MovesLeft)
	lastDepth := maxDepth
	if limits.Depth > 0 {
		lastDepth = min(limits.Depth, maxDepth)
	}
	workers := p.Workers()
	p.used = true
	p.table.newSearch()
	priors := root.priors()

	var helpers sync.WaitGroup
	for i, w := range workers[1:] {
		helpers.Go(func() {
			// Half of the helpers run a ply ahead, so that the threads drift apart.
			s := newRootSearch(w, c, root, limits.Lines)
			s.poll()
			depth := 2 - i%2
			for depth <= maxDepth && s.iterate(depth) {
				depth++
			}
			s.flushNodes()
		})
	}

	s := newRootSearch(workers[0], c, root, limits.Lines)
	for s.depth < lastDepth && s.iterate(s.depth+1) {
		if report != nil {
			report(s.analysis(priors))
		}
		forced := limits.Clock != nil && len(root.Moves) == 1
		c.softStop.Store(forced || c.pastSoftLimit(root.SoftLimit))
		if c.outOfTime() || s.decided() {
			break
		}
	}
	c.stop.Store(true)
	helpers.Wait()
	return s.analysis(priors), nil
}
