package cli

import (
	"errors"
	"fmt"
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

// options checks the flags, and that the engine's memory can be allocated along with more tables
// of so many megabytes.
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

// inRange is options without the check of the memory that is free.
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

// validRate reports whether a learning rate is one that the commands accept, which NaN is not.
func validRate(rate float64) bool { return rate > 0 && rate <= 0.1 }
