package usi

import (
	"context"
	"runtime/debug"

	"github.com/kishi/kishi/internal/game"
)

// engineSlot holds the engine, so that its transposition table is allocated and cleared off the clock.
type engineSlot struct {
	engine    game.Engine
	allocated bool // it has its memory
	searched  bool // in this game
}

// What the process may take beyond the table before garbage is collected, in megabytes.
const spareMB, threadMB = 40, 2

// The collector aims 3% below its limit, and would run all the time if that were below the table.
const headroomShare = 25

// rebuildEngine replaces the engine with one that has the current options and no memory yet.
func (s *session) rebuildEngine() {
	allocated := s.engine.allocated
	s.engine = engineSlot{engine: s.game.NewEngine(s.Options)}
	if s.OwnsProcess {
		// Left to itself, the collector lets garbage grow as large as the table.
		tableMB := s.Options.MemoryMB
		limitMB := tableMB + tableMB/headroomShare + spareMB + threadMB*s.Options.Threads
		debug.SetMemoryLimit(int64(limitMB) << 20)
	}
	if allocated {
		s.freeMemory()
	}
}

// freeMemory gives back the memory of a table that is no longer used.
func (s *session) freeMemory() {
	if s.OwnsProcess {
		debug.FreeOSMemory()
	}
}

func (e *engineSlot) use() game.Engine {
	e.allocated, e.searched = true, true
	return e.engine
}

// allocate makes the engine take its memory, which it does on its first search.
func (e *engineSlot) allocate(ctx context.Context, g game.Game) {
	start, err := g.Start(nil)
	if err != nil || e.allocated {
		return
	}
	_, _ = e.use().Search(ctx, start, game.Limits{Nodes: 1}, nil) // the start has moves
	e.newGame()
}

func (e *engineSlot) newGame() {
	if e.searched {
		e.engine.NewGame()
		e.searched = false
	}
}
