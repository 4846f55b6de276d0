package usi

import (
	"fmt"
	"slices"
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

// longest is in milliseconds. It is past any real clock, and cannot overflow.
const longest = 1e11

// parseGo reads the arguments of a go command for the given position.
func parseGo(args []string, state game.State) (r request, err error) {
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
			for legal := state.Legal(); len(args) > 0 && slices.Contains(legal, args[0]); args = args[1:] {
				r.limits.Only = append(r.limits.Only, args[0])
			}
			continue
		}
		if len(args) == 0 {
			return r, fmt.Errorf("go: %.40q is unknown or lacks its number", key)
		}
		n, err := strconv.ParseInt(args[0], 10, 64)
		if err != nil {
			return r, fmt.Errorf("go: %.40q is followed by %.40q, which is not a number", key, args[0])
		}
		args = args[1:]
		d := time.Duration(min(max(n, 0), longest)) * time.Millisecond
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
			return r, fmt.Errorf("go: %.40q is unknown", key)
		}
	}
	// Clocks at zero beside another limit mean that the game has no clock.
	if own := clocks[state.ToMove()]; timed && (own != clock.Clock{} || !r.limits.Bounded()) {
		r.limits.Clock = &own
	}
	r.infinite = r.infinite || !r.limits.Bounded()
	return r, nil
}
