package usi

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// request is what a go command asks for.
type request struct {
	limits           game.Limits
	ponder, infinite bool
}

// maxNumber is past any real clock or count, and as milliseconds cannot overflow.
const maxNumber = 1e11

// fewMoves is fewer than an engine would by itself share its time among.
const fewMoves = 15

var movePattern = regexp.MustCompile(`^(\d[a-z]|[A-Z]\*)\d[a-z]\+?$`)

var clockKeys = []string{"btime", "wtime", "binc", "winc", "byoyomi"}

// parseGo reads the arguments of a go command for the side to move. It skips
// the words that it cannot use and returns them, since a GUI needs its move anyway.
func parseGo(args []string, toMove game.Side, d dialect) (r request, skipped []string) {
	var clocks [2]clock.Clock
	black := d.black()
	timed := false
	movesToGo := 0
	for len(args) > 0 {
		key := args[0]
		args = args[1:]
		switch key {
		case "ponder":
			r.ponder = true
			continue
		case "infinite":
			r.infinite = true
			continue
		case "searchmoves":
			for ; len(args) > 0 && movePattern.MatchString(args[0]); args = args[1:] {
				r.limits.Only = append(r.limits.Only, args[0])
			}
			continue
		}
		n, ok := number(args)
		if !ok {
			skipped = append(skipped, key)
			continue
		}
		args = args[1:]
		t := time.Duration(n) * time.Millisecond
		timed = timed || slices.Contains(clockKeys, key)
		switch key {
		case "btime":
			clocks[black].Main = t
		case "wtime":
			clocks[black.Other()].Main = t
		case "binc":
			clocks[black].Increment = t
		case "winc":
			clocks[black.Other()].Increment = t
		case "byoyomi":
			clocks[game.Black].Period, clocks[game.White].Period = t, t
		case "movetime":
			r.limits.Time = max(t, time.Millisecond)
		case "nodes":
			r.limits.Nodes = uint64(max(n, 1))
		case "depth":
			r.limits.Depth = int(min(max(n, 1), 1000))
		case "movestogo":
			movesToGo = int(min(n, fewMoves+1))
		case "mate": // UCI's, in moves. A selective search needs more depth than the mate has plies.
			r.limits.Depth = int(min(max(4*n, 1), 1000))
		default:
			skipped = append(skipped, key)
		}
	}

	// Clocks at zero beside another limit mean that the game has no clock.
	own := clocks[toMove]
	if timed && (own != clock.Clock{} || !r.limits.Bounded()) {
		// The last moves before more time comes may share all that is left.
		if movesToGo > 0 && movesToGo <= fewMoves && own.Period == 0 {
			own = clock.Clock{Period: own.Main, Stones: movesToGo}
		}
		r.limits.Clock = &own
	}
	if len(skipped) > 0 {
		r.limits = r.limits.OrDefault()
	}
	r.infinite = r.infinite || !r.limits.Bounded()
	return r, skipped
}

// minMain is less main time than any game begins with.
const minMain = 50 * time.Millisecond

// borrowIncrement lets a move use the increment when little else is left. In USI a move has
// btime + binc. Some controllers add the increment only after the move, as in UCI, so that it
// has btime alone; but from a side's second move on, their btime holds a whole increment too.
// The larger of the two is therefore safe with both, except for the first move.
func (r *request) borrowIncrement(moved bool) {
	c := r.limits.Clock
	if c == nil || c.Period != 0 || c.Main >= c.Increment {
		return
	}
	if moved || c.Main < minMain {
		// The quarter that is saved builds up main time again.
		*c = clock.Clock{Period: c.Increment * 3 / 4}
	}
}

// subtractOverhead takes the option MoveOverhead off the time, for a slow connection.
func (r *request) subtractOverhead(overhead time.Duration) {
	if r.limits.Time > 0 {
		r.limits.Time = max(r.limits.Time-overhead, time.Millisecond)
	}
	if c := r.limits.Clock; c != nil {
		fromPeriod := min(overhead*time.Duration(max(c.Stones, 1)), c.Period)
		fromMain := max(overhead-fromPeriod, 0)
		c.Period -= fromPeriod
		c.Main = max(c.Main-fromMain, 0)
		c.Increment = max(c.Increment-overhead, 0)
	}
}

// number reads the first of args, brought within 0 and largest.
func number(args []string) (n int64, ok bool) {
	if len(args) == 0 {
		return 0, false
	}
	value, err := strconv.ParseFloat(args[0], 64)
	if err != nil || math.IsNaN(value) {
		return 0, false
	}
	return int64(min(max(value, 0), maxNumber)), true
}
