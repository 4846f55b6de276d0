package gtp

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// timing is the part of a clock that stays the same through a game.
type timing struct {
	running           bool
	increment, period time.Duration
	stones            int
	stale             bool // the board has been cleared since
}

// Unheeded names the limits that the engine has no command for.
func (c *Controller) Unheeded(limits game.Limits) (names []string) {
	if c.knows["kishi-limits"] {
		return nil
	}
	if limits.Nodes > 0 && !c.knows["kata-set-param"] {
		names = append(names, "a node limit")
	}
	if limits.Depth > 0 {
		names = append(names, "a depth limit")
	}
	switch {
	case limits.Clock == nil && (limits.Time == 0 || c.knows["kata-set-param"]):
	case !c.knows["time_settings"]:
		names = append(names, "a time limit")
	case limits.Time%time.Second != 0:
		names = append(names, "a fraction of a second for a move")
	}
	return names
}

// limit tells the engine the limits of its next move, as exactly as its commands
// allow. The standard ones know only clocks, in whole seconds.
func (c *Controller) limit(ctx context.Context, side game.Side, limits game.Limits) error {
	exact, err := c.set(ctx, "kishi-limits", fmt.Sprint(decimal(limits.Time), " ", limits.Nodes, " ", limits.Depth), true)
	if err == nil && !exact {
		// An engine keeps the limits of its own configuration until it is given one.
		const none = "1000000000"
		visits, seconds := none, none
		if limits.Nodes > 0 {
			visits = fmt.Sprint(limits.Nodes)
		}
		if limits.Time > 0 {
			seconds = decimal(limits.Time)
		}
		_, err = c.set(ctx, "kata-set-param maxVisits", visits, limits.Nodes > 0)
		if err == nil {
			exact, err = c.set(ctx, "kata-set-param maxTime", seconds, limits.Time > 0)
		}
	}
	if err != nil {
		return err
	}
	k := limits.Clock
	if k == nil && limits.Time > 0 && !exact {
		k = &clock.Clock{Period: (limits.Time + time.Second - 1).Truncate(time.Second), Stones: 1}
	}
	return c.setClock(ctx, side, k)
}

// set gives a setting a value, if that is wanted or an earlier one must be
// undone, and reports whether the engine now has it.
func (c *Controller) set(ctx context.Context, setting, value string, wanted bool) (bool, error) {
	if old := c.told[setting]; old == value || old == "" && !wanted {
		return old == value, nil
	}
	taken, err := c.offer(ctx, setting+" "+value)
	if taken {
		c.told[setting] = value
	}
	return taken, err
}

func decimal(d time.Duration) string {
	return strconv.FormatFloat(d.Round(time.Millisecond).Seconds(), 'f', -1, 64)
}

// setClock sends the time control if it is new, and the time left.
func (c *Controller) setClock(ctx context.Context, side game.Side, k *clock.Clock) (err error) {
	if k == nil {
		if c.timed.running {
			_, err = c.offer(ctx, "time_settings 0 1 0") // no limit
		}
		c.timed = timing{}
		return err
	}
	fine := c.knows["kata-time_settings"] // such engines also read decimals
	seconds := func(d time.Duration, round func(float64) float64) string {
		if fine {
			return decimal(d)
		}
		return strconv.Itoa(int(round(d.Seconds())))
	}
	t := timing{running: true, increment: k.Increment, period: k.Period}
	if k.Period > 0 {
		t.stones = max(k.Stones, 1)
	}
	if t != c.timed {
		// An engine that cannot be told of an increment finds it in time_left.
		command := fmt.Sprint("time_settings ", seconds(k.Main, math.Ceil), " ", seconds(k.Period, math.Ceil), " ", t.stones)
		if fine && k.Increment > 0 && k.Period == 0 {
			command = fmt.Sprint("kata-time_settings fischer ", decimal(k.Main), " ", decimal(k.Increment))
		}
		if _, err := c.offer(ctx, command); err != nil {
			return err
		}
		c.timed = t
	}
	left, stones := k.Main, 0
	if left == 0 && k.Period > 0 {
		left, stones = k.Period-k.PeriodUsed, t.stones-k.StonesPlayed
	}
	_, err = c.offer(ctx, fmt.Sprint("time_left ", colour(side), " ", seconds(left, math.Floor), " ", stones))
	return err
}
