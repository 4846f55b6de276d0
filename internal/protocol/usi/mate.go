package usi

import (
	"context"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// mating is a "go mate" that has not yet had its checkmate.
type mating struct {
	cancel  context.CancelFunc
	proof   chan *game.Proof // nil if the prover failed
	endless bool
}

// abandonedMate is how long "go mate infinite" goes on once nobody is left to stop it.
const abandonedMate = 10 * time.Second

// goMate reads "MILLISECONDS" or "infinite".
func (s *session) goMate(args []string) {
	prover, ok := s.Game.(game.Prover)
	if !ok {
		s.say("checkmate notimplemented")
		return
	}
	milliseconds, limited := number(args)
	if !limited {
		milliseconds = largest
	}
	// The solver's table takes the place of the engine's.
	if s.engine.reserved {
		s.renew()
	}
	ctx, cancel := context.WithTimeout(s.ctx, time.Duration(milliseconds)*time.Millisecond)
	m, state, options := &mating{cancel, make(chan *game.Proof, 1), !limited}, s.state.Clone(), s.Options
	s.mating = m
	go func() {
		proof, _ := prover.Prove(ctx, state, game.Question{Brief: true}, options)
		m.proof <- proof
	}()
}

// abandon says that the input has ended.
func (m *mating) abandon() {
	if m != nil && m.endless {
		time.AfterFunc(abandonedMate, m.cancel)
	}
}

func (s *session) checkmate(p *game.Proof) {
	s.mating.cancel()
	s.mating = nil
	defer s.release()
	if p == nil {
		s.say("checkmate notimplemented")
		return
	}
	s.say("info nodes %d", p.Nodes)
	switch p.Result {
	case game.NoMate:
		s.say("checkmate nomate")
	case game.MateWithin:
		s.say("info string a shorter mate has not been ruled out")
		fallthrough
	case game.Mate:
		s.say("checkmate %s", s.write(p.Line...))
	default:
		s.say("checkmate timeout")
	}
}
