package problems

import (
	"time"

	"github.com/kishi/kishi/internal/system/store"
)

const day = 24 * time.Hour

// intervals are the waits after a failure, and after each review passed since.
var intervals = []time.Duration{10 * time.Minute, day, 3 * day, 7 * day, 21 * day}

// State is how a problem stands with the player.
type State string

// The states.
const (
	Untried State = "new"
	Solved  State = "solved"
	Waiting State = "waiting" // it was failed, and will come back
	Due     State = "due"
)

func stateOf(p store.Practice, tried bool, now time.Time) State {
	switch {
	case !tried:
		return Untried
	case p.Due.IsZero():
		return Solved
	case p.Due.After(now):
		return Waiting
	}
	return Due
}

// isSolved reports whether a problem's last try solved it, and no other is due.
func isSolved(p store.Practice, tried bool, now time.Time) bool {
	state := stateOf(p, tried, now)
	passedReview := state == Waiting && p.Step > 0
	return state == Solved || passedReview
}

// schedule returns when a problem is next due, after a try. Solving one before it is due
// proves nothing, since its answer was just seen.
func schedule(p store.Practice, solved bool, now time.Time) store.Practice {
	switch {
	case !solved:
		return store.Practice{Due: now.Add(intervals[0])}
	case p.Due.IsZero() || p.Due.After(now):
		return p
	case p.Step+1 >= len(intervals):
		return store.Practice{Step: len(intervals)}
	}
	return store.Practice{Step: p.Step + 1, Due: now.Add(intervals[p.Step+1])}
}
