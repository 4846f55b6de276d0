package match

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kishi/kishi/internal/compute/hugepages"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
)

// runner is a match in progress.
type runner struct {
	*Match
	pairings []pairing
	players  []playerCache // one for each worker
	health   []health      // one for each engine
	trace    *trace

	cleanUpOnce sync.Once
	logMu       sync.Mutex
	forfeits    atomic.Int64
}

func newRunner(m *Match) *runner {
	return &runner{
		Match:    m,
		pairings: m.Format.pairings(len(m.Engines)),
		players:  make([]playerCache, m.Concurrency),
		health:   make([]health, len(m.Engines)),
	}
}

// playerCache holds the players of one worker, by their place among the engines.
type playerCache map[int]*player.Player

const (
	// refereeIndex is the referee's key in a playerCache.
	refereeIndex = -1
	// maxRunning bounds the programs that a worker keeps running between games.
	maxRunning = 5
)

func (r *runner) total() int { return r.Games * len(r.pairings) }

// checkMemory refuses a match whose built-in engines could not all have the memory that they are given.
func (r *runner) checkMemory() error {
	var sizes []int
	for _, spec := range r.Engines {
		if spec.Command == nil && !spec.SelfLimited() {
			sizes = append(sizes, cmp.Or(spec.MemoryMB, r.Resources.MemoryMB))
		}
	}
	slices.Sort(sizes)
	total := 0
	for _, size := range sizes[max(len(sizes)-maxRunning, 0):] {
		total += size * min(r.Concurrency, r.total())
	}
	if err := hugepages.Check(total); err != nil {
		return fmt.Errorf("for all the engines at once, %w", err)
	}
	return nil
}

// playersFor returns a worker's players for some engines, and closes others if it has too many.
func (r *runner) playersFor(worker int, engines ...int) (players []*player.Player) {
	if r.players[worker] == nil {
		r.players[worker] = playerCache{}
	}
	cache := r.players[worker]
	for _, i := range engines {
		if cache[i] == nil {
			spec := r.spec(i)
			spec.Timeout = cmp.Or(spec.Timeout, r.Timeout)
			cache[i] = player.New(r.Game, spec, r.Resources)
			cache[i].Trace = r.trace.forEngine(worker, spec.Name)
		}
		players = append(players, cache[i])
	}
	if slices.Contains(engines, refereeIndex) {
		return players // a game is in progress, and needs its own
	}

	for i, p := range cache {
		if len(cache) > maxRunning && i != refereeIndex && !slices.Contains(engines, i) {
			p.Close()
			delete(cache, i)
		}
	}
	return players
}

func (r *runner) spec(engine int) player.Spec {
	if engine == refereeIndex {
		return *r.Referee
	}
	return r.Engines[engine]
}

// limits returns those that an engine plays under.
func (r *runner) limits(engine int) game.Limits {
	if own := r.Engines[engine].Limits; own.Bounded() {
		return own
	}
	return r.Limits
}

// ponders reports whether an engine is to think in its opponent's time. That would only upset a limit of
// nodes or depth.
func (r *runner) ponders(engine int) bool {
	limits := r.limits(engine)
	return r.Engines[engine].Ponder == "on" && (limits.Clock != nil || limits.Time > 0)
}

func (r *runner) close() error {
	var group sync.WaitGroup
	for _, cache := range r.players {
		for _, p := range cache {
			group.Go(p.Close)
		}
	}
	group.Wait()
	return r.trace.close()
}

func (r *runner) warn(format string, args ...any) {
	r.logMu.Lock()
	defer r.logMu.Unlock()
	if r.Log != nil {
		fmt.Fprintf(r.Log, "match: "+format+"\n", args...)
	}
}
