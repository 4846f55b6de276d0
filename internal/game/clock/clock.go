// Package clock holds time controls and time management: [Clock] keeps a player's time,
// [Clock.Budget] decides how much of it a move may use, and [Parse] reads a time control.
package clock

import (
	"sync/atomic"
	"time"
)

// Clock is one player's remaining time under any of the usual controls: sudden
// death, Fischer, byoyomi or Canadian overtime.
type Clock struct {
	Main      time.Duration
	Increment time.Duration // added after each move

	// Overtime begins when Main is spent: Stones moves in each Period.
	// Byoyomi is one stone a period.
	Period time.Duration
	Stones int
	// Spare periods follow the one in progress. Each is lost only when it runs out.
	Spare int
	// PeriodUsed and StonesPlayed describe the period in progress.
	PeriodUsed   time.Duration
	StonesPlayed int
}

// Run lets time pass within a move. A clock that has run out stays at zero: losing
// on time is for a referee to declare.
func (c *Clock) Run(d time.Duration) {
	over := d - c.Main
	c.Main = max(-over, 0)
	if over > 0 && c.Period > 0 {
		used := c.PeriodUsed + over
		periodsLost := min(used/c.Period, time.Duration(c.Spare))
		c.PeriodUsed = min(used-periodsLost*c.Period, c.Period)
		c.Spare -= int(periodsLost)
	}
}

// Spend charges a move that took the given time.
func (c *Clock) Spend(took time.Duration) {
	overtime := took > c.Main && c.Period > 0
	c.Run(took)
	c.Main += c.Increment
	if !overtime {
		return
	}
	c.StonesPlayed++
	if c.StonesPlayed >= c.Stones {
		c.PeriodUsed, c.StonesPlayed = 0, 0
	}
}

// Left returns the longest that the next move may take.
func (c Clock) Left() time.Duration {
	return c.Main + c.Period*time.Duration(1+c.Spare) - c.PeriodUsed
}

// Budget is the time for one move. Target is the soft limit, which a search may pass to
// finish an iteration, and Limit the hard one. Zero is no limit.
type Budget struct {
	Target, Limit time.Duration
	// Free is the part of Target that cannot be saved for a later move.
	Free time.Duration
}

// Fixed returns the budget that uses all of d.
func Fixed(d time.Duration) Budget { return Budget{Target: d, Limit: d, Free: d} }

const (
	// The move overhead, kept back for the move to reach the referee, is time/lagShare
	// within these bounds. Slow games are the ones played over a network.
	lagShare = 25
	minLag   = 40 * time.Millisecond
	maxLag   = time.Second
	// reserve is left out of the shares where no overtime follows, so that a game far
	// longer than expected can still be finished at a millisecond a move.
	reserve = 150 * time.Millisecond
	// hardLimitFactor is how many times its share of the main time a move may use.
	hardLimitFactor = 3
)

// Budget shares out the time for a player with about movesLeft moves to make.
// It never plans to lose a spare period.
func (c Clock) Budget(movesLeft int) Budget {
	var overtime time.Duration
	if c.Period > 0 {
		overtime = (c.Period - c.PeriodUsed) / time.Duration(max(c.Stones-c.StonesPlayed, 1))
	}
	shared := c.Main
	if overtime == 0 {
		shared = max(c.Main-reserve, c.Main/8)
	}
	share := shared/time.Duration(max(movesLeft, 1)) + c.Increment*3/4

	// The increment comes only after the move, so it cannot be spent yet.
	safe := c.Main/2 + overtime
	if overtime > 0 {
		safe = c.Main + overtime
	}
	lag := min(max(safe/lagShare, minLag), maxLag)
	safe = max(safe-lag, safe/4, time.Millisecond)
	return Budget{
		Target: max(min(share+overtime, safe), time.Millisecond),
		Limit:  max(min(share*hardLimitFactor+overtime, safe), time.Millisecond),
		Free:   min(overtime, safe),
	}
}

// Start is the moment from which a move's time counts. A search may be under way before
// it is known, as when pondering. It is safe for concurrent use.
type Start struct{ at atomic.Pointer[time.Time] }

// Set starts the clock.
func (s *Start) Set(t time.Time) { s.at.Store(&t) }

// Time returns the moment, and whether it has been set.
func (s *Start) Time() (time.Time, bool) {
	if t := s.at.Load(); t != nil {
		return *t, true
	}
	return time.Time{}, false
}
