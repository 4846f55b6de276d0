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

// timeControl is the part of a clock that stays the same through a game.
type timeControl struct {
	running           bool
	increment, period time.Duration
	stones            int
	stale             bool // the board has been cleared since
}

// UnsupportedLimits names the limits that the engine has no command for.
func (c *Controller) UnsupportedLimits(limits game.Limits) (names []string) {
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

// sendLimits tells the engine the limits of its next move, as exactly as its commands
// allow. The standard ones know only clocks, in whole seconds.
func (c *Controller) sendLimits(ctx context.Context, side game.Side, limits game.Limits) error {
	all := fmt.Sprint(decimal(limits.Time), " ", limits.Nodes, " ", limits.Depth)
	exact, err := c.set(ctx, "kishi-limits", all, true)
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
		roundedUp := (limits.Time + time.Second - 1).Truncate(time.Second)
		k = &clock.Clock{Period: roundedUp, Stones: 1}
	}
	return c.sendClock(ctx, side, k)
}

// set gives a setting a value, if that is wanted or an earlier one must be
// undone, and reports whether the engine now has it.
func (c *Controller) set(ctx context.Context, setting, value string, wanted bool) (bool, error) {
	old := c.lastSent[setting]
	if old == value {
		return true, nil
	}
	if old == "" && !wanted {
		return false, nil
	}
	taken, err := c.trySend(ctx, setting+" "+value)
	if taken {
		c.lastSent[setting] = value
	}
	return taken, err
}

func decimal(d time.Duration) string {
	return strconv.FormatFloat(d.Round(time.Millisecond).Seconds(), 'f', -1, 64)
}

// sendClock sends the time control if it is new, and the time left.
func (c *Controller) sendClock(ctx context.Context, side game.Side, k *clock.Clock) (err error) {
	if k == nil {
		if c.timeControl.running {
			_, err = c.trySend(ctx, "time_settings 0 1 0") // no limit
		}
		c.timeControl = timeControl{}
		return err
	}
	readsDecimals := c.knows["kata-time_settings"]
	seconds := func(d time.Duration, round func(float64) float64) string {
		if readsDecimals {
			return decimal(d)
		}
		return strconv.Itoa(int(round(d.Seconds())))
	}
	t := timeControl{running: true, increment: k.Increment, period: k.Period}
	if k.Period > 0 {
		t.stones = max(k.Stones, 1)
	}
	if t != c.timeControl {
		// An engine that cannot be told of an increment finds it in time_left.
		main, period := seconds(k.Main, math.Ceil), seconds(k.Period, math.Ceil)
		command := fmt.Sprint("time_settings ", main, " ", period, " ", t.stones)
		if readsDecimals && k.Increment > 0 && k.Period == 0 {
			command = fmt.Sprint("kata-time_settings fischer ", decimal(k.Main), " ", decimal(k.Increment))
		}
		if _, err := c.trySend(ctx, command); err != nil {
			return err
		}
		c.timeControl = t
	}

	left, stones := k.Main, 0
	if left == 0 && k.Period > 0 {
		left, stones = k.Period-k.PeriodUsed, t.stones-k.StonesPlayed
	}
	_, err = c.trySend(ctx, fmt.Sprint("time_left ", colour(side), " ", seconds(left, math.Floor), " ", stones))
	return err
}
