package gtp

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// clocks holds both players' time. The engine runs its own clock, since a
// controller need not send time_left.
type clocks struct {
	initial *clock.Clock // nil for no limit
	sides   [2]*clock.Clock
	// byoyomi says that time_left counts periods, not stones.
	byoyomi bool
	// maxMain caps what increments add up to, and maxPerMove a single move. Zero is no cap.
	maxMain, maxPerMove time.Duration
}

// spend charges a side for its move.
func (c *clocks) spend(side game.Side, took time.Duration) {
	k := c.sides[side]
	k.Spend(took)
	if c.maxMain > 0 {
		k.Main = min(k.Main, c.maxMain)
	}
}

// capped returns the time for a side's move if its clock alone would allow more than the cap, or else 0.
func (c *clocks) capped(side game.Side) time.Duration {
	const movesLeft = 40
	k := c.sides[side]
	if c.maxPerMove == 0 || k == nil {
		return 0
	}
	limit := clock.Clock{Period: c.maxPerMove}.Budget(1).Limit
	if k.Budget(1).Limit <= limit {
		return 0
	}
	return min(limit, k.Budget(movesLeft).Target)
}

func (c *clocks) reset() {
	for side := range c.sides {
		c.sides[side] = nil
		if c.initial != nil {
			c.sides[side] = new(*c.initial)
		}
	}
}

// parseNumbers reads seconds and counts. Values past any real clock are cut down to
// fit, and a clock that has run out may be reported as negative.
func parseNumbers(args []string) (values [4]float64, err error) {
	for i, arg := range args {
		value, err := strconv.ParseFloat(arg, 64)
		if err != nil || math.IsNaN(value) {
			return values, errSyntax
		}
		values[i] = min(max(value, 0), 1e8)
	}
	return values, nil
}

func seconds(value float64) time.Duration { return time.Duration(value * float64(time.Second)) }

// timeSettings reads "MAIN PERIOD STONES", which is Canadian overtime.
func (c *clocks) timeSettings(args []string) (string, error) {
	v, err := parseNumbers(args)
	if err != nil {
		return "", err
	}
	main := v[0]
	period, stones := v[1], v[2]
	*c = clocks{}
	// A period with no stones is the specification's way to say "no limit", and
	// some controllers say it with no time at all.
	noLimit := period > 0 && stones < 1 || main+period == 0
	if !noLimit {
		c.initial = &clock.Clock{Main: seconds(main), Period: seconds(period), Stones: int(stones)}
	}
	c.reset()
	return "", nil
}

// timeSystems has the count of numbers after each name of kgs-time_settings and kata-time_settings.
var timeSystems = map[string]int{
	"none":           0,
	"absolute":       1, // main
	"canadian":       3, // main, period, stones
	"byoyomi":        3, // main, period, periods
	"fischer":        2, // main, increment
	"fischer-capped": 4, // main, increment, cap on main, cap on a move
}

func (c *clocks) kgsTimeSettings(args []string) (string, error) {
	system, args := strings.ToLower(args[0]), args[1:]
	count, known := timeSystems[system]
	if !known || len(args) != count {
		return "", errSyntax
	}
	v, err := parseNumbers(args)
	if err != nil {
		return "", err
	}

	switch system {
	case "fischer", "fischer-capped":
		*c = clocks{
			initial:    &clock.Clock{Main: seconds(v[0]), Increment: seconds(v[1])},
			maxMain:    seconds(v[2]),
			maxPerMove: seconds(v[3]),
		}
	case "byoyomi":
		// Spare periods are kept as a guard against lag.
		period := seconds(v[1] * min(v[2], 1))
		*c = clocks{initial: &clock.Clock{Main: seconds(v[0]), Period: period, Stones: 1}, byoyomi: true}
	default:
		return c.timeSettings(args)
	}
	c.reset()
	return "", nil
}

// timeLeft reads "COLOUR SECONDS COUNT". The count is 0 in main time.
func (c *clocks) timeLeft(args []string) (string, error) {
	side, err := parseSide(args[0])
	if err != nil {
		return "", err
	}
	v, err := parseNumbers(args[1:])
	if err != nil {
		return "", err
	}
	left := seconds(v[0])
	count := int(v[1])
	var k clock.Clock
	if c.initial != nil {
		k = *c.initial
	} else if left == 0 && count == 0 {
		return "", nil // sent in games without a clock
	}
	k.Main = left
	if count > 0 {
		if c.byoyomi {
			count = 1
		}
		k.Main = 0
		k.Period = max(k.Period, left)
		k.PeriodUsed = k.Period - left
		k.Stones = max(k.Stones, count)
		k.StonesPlayed = k.Stones - count
	}
	c.sides[side] = &k
	return "", nil
}

// setLimits reads "SECONDS NODES DEPTH" for each move, with 0 for no limit. The
// limits that the engine was started with still hold.
func (s *session) setLimits(args []string) (string, error) {
	v, timeErr := parseNumbers(args[:1])
	nodes, nodesErr := strconv.ParseUint(args[1], 10, 64)
	depth, depthErr := strconv.ParseUint(args[2], 10, 30)
	if cmp.Or(timeErr, nodesErr, depthErr) != nil {
		return "", errSyntax
	}
	s.moveLimit = game.Limits{Time: seconds(v[0]), Nodes: nodes, Depth: int(depth)}
	return "", nil
}

// moveLimits returns the limits of a side's next move.
func (s *session) moveLimits(side game.Side) game.Limits {
	limits := s.Limits
	limits.Time = tighter(limits.Time, s.moveLimit.Time)
	limits.Time = tighter(limits.Time, s.clocks.capped(side))
	limits.Nodes = tighter(limits.Nodes, s.moveLimit.Nodes)
	limits.Depth = tighter(limits.Depth, s.moveLimit.Depth)
	limits.Clock = s.clocks.sides[side]
	return limits
}

// tighter returns the lower of two limits, of which zero is none.
func tighter[T time.Duration | uint64 | int](a, b T) T { return cmp.Or(min(a, b), a, b) }
