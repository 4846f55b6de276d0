package clock

import (
	"testing"
	"time"
)

const s = time.Second

func TestSpend(t *testing.T) {
	for _, c := range []struct {
		before Clock
		took   time.Duration
		after  Clock
	}{
		{Clock{Main: 10 * s, Increment: 2 * s}, 3 * s, Clock{Main: 9 * s, Increment: 2 * s}},
		{Clock{Main: s}, 3 * s, Clock{}},
		{Clock{Main: s, Period: 5 * s, Stones: 1}, 3 * s, Clock{Period: 5 * s, Stones: 1}},
		{
			before: Clock{Main: s, Period: 9 * s, Stones: 2},
			took:   3 * s,
			after:  Clock{Period: 9 * s, Stones: 2, PeriodUsed: 2 * s, StonesPlayed: 1},
		},
		{Clock{Period: 9 * s, Stones: 2, PeriodUsed: 2 * s, StonesPlayed: 1}, 3 * s, Clock{Period: 9 * s, Stones: 2}},
		{Clock{Main: s, Period: 5 * s, Stones: 1, Spare: 3}, 12 * s, Clock{Period: 5 * s, Stones: 1, Spare: 1}},
		{Clock{Period: 5 * s, Stones: 1, Spare: 1}, 4 * s, Clock{Period: 5 * s, Stones: 1, Spare: 1}},
	} {
		got := c.before
		got.Spend(c.took)
		if got != c.after {
			t.Errorf("%+v less %v is %+v, want %+v", c.before, c.took, got, c.after)
		}
	}
}

// A player who always takes the whole limit, and lags a little, must not lose on time.
func TestBudgetNeverOverdraws(t *testing.T) {
	for _, c := range []Clock{
		{Main: 60 * s}, {Main: s, Increment: 50 * time.Millisecond}, {Main: s / 5, Increment: 10 * s},
		{Period: s / 10}, {Main: 10 * s, Period: s, Stones: 1}, {Main: s, Period: 30 * s, Stones: 25},
	} {
		for move := range 60 {
			b := c.Budget(20)
			took := b.Limit + 2*time.Millisecond
			if b.Target <= 0 || b.Target > b.Limit || took >= c.Main+c.Period-c.PeriodUsed && move < 40 {
				t.Fatalf("move %d: %+v gives %+v", move, c, b)
			}
			c.Spend(took)
		}
	}
}

func TestALongGameFitsOneSecond(t *testing.T) {
	c := Clock{Main: s}
	for move := range 120 {
		c.Spend(c.Budget(15).Target + time.Millisecond/4)
		if c.Main == 0 {
			t.Fatalf("the flag fell at move %d", move)
		}
	}
}

func TestByoyomiIsUsed(t *testing.T) {
	for _, c := range []Clock{{Period: 30 * s}, {Main: 300 * s, Period: 30 * s, Stones: 1}} {
		if b := c.Budget(20); b.Target < 29*s || b.Limit > c.Main+29*s {
			t.Errorf("%+v gives %+v", c, b)
		}
	}
}
