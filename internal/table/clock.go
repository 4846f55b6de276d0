package table

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/clock"
	"github.com/kishi/kishi/sgf"
)

// Milliseconds is a time as pages send and read it.
type Milliseconds int64

func (m Milliseconds) duration() time.Duration { return time.Duration(m) * time.Millisecond }
func (m Milliseconds) seconds() string         { return strconv.FormatFloat(float64(m)/1000, 'f', -1, 64) }

// Clock is a player's time at the start of a turn: sudden death, Fischer with an
// increment, or byoyomi with periods that are lost only when they run out.
type Clock struct {
	Main      Milliseconds `json:"main"`
	Increment Milliseconds `json:"increment"`
	Period    Milliseconds `json:"period"`
	Periods   int64        `json:"periods"`
}

const (
	longestTime = Milliseconds(24 * time.Hour / time.Millisecond)
	mostPeriods = 100
)

func (c Clock) check() error {
	switch {
	case min(c.Main, c.Increment, c.Period) < 0 || max(c.Main, c.Increment, c.Period) > longestTime:
		return errors.New("a clock's times must be from 0 to 24 hours")
	case c.Periods < 0 || c.Periods > mostPeriods || (c.Periods == 0) != (c.Period == 0):
		return fmt.Errorf("byoyomi needs a period, and from 1 to %d of them", mostPeriods)
	case c.left() == 0:
		return errors.New("the clock has no time on it")
	}
	return nil
}

// left returns how long a move may take.
func (c Clock) left() Milliseconds { return c.Main + c.Period*Milliseconds(c.Periods) }

// spend charges a move that took less than was left.
func (c *Clock) spend(took Milliseconds) {
	if over := took - c.Main; over > 0 {
		c.Periods -= int64(over / c.Period)
	}
	c.Main = max(c.Main-took, 0) + c.Increment
}

// forEngine returns the clock as an engine takes it, some time into a turn. Its
// spare periods are left out, so that the engine never plans to lose one.
func (c Clock) forEngine(spent Milliseconds) *clock.Clock {
	own := &clock.Clock{Main: max(c.Main-spent, 0).duration(), Increment: c.Increment.duration()}
	if c.Periods > 0 {
		own.Period, own.Stones, own.PeriodUsed = c.Period.duration(), 1, (max(spent-c.Main, 0) % c.Period).duration()
	}
	return own
}

// writeControl puts the time control in a record's root.
func (c Clock) writeControl(root *sgf.Node) {
	root.Set("TM", c.Main.seconds())
	if c.Periods > 0 {
		root.Set("OT", fmt.Sprintf("%dx%s byo-yomi", c.Periods, c.Period.seconds()))
	} else if c.Increment > 0 {
		root.Set("OT", c.Increment.seconds()+" fischer")
	}
}

// writeLeft puts the time left after a move in its node. The side is "B" or "W".
func (c Clock) writeLeft(n *sgf.Node, side string) {
	if c.Main > 0 {
		n.Set(side+"L", c.Main.seconds())
	} else {
		n.Set(side+"L", c.Period.seconds())
		n.Set("O"+side, strconv.FormatInt(c.Periods, 10))
	}
}
