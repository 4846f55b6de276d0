package cli

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/compute/hugepages"
	"github.com/kishi/kishi/internal/game"
)

// engineFlags configures a built-in engine.
type engineFlags struct {
	Threads int    `help:"Threads to search with (default: all cores)." placeholder:"N"`
	Memory  int    `help:"Megabytes for the engine's table or tree (default: 32 to 192, by the engine)." placeholder:"MB"`
	Seed    uint64 `help:"Seed for an engine that uses chance." placeholder:"N"`
}

// options returns those of an engine whose memory can be had, along with more tables of so many megabytes.
func (f engineFlags) options(more ...int) (game.EngineOptions, error) {
	options, err := f.inRange()
	if err != nil {
		return options, err
	}
	if err := hugepages.Check(append(more, f.Memory)...); err != nil {
		return options, fmt.Errorf("--memory %d: %w", f.Memory, err)
	}
	return options, nil
}

func (f engineFlags) inRange() (game.EngineOptions, error) {
	if f.Memory < 0 || f.Memory > game.MaxMemoryMB {
		return game.EngineOptions{}, fmt.Errorf("--memory must be from 1 to %d", game.MaxMemoryMB)
	}
	return game.EngineOptions{Threads: f.Threads, MemoryMB: f.Memory, Seed: f.Seed}, checkThreads(f.Threads)
}

func checkThreads(threads int) error {
	if threads < 0 || threads > game.MaxThreads {
		return fmt.Errorf("--threads must be from 1 to %d", game.MaxThreads)
	}
	return nil
}

// limitFlags bounds a search.
type limitFlags struct {
	Time  *time.Duration `help:"Time for a move, such as 500ms (default: 2s if nothing else limits it)." placeholder:"T"`
	Nodes uint64         `aliases:"playouts,visits" help:"Nodes for a move. In Go they are also called --playouts or --visits." placeholder:"N"`
}

func (f limitFlags) limits() (game.Limits, error) {
	limits := game.Limits{Nodes: f.Nodes}
	if f.Time != nil {
		limits.Time = *f.Time
		if limits.Time <= 0 {
			return limits, errors.New("--time must be more than zero")
		}
	}
	return limits, nil
}

// positionFlags names a position without a record.
type positionFlags struct {
	Position string `help:"Position to start from, in the game's notation." placeholder:"P"`
	Moves    string `help:"Moves to play first, with spaces between." placeholder:"MOVES"`
}

// state returns the game after the moves. An empty value of the setup is the game's default.
func (f positionFlags) state(g game.Game, setup game.Setup) (game.State, error) {
	all := game.Setup{"position": f.Position}
	maps.Copy(all, setup)
	maps.DeleteFunc(all, func(_, value string) bool { return value == "" })
	state, err := g.Start(all)
	if err != nil {
		return nil, err
	}
	return state, game.PlayAll(state, strings.Fields(f.Moves))
}
