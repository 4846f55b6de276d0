// Package opengame keeps the games that pages have open, and is the authority on
// their moves, clocks and results.
//
// A [Hall] loads each game from the store as a [Table]. A page sees a table through
// a [Frame] (frame.go) and changes it by a [Command] (command.go), which is saved
// before it is answered. collection.go parses the game that is shown, within the budget
// of memory.go, and tree.go edits it. play.go runs a game in progress, ending.go keeps a
// finished one as it was played, and analysis.go and review.go ask the engines about it.
// Games come from create.go, and are imported and written out by file.go.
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
	// unwatched is how long work goes on after a page last asked for changes. A
	// browser lets a hidden page ask only once a minute.
	unwatched = 75 * time.Second
	// forgotten is how long an unused table stays in memory.
	forgotten = 2 * time.Minute
)

// Hall holds the tables.
type Hall struct {
	games   []game.Game
	db      *store.DB
	engines *enginepool.Pool

	ctx     context.Context // ends all background work
	stop    context.CancelFunc
	workers sync.WaitGroup

	reading sync.Mutex // lets one text at a time out of the database

	mu       sync.Mutex
	closed   bool
	tables   map[int64]*seat
	watchers map[string]*analysis
	budget   int
	holdings []holding // the last used last
}

// seat is a table's place in the hall.
type seat struct {
	load  func() (*Table, error)
	users int
	used  time.Time
}

// NewHall returns a hall, which must be closed.
func NewHall(games []game.Game, db *store.DB, engines *enginepool.Pool) *Hall {
	h := &Hall{games: games, db: db, engines: engines, budget: budget, tables: map[int64]*seat{}, watchers: map[string]*analysis{}}
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.spawn(func() {
		for sleep(h.ctx, forgotten/4) {
			h.forget(time.Now().Add(-forgotten))
		}
	})
	return h
}

// Close stops all work, and waits for it to end.
func (h *Hall) Close() {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	h.stop()
	h.workers.Wait()
}

func (h *Hall) spawn(work func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		h.workers.Go(work)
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

// With calls use with a game's table.
func (h *Hall) With(id int64, use func(*Table) error) error {
	h.mu.Lock()
	s := h.tables[id]
	if s == nil {
		s = &seat{load: sync.OnceValues(func() (*Table, error) { return h.load(id) })}
		h.tables[id] = s
	}
	s.users++
	h.mu.Unlock()

	t, err := s.load()
	defer func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		s.users, s.used = s.users-1, time.Now()
		if err != nil && h.tables[id] == s {
			delete(h.tables, id)
		}
	}()
	if err != nil {
		return err
	}
	return use(t)
}

// forget drops the tables last used before a time, unless they have work in hand.
func (h *Hall) forget(before time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for id, s := range h.tables {
		if s.users == 0 && s.used.Before(before) {
			if t, _ := s.load(); t.jobs.Load() == 0 {
				t.stop()
				h.release(t)
				delete(h.tables, id)
			}
		}
	}
}

// Delete removes a game for good.
func (h *Hall) Delete(id int64) error {
	if err := h.db.Delete(id); err != nil {
		return err
	}
	h.mu.Lock()
	s := h.tables[id]
	delete(h.tables, id)
	h.mu.Unlock()
	if s != nil {
		if t, err := s.load(); err == nil {
			t.stop()
			h.mu.Lock()
			defer h.mu.Unlock()
			h.release(t)
		}
	}
	return nil
}
