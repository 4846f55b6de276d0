package usi

import (
	"math"
	"regexp"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/clock"
	"github.com/kishi/kishi/internal/game"
)

// request is what a go command asks for.
type request struct {
	limits           game.Limits
	ponder, infinite bool
}

// largest is past any real clock or count, and as milliseconds cannot overflow.
const largest = 1e11

var moveForm = regexp.MustCompile(`^(\d[a-z]|[A-Z]\*)\d[a-z]\+?$`)

// parseGo reads the arguments of a go command for the side to move. It skips
// the words that it cannot use and returns them, since a GUI needs its move anyway.
func parseGo(args []string, toMove game.Side) (r request, skipped []string) {
	var clocks [2]clock.Clock
	timed := false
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
			for ; len(args) > 0 && moveForm.MatchString(args[0]); args = args[1:] {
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
		d := time.Duration(n) * time.Millisecond
		switch key {
		case "btime":
			clocks[game.Black].Main, timed = d, true
		case "wtime":
			clocks[game.White].Main, timed = d, true
		case "binc":
			clocks[game.Black].Increment, timed = d, true
		case "winc":
			clocks[game.White].Increment, timed = d, true
		case "byoyomi":
			clocks[game.Black].Period, clocks[game.White].Period, timed = d, d, true
		case "movetime":
			r.limits.Time = max(d, time.Millisecond)
		case "nodes":
			r.limits.Nodes = uint64(max(n, 1))
		case "depth":
			r.limits.Depth = int(min(max(n, 1), 1000))
		case "movestogo": // the engine's own guess is safe under any such control
		default:
			skipped = append(skipped, key)
		}
	}
	// Clocks at zero beside another limit mean that the game has no clock.
	if own := clocks[toMove]; timed && (own != clock.Clock{} || !r.limits.Bounded()) {
		r.limits.Clock = &own
	}
	if len(skipped) > 0 {
		r.limits = r.limits.OrDefault()
	}
	r.infinite = r.infinite || !r.limits.Bounded()
	return r, skipped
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
	return int64(min(max(value, 0), largest)), true
}
