package usi

import (
	"context"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// mateSearch is a "go mate" that has not yet had its checkmate.
type mateSearch struct {
	cancel   context.CancelFunc
	proof    chan *game.Proof // nil if the prover failed
	infinite bool
}

// abandonedMateTime is how long "go mate infinite" goes on once nobody is left to stop it.
const abandonedMateTime = 10 * time.Second

// goMate reads "MILLISECONDS" or "infinite".
func (s *session) goMate(args []string) {
	prover, ok := s.Game.(game.Prover)
	if !ok {
		s.send("checkmate notimplemented")
		return
	}
	milliseconds, limited := number(args)
	if !limited {
		milliseconds = maxNumber
	}
	// The solver's table takes the place of the engine's.
	if s.engine.allocated {
		s.rebuildEngine()
	}
	ctx, cancel := context.WithTimeout(s.ctx, time.Duration(milliseconds)*time.Millisecond)
	m := &mateSearch{cancel: cancel, proof: make(chan *game.Proof, 1), infinite: !limited}
	s.mateSearch = m
	state := s.state.Clone()
	options := s.Options
	go func() {
		proof, _ := prover.Prove(ctx, state, game.Question{Brief: true}, options)
		m.proof <- proof
	}()
}

// abandon says that the input has ended.
func (m *mateSearch) abandon() {
	if m != nil && m.infinite {
		time.AfterFunc(abandonedMateTime, m.cancel)
	}
}

// checkmate ends a mate search, and gives its answer.
func (s *session) checkmate(p *game.Proof) {
	s.mateSearch.cancel()
	s.mateSearch = nil
	defer s.freeMemory()
	if p == nil {
		s.send("checkmate notimplemented")
		return
	}
	s.send("info nodes %d", p.Nodes)
	switch p.Result {
	case game.NoMate:
		s.send("checkmate nomate")
	case game.MateWithin:
		s.send("info string a shorter mate has not been ruled out")
		fallthrough
	case game.Mate:
		s.send("checkmate %s", s.formatMoves(p.Line...))
	default:
		s.send("checkmate timeout")
	}
}
