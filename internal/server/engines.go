package server

import (
	"context"
	"sync/atomic"

	"github.com/kishi/kishi/internal/game"
)

// engines holds one engine for each game and runs one search at a time, so that
// threads and memory stay bounded however many pages are open.
type engines struct {
	byGame  map[string]game.Engine
	turn    chan struct{} // full while a search runs
	waiting atomic.Int32
}

func newEngines(games []game.Game, options game.EngineOptions) *engines {
	e := &engines{byGame: map[string]game.Engine{}, turn: make(chan struct{}, 1)}
	for _, g := range games {
		e.byGame[g.Info().Name] = g.NewEngine(options)
	}
	return e
}

// use waits its turn, unless ctx ends first, and runs work with a game's engine.
func (e *engines) use(ctx context.Context, name string, work func(game.Engine) error) error {
	e.waiting.Add(1)
	select {
	case e.turn <- struct{}{}:
		e.waiting.Add(-1)
		defer func() { <-e.turn }()
		return work(e.byGame[name])
	case <-ctx.Done():
		e.waiting.Add(-1)
		return ctx.Err()
	}
}

// wanted reports whether a request is waiting its turn.
func (e *engines) wanted() bool { return e.waiting.Load() > 0 }
