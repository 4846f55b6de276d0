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
	// mostMain caps what increments add up to, and mostPerMove a single move. Zero is no cap.
	mostMain, mostPerMove time.Duration
}

// spend charges a side for its move.
func (c *clocks) spend(side game.Side, took time.Duration) {
	k := c.sides[side]
	k.Spend(took)
	if c.mostMain > 0 {
		k.Main = min(k.Main, c.mostMain)
	}
}

// capped returns the time for a side's move if its clock alone would allow more than the cap, or else 0.
func (c *clocks) capped(side game.Side) time.Duration {
	const movesLeft = 40
	k, most := c.sides[side], clock.Clock{Period: c.mostPerMove}.Budget(1).Limit
	if c.mostPerMove == 0 || k == nil || k.Budget(1).Limit <= most {
		return 0
	}
	return min(most, k.Budget(movesLeft).Target)
}

func (c *clocks) reset() {
	for side := range c.sides {
		c.sides[side] = nil
		if c.initial != nil {
			c.sides[side] = new(*c.initial)
		}
	}
}

// numbers reads seconds and counts. Values past any real clock are cut down to
// fit, and a clock that has run out may be reported as negative.
func numbers(args []string) (values [4]float64, err error) {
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

func (c *clocks) timeSettings(args []string) (string, error) {
	v, err := numbers(args)
	if err != nil {
		return "", err
	}
	*c = clocks{initial: &clock.Clock{Main: seconds(v[0]), Period: seconds(v[1]), Stones: int(v[2])}}
	// A period with no stones is the specification's way to say "no limit", and
	// some controllers say it with no time at all.
	if v[1] > 0 && v[2] < 1 || v[0]+v[1] == 0 {
		c.initial = nil
	}
	c.reset()
	return "", nil
}

func (c *clocks) kgsTimeSettings(args []string) (string, error) {
	switch system, rest := strings.ToLower(args[0]), args[1:]; {
	case system == "none" && len(rest) == 0:
		return c.timeSettings(nil)
	case system == "absolute" && len(rest) == 1, system == "canadian" && len(rest) == 3:
		return c.timeSettings(rest)
	case system == "fischer" && len(rest) == 2, system == "fischer-capped" && len(rest) == 4:
		v, err := numbers(rest)
		if err != nil {
			return "", err
		}
		*c = clocks{initial: &clock.Clock{Main: seconds(v[0]), Increment: seconds(v[1])}, mostMain: seconds(v[2]), mostPerMove: seconds(v[3])}
		c.reset()
		return "", nil
	case system == "byoyomi" && len(rest) == 3:
		v, err := numbers(rest)
		if err != nil {
			return "", err
		}
		// Spare periods are kept as a guard against lag.
		*c = clocks{initial: &clock.Clock{Main: seconds(v[0]), Period: seconds(v[1] * min(v[2], 1)), Stones: 1}, byoyomi: true}
		c.reset()
		return "", nil
	}
	return "", errSyntax
}

func (c *clocks) timeLeft(args []string) (string, error) {
	side, err := parseSide(args[0])
	if err != nil {
		return "", err
	}
	v, err := numbers(args[1:])
	if err != nil {
		return "", err
	}
	left, count := seconds(v[0]), int(v[1])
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
		k.Main, k.Period, k.Stones = 0, max(k.Period, left), max(k.Stones, count)
		k.PeriodUsed, k.StonesPlayed = k.Period-left, k.Stones-count
	}
	c.sides[side] = &k
	return "", nil
}

// setLimits reads "SECONDS NODES DEPTH" for each move, with 0 for no limit. The
// limits that the engine was started with still hold.
func (s *session) setLimits(args []string) (string, error) {
	v, timeErr := numbers(args[:1])
	nodes, nodesErr := strconv.ParseUint(args[1], 10, 64)
	depth, depthErr := strconv.ParseUint(args[2], 10, 30)
	if cmp.Or(timeErr, nodesErr, depthErr) != nil {
		return "", errSyntax
	}
	s.asked = game.Limits{Time: seconds(v[0]), Nodes: nodes, Depth: int(depth)}
	return "", nil
}

// moveLimits returns the limits of a side's next move.
func (s *session) moveLimits(side game.Side) game.Limits {
	limits := s.Limits
	limits.Time, limits.Nodes = tighter(limits.Time, s.asked.Time), tighter(limits.Nodes, s.asked.Nodes)
	limits.Time = tighter(limits.Time, s.clocks.capped(side))
	limits.Depth, limits.Clock = tighter(limits.Depth, s.asked.Depth), s.clocks.sides[side]
	return limits
}

// tighter returns the lower of two limits, of which zero is none.
func tighter[T time.Duration | uint64 | int](a, b T) T { return cmp.Or(min(a, b), a, b) }
