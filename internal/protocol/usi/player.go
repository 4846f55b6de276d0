package usi

import (
	"context"
	"runtime/debug"

	"github.com/kishi/kishi/internal/game"
)

// player is the engine, kept so that reserving and emptying its table happen off the clock.
type player struct {
	engine game.Engine
	// reserved says that it has its memory, and learned that it has searched in this game.
	reserved, learned bool
}

// What the process may take beyond the table before garbage is collected, in megabytes.
const spareMB, threadMB = 40, 2

// The collector aims 3% below its limit, and would run all the time if that were below the table.
const headroomShare = 25

// renew replaces the engine with one that has the current options and no memory yet.
func (s *session) renew() {
	reserved := s.engine.reserved
	s.engine = player{engine: s.game.NewEngine(s.Options)}
	if s.Alone {
		// Left to itself, the collector lets garbage grow as large as the table.
		debug.SetMemoryLimit(int64(s.Options.MemoryMB+s.Options.MemoryMB/headroomShare+spareMB+threadMB*s.Options.Threads) << 20)
	}
	if reserved {
		s.release()
	}
}

// release gives back the memory of a table that is no longer used.
func (s *session) release() {
	if s.Alone {
		debug.FreeOSMemory()
	}
}

func (p *player) use() game.Engine {
	p.reserved, p.learned = true, true
	return p.engine
}

// ready makes the engine reserve its memory.
func (p *player) ready(ctx context.Context, g game.Game) {
	if start, err := g.Start(nil); err == nil && !p.reserved {
		_, _ = p.use().Search(ctx, start, game.Limits{Nodes: 1}, nil) // the start has moves
		p.forget()
	}
}

func (p *player) forget() {
	if p.learned {
		p.engine.NewGame()
		p.learned = false
	}
}
