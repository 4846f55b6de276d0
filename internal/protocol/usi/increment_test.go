package usi

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// planner is a game whose engine answers at once, and tells how long it might have taken.
type planner struct {
	game.Game
	budgets chan clock.Budget
}

type plannerEngine struct {
	game.Engine
	budgets chan clock.Budget
}

func (p planner) NewEngine(options game.EngineOptions) game.Engine {
	return plannerEngine{p.Game.NewEngine(options), p.budgets}
}

func (e plannerEngine) Search(
	ctx context.Context, s game.State, limits game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	if limits.Clock != nil {
		e.budgets <- limits.Budget(20)
	}
	return e.Engine.Search(ctx, s, game.Limits{Depth: 1}, nil)
}

// planning returns a function that sends commands which end in a go, and gives the budget for it.
func planning(t *testing.T) func(commands string) clock.Budget {
	c, budgets := config, make(chan clock.Budget, 1)
	c.Game = planner{c.Game, budgets}
	d := testenv.Converse(t, func(in io.Reader, out io.Writer) error { return Serve(t.Context(), c, in, out) })
	return func(commands string) clock.Budget {
		d.Send(commands)
		d.Until(func(line string) bool { return strings.HasPrefix(line, "bestmove") })
		return <-budgets
	}
}

func TestTheIncrementIsPartOfThisMove(t *testing.T) {
	plan := planning(t)
	for _, c := range []struct {
		commands    string
		least, most time.Duration // in milliseconds
	}{
		{"usi\nposition startpos\ngo btime 0 wtime 0 binc 3000 winc 3000", 2000, 3000},
		{"position startpos moves 2e3d 4a3b\ngo btime 800 wtime 0 binc 3000 winc 3000", 2000, 3000},
		{"position startpos moves 2e3d\ngo btime 0 wtime 800 binc 3000 winc 3000", 1, 800},
		{"usinewgame\nposition startpos moves 2e3d 4a3b\ngo btime 800 wtime 0 binc 3000 winc 3000", 1, 800},
		{"uci\nposition startpos\ngo wtime 20 btime 20 winc 3000 binc 3000", 1, 20},
	} {
		if b := plan(c.commands); b.Target < c.least*time.Millisecond || b.Limit >= c.most*time.Millisecond {
			t.Errorf("%q: got %+v", c.commands, b)
		}
	}
}

// The engine takes all the time that it allows itself, under both meanings of btime.
func TestNeitherKindOfControllerSeesAFlagFall(t *testing.T) {
	const ms = time.Millisecond
	for _, control := range [][2]time.Duration{{100, 3000}, {1000, 3000}, {3000, 3000}, {10000, 100}} {
		for _, credit := range []time.Duration{0, control[1] * ms} {
			plan, left, increment, moves := planning(t), control[0]*ms, control[1]*ms, ""
			for turn := range 5 {
				clocks := fmt.Sprintf("btime %d wtime 1 binc %d winc 1", left/ms, increment/ms)
				took := plan(fmt.Sprintf("position startpos moves %s\ngo %s", moves, clocks)).Limit
				if took >= left+credit {
					t.Fatalf("%v: move %d takes %v of %v", control, turn+1, took, left+credit)
				}
				left += increment - took
				moves += []string{"1e1d 5a5b ", "1d1e 5b5a "}[turn%2]
			}
		}
	}
}
