package alphabeta

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// control is what the threads of one search share.
type control struct {
	ctx      context.Context
	began    time.Time
	start    *clock.Start
	budget   clock.Budget
	maxNodes uint64
	nodes    atomic.Uint64
	// enough says that the search would have ended by now, if the clock were running.
	enough, stop atomic.Bool
}

func newControl(ctx context.Context, limits game.Limits, movesLeft int) *control {
	c := &control{ctx: ctx, began: time.Now(), start: limits.Start, budget: limits.Budget(movesLeft), maxNodes: limits.Nodes}
	if c.start == nil {
		c.start = new(clock.Start)
		c.start.Set(c.began)
	}
	return c
}

func (c *control) outOfTime() bool {
	start, running := c.start.Time()
	return running && (c.enough.Load() || c.budget.Limit > 0 && time.Since(start) >= c.budget.Limit)
}

// spent reports whether the search has had a share of the time that it could save. Time
// spent pondering counts towards that.
func (c *control) spent(share float64) bool {
	b := c.budget
	return b.Target < b.Limit && time.Since(c.began) > b.Free+time.Duration(share*float64(b.Target-b.Free))
}
