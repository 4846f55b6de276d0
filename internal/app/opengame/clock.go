package opengame

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/sgf"
)

// Milliseconds is a time as pages send and read it.
type Milliseconds int64

func (m Milliseconds) duration() time.Duration { return time.Duration(m) * time.Millisecond }
func (m Milliseconds) seconds() string         { return strconv.FormatFloat(float64(m)/1000, 'f', -1, 64) }

// Clock is a player's time at the start of a turn, as pages and the database have it:
// sudden death, Fischer with an increment, or byoyomi. A [clock.Clock] does its arithmetic.
type Clock struct {
	Main      Milliseconds `json:"main"`
	Increment Milliseconds `json:"increment"`
	Period    Milliseconds `json:"period"`
	Periods   int64        `json:"periods"`
}

const (
	maxClockTime = Milliseconds(24 * time.Hour / time.Millisecond)
	maxPeriods   = 100
)

func (c Clock) check() error {
	switch {
	case min(c.Main, c.Increment, c.Period) < 0 || max(c.Main, c.Increment, c.Period) > maxClockTime:
		return errors.New("a clock's times must be from 0 to 24 hours")
	case c.Periods < 0 || c.Periods > maxPeriods || (c.Periods == 0) != (c.Period == 0):
		return fmt.Errorf("byoyomi needs a period, and from 1 to %d of them", maxPeriods)
	case c.left() == 0:
		return errors.New("the clock has no time on it")
	}
	return nil
}

func (c Clock) toClock() *clock.Clock {
	k := &clock.Clock{Main: c.Main.duration(), Increment: c.Increment.duration()}
	if c.Periods > 0 {
		k.Period = c.Period.duration()
		k.Stones = 1
		k.Spare = int(c.Periods - 1)
	}
	return k
}

// left returns how long a move may take.
func (c Clock) left() Milliseconds { return Milliseconds(c.toClock().Left().Milliseconds()) }

// spend charges a move that took less than was left.
func (c *Clock) spend(took Milliseconds) {
	k := c.toClock()
	k.Spend(took.duration())
	c.setFrom(k)
}

// elapse charges a turn that ended with no move.
func (c *Clock) elapse(took Milliseconds) { c.setFrom(c.after(took)) }

func (c *Clock) setFrom(k *clock.Clock) {
	c.Main = Milliseconds(k.Main.Milliseconds())
	c.Periods = min(c.Periods, int64(k.Spare+1))
}

// withdrawIncrement takes back what a move earned, some time into the player's turn. It
// leaves a moment to play, so that nobody loses by an undo.
func (c *Clock) withdrawIncrement(spent Milliseconds) {
	const moment = 1000
	c.Main = max(c.Main-c.Increment, min(c.Main, spent+moment))
}

// wasTimed reports whether a node's move was made on the clock. The side is "B" or "W".
func wasTimed(n *sgf.Node, side string) bool {
	_, timed := n.Get(side + "L")
	return timed
}

// after returns the clock some time into a turn.
func (c Clock) after(spent Milliseconds) *clock.Clock {
	k := c.toClock()
	k.Run(spent.duration())
	return k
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
