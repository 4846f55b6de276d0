package gtp

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// genmoveHandler returns the handler of a command that finds a move for a colour.
func (s *session) genmoveHandler(r request) handler {
	return handler{1, 1, func(args []string) (_ string, err error) {
		r.side, err = parseSide(args[0])
		if err != nil {
			return "", err
		}
		return s.chooseMove(r)
	}}
}

func (s *session) genmoveAnalyze(r request) (string, error) {
	move, err := s.chooseMove(r)
	if err == nil && !s.streaming {
		s.beginStream()
	}
	return "play " + move, err
}

// chooseMove searches under the clock and, unless only a suggestion is wanted, plays
// the move found.
func (s *session) chooseMove(r request) (string, error) {
	began := time.Now()
	limits := s.moveLimits(r.side)
	a, err := s.search(r, limits.OrDefault())
	if errors.Is(err, game.ErrNoMove) {
		return game.Pass, nil // so that a controller sees the game end
	}
	if err != nil {
		return "", err
	}
	if limits.Clock != nil && !r.suggest {
		s.clocks.spend(r.side, time.Since(began))
	}
	if a.Resign && !s.NeverResign {
		return "resign", nil
	}
	if r.suggest {
		return vertex(a.Best), nil
	}
	s.pondering = s.Ponder && a.Best != game.Pass
	return vertex(a.Best), s.move(r.side, a.Best, false)
}

// ponder starts to think in the opponent's time, if that is wanted, and returns the way to stop.
func (s *session) ponder() (stop func()) {
	ponderer, able := s.Engine.(game.Ponderer)
	if !able || !s.pondering {
		return func() {}
	}
	ctx, cancel := context.WithCancel(s.ctx)
	var thinking sync.WaitGroup
	state := s.withHandicap()
	thinking.Go(func() { ponderer.Ponder(ctx, state) })
	return func() {
		cancel()
		thinking.Wait()
	}
}

// search runs the engine while listening for the line that stops it. A search
// without limits is an analysis: any line ends it, and nothing else does.
func (s *session) search(r request, limits game.Limits) (game.Analysis, error) {
	state := s.withHandicap(game.Move{Side: r.side})
	if len(state.Legal()) == 0 {
		return game.Analysis{}, game.ErrNoMove
	}
	if err := game.GiveTurn(state, r.side); err != nil {
		return game.Analysis{}, err
	}
	only, err := r.allowed(state)
	if err != nil {
		return game.Analysis{}, err
	}
	limits.Only = only
	limits.Lines = r.lines
	limits.Interval = r.interval / 2
	limits.Ownership = r.ownership

	// Step 1. Start the search. Its latest report is printed at each tick.
	var latest atomic.Pointer[game.Analysis]
	var report func(game.Analysis)
	var ticks <-chan time.Time
	if r.interval > 0 {
		s.beginStream()
		ticker := time.NewTicker(r.interval)
		defer ticker.Stop()
		ticks = ticker.C
		report = func(a game.Analysis) { latest.Store(&a) }
	}

	ctx, stop := context.WithCancel(s.ctx)
	defer stop()
	var result game.Analysis
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		if r.cleanup {
			result, err = game.Cleanup(ctx, s.Engine, state, limits)
			return
		}
		result, err = s.Engine.Search(ctx, state, limits, report)
		if err == nil {
			latest.Store(&result)
		}
	}()

	// Step 2. Listen until it is to stop. A channel that is set to nil is no longer heard.
	infinite := !limits.Bounded()
	done := finished
	input := s.input
	if infinite {
		done = nil
	}
	for ctx.Err() == nil && s.writeErr == nil {
		select {
		case <-ticks:
			s.writeInfo(r, latest.Load())
		case line, open := <-input:
			isCommand := open && len(words(line.Text)) > 0
			if isCommand || line.Err != nil {
				s.pending = &line
			}
			if infinite || interrupts(line.Text) {
				stop()
			}
			// Look no further than the next command, which may be meant for later.
			if !open || s.pending != nil {
				input = nil
			}
		case <-done:
			stop()
		case <-ctx.Done():
		}
	}

	// Step 3. Wait for the engine, and print its last report.
	stop()
	<-finished
	if r.interval > 0 && !infinite {
		s.writeInfo(r, latest.Load())
	}
	return result, err
}

// interrupts reports whether a line asks for the move at once.
func interrupts(line string) bool {
	_, args := splitID(words(line))
	isStop := len(args) == 1 && args[0] == "stop"
	return isStop || strings.TrimSpace(line) == "# interrupt"
}

// vertex writes a move as GTP does.
func vertex(move string) string {
	if move == game.Pass {
		return move
	}
	return strings.ToUpper(move)
}
