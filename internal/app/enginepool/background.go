package enginepool

import (
	"context"
	"time"

	"github.com/kishi/kishi/internal/game"
)

const (
	// maxBackgroundTurn is the longest that a [BackgroundEngine] goes on while other background work waits.
	maxBackgroundTurn = 2 * time.Second
	// untilForeground is a time slice that only foreground work cuts short.
	untilForeground = 24 * time.Hour
)

// BackgroundEngine is a [game.Engine] for a long series of bounded searches, such as a review.
//
// It gives way to foreground work between searches. A search of the built-in engine gives way in the
// middle too, and then begins again. With other background work it takes turns of about equal length,
// and so it keeps its turn from one search to the next, until it is closed.
type BackgroundEngine struct {
	pooledEngine
	turn    context.Context
	release func() // or nil, if it has no turn
	// due is when the turn goes to other background work, if any waits.
	due time.Time
}

// Background returns an engine that takes what other work leaves. It must be closed.
func (p *Pool) Background(g game.Game, engine string) *BackgroundEngine {
	request := Request{Game: g, Engine: engine, Priority: Priority{Background: true}}
	if engine == "" {
		request.TimeSlice = untilForeground // an outside engine might have to be killed to stop it
	}
	return &BackgroundEngine{pooledEngine: pooledEngine{pool: p, request: request}}
}

// Search implements [game.Engine].
func (e *BackgroundEngine) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	shared, isShared := e.pool.players[engineKey{e.request.Game.Info().Name, e.request.Engine}]
	if !isShared {
		return e.pooledEngine.Search(ctx, s, limits, report)
	}
	for {
		if err := e.takeTurn(ctx); err != nil {
			return game.Analysis{}, err
		}
		search, cancel := context.WithCancel(ctx)
		unlink := context.AfterFunc(e.turn, cancel)
		found, err := shared.Search(search, s, limits, report)
		preempted := !unlink()
		cancel()
		if !preempted || ctx.Err() != nil {
			return found, withStderr(err, shared)
		}
	}
}

// takeTurn keeps the turn that the engine has, or gives that up and waits for the next.
func (e *BackgroundEngine) takeTurn(ctx context.Context) (err error) {
	some, foreground := e.pool.main.waiting()
	mustYield := foreground || some && !time.Now().Before(e.due)
	if e.release != nil && e.turn.Err() == nil && !mustYield {
		return nil
	}

	e.Close()
	asked := time.Now()
	e.turn, e.release, err = e.pool.main.acquire(ctx, e.request.Priority)
	waited := time.Since(asked)
	e.due = time.Now().Add(min(max(waited, minTimeSlice), maxBackgroundTurn))
	return err
}

// Close gives up the engine's turn. It may search again afterwards.
func (e *BackgroundEngine) Close() {
	if e.release != nil {
		e.release()
		e.release = nil
	}
}
