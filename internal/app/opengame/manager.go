// Package opengame keeps the games that pages have open, and is the authority on
// their moves, clocks and results.
//
// A [Manager] loads each stored game as a [Game] (game.go). A page sees one through a [NodeView]
// (nodeview.go, with movelist.go and position.go) and changes it by a [Command] (command.go),
// which is saved before it is answered.
//
//   - Storage: a Game may be a collection of many records. collection.go parses the one that
//     is shown, within the budget of memory.go. tree.go numbers its nodes, edit.go changes
//     them, and history.go undoes and redoes that.
//   - Editing: the commands of annotate.go, setup.go, branch.go and gameinfo.go. treegraph.go lays
//     out the variations.
//   - Play: play.go runs a game in progress, with clock.go and count.go for its clocks and its
//     dead stones. ending.go keeps a finished one as it was played. teaching.go stops a teaching
//     game at a mistake, and suggest.go proposes the next game.
//   - Engines: analysis.go has the live analysis, and review.go opens the files of the review.
//   - In and out: games begin in create.go, and are imported and downloaded in file.go.
package opengame

import (
	"context"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

const (
	// watchTimeout is how long work goes on after a page last asked for changes. A
	// browser lets a hidden page ask only once a minute.
	watchTimeout = 75 * time.Second
	// idleTimeout is how long an unused game stays in memory.
	idleTimeout = 2 * time.Minute
)

// Manager loads games on demand, and drops them when they are idle.
type Manager struct {
	games   []game.Game
	db      *store.DB
	engines *enginepool.Pool
	reviews reviewRegistry

	ctx     context.Context // ends all background work
	stop    context.CancelFunc
	workers sync.WaitGroup

	readMu sync.Mutex // lets one text at a time out of the database

	mu           sync.Mutex
	closed       bool
	slots        map[int64]*slot
	watchers     map[string]*analysis
	budget       int
	reservations []reservation // the least recently used first
}

// slot is a game that is loaded, or being loaded, with its reference count.
type slot struct {
	load     func() (*Game, error)
	users    int
	lastUsed time.Time
}

// NewManager returns a manager, which must be closed.
func NewManager(games []game.Game, db *store.DB, engines *enginepool.Pool) *Manager {
	m := &Manager{
		games:    games,
		db:       db,
		engines:  engines,
		budget:   memoryBudget,
		slots:    map[int64]*slot{},
		watchers: map[string]*analysis{},
	}
	m.ctx, m.stop = context.WithCancel(context.Background())
	m.spawn(func() {
		for sleep(m.ctx, idleTimeout/4) {
			m.dropIdle(time.Now().Add(-idleTimeout))
		}
	})
	return m
}

// Close stops all work, and waits for it to end.
func (m *Manager) Close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	m.stop()
	m.workers.Wait()
}

func (m *Manager) spawn(work func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.workers.Go(work)
	}
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// With calls use with a stored game, which stays loaded meanwhile.
func (m *Manager) With(id int64, use func(*Game) error) error {
	m.mu.Lock()
	s := m.slots[id]
	if s == nil {
		s = &slot{load: sync.OnceValues(func() (*Game, error) { return m.load(id) })}
		m.slots[id] = s
	}
	s.users++
	m.mu.Unlock()

	og, err := s.load()
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		s.users--
		s.lastUsed = time.Now()
		if err != nil && m.slots[id] == s {
			delete(m.slots, id)
		}
	}()
	if err != nil {
		return err
	}
	return use(og)
}

// dropIdle unloads the games last used before a time, unless they have background work.
func (m *Manager) dropIdle(before time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for id, s := range m.slots {
		if s.users > 0 || !s.lastUsed.Before(before) {
			continue
		}
		og, _ := s.load() // a slot that failed to load has been deleted
		if og.jobs.Load() == 0 {
			og.stop()
			m.release(og)
			delete(m.slots, id)
		}
	}
}

// Delete removes a game for good.
func (m *Manager) Delete(id int64) error {
	if err := m.db.Delete(id); err != nil {
		return err
	}

	m.mu.Lock()
	s := m.slots[id]
	delete(m.slots, id)
	m.mu.Unlock()
	if s == nil {
		return nil
	}

	if og, err := s.load(); err == nil {
		og.stop()
		m.mu.Lock()
		defer m.mu.Unlock()
		m.release(og)
	}
	return nil
}
