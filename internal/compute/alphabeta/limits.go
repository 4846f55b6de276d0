package alphabeta

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// control is the limits of one search, and the state that its threads share to keep them.
type control struct {
	ctx      context.Context
	began    time.Time
	start    *clock.Start // when the clock began to run, which is later than began after pondering
	budget   clock.Budget
	maxNodes uint64
	nodes    atomic.Uint64
	// softStop says that the search would have ended by now, were it not pondering.
	softStop atomic.Bool
	stop     atomic.Bool
}

func newControl(ctx context.Context, limits game.Limits, movesLeft int) *control {
	c := &control{
		ctx:      ctx,
		began:    time.Now(),
		start:    limits.Start,
		budget:   limits.Budget(movesLeft),
		maxNodes: limits.Nodes,
	}
	if c.start == nil {
		c.start = new(clock.Start)
		c.start.Set(c.began)
	}
	return c
}

func (c *control) outOfTime() bool {
	start, running := c.start.Time()
	if !running {
		return false
	}
	pastHardLimit := c.budget.Limit > 0 && time.Since(start) >= c.budget.Limit
	return pastHardLimit || c.softStop.Load()
}

// pastSoftLimit reports whether the search has used a share of the time that it could save. Time
// spent pondering counts towards that.
func (c *control) pastSoftLimit(share float64) bool {
	b := c.budget
	softLimit := b.Free + time.Duration(share*float64(b.Target-b.Free))
	return b.Target < b.Limit && time.Since(c.began) > softLimit
}
