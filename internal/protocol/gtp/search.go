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

// moving returns the handler of a command that finds a move for a colour.
func (s *session) moving(r request) handler {
	return handler{1, 1, func(args []string) (_ string, err error) {
		r.side, err = parseSide(args[0])
		if err != nil {
			return "", err
		}
		return s.chooseMove(r)
	}}
}

// streaming returns the handler of a command that takes a request.
func (s *session) streaming(kata bool, run func(request) (string, error)) handler {
	return handler{0, unlimited, func(args []string) (string, error) {
		r, err := s.parseRequest(args, kata)
		if err != nil {
			return "", err
		}
		return run(r)
	}}
}

func (s *session) genmoveAnalyze(r request) (string, error) {
	move, err := s.chooseMove(r)
	if err == nil && !s.begun {
		s.begin()
	}
	return "play " + move, err
}

// chooseMove searches under the clock and, unless only a suggestion is wanted, plays
// the move found.
func (s *session) chooseMove(r request) (string, error) {
	began, limits := time.Now(), s.moveLimits(r.side)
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
	if a.Resign {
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
	state := s.meant()
	thinking.Go(func() { ponderer.Ponder(ctx, state) })
	return func() {
		cancel()
		thinking.Wait()
	}
}

func (s *session) analyze(r request) (string, error) {
	// A controller that analyses is showing a record, and goes on whatever play answers.
	s.Lenient = true
	_, err := s.search(r, game.Limits{})
	return "", err
}

// search runs the engine while listening for the line that stops it. A search
// without limits is an analysis: any line ends it, and nothing else does.
func (s *session) search(r request, limits game.Limits) (game.Analysis, error) {
	state := s.meant(game.Move{Side: r.side})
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
	limits.Only, limits.Lines, limits.Interval, limits.Ownership = only, r.lines, r.interval/2, r.ownership

	var latest atomic.Pointer[game.Analysis]
	var report func(game.Analysis)
	var ticks <-chan time.Time
	if r.interval > 0 {
		s.begin()
		ticker := time.NewTicker(r.interval)
		defer ticker.Stop()
		ticks, report = ticker.C, func(a game.Analysis) { latest.Store(&a) }
	}

	ctx, stop := context.WithCancel(s.ctx)
	defer stop()
	var result game.Analysis
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		if r.cleanup {
			result, err = game.Cleanup(ctx, s.Engine, state, limits)
		} else if result, err = s.Engine.Search(ctx, state, limits, report); err == nil {
			latest.Store(&result)
		}
	}()

	endless := !limits.Bounded()
	done, input := finished, s.input
	if endless {
		done = nil
	}
	for ctx.Err() == nil && s.writeErr == nil {
		select {
		case <-ticks:
			s.writeInfo(r, latest.Load())
		case line, open := <-input:
			if open && len(words(line.Text)) > 0 || line.Err != nil {
				s.held = &line
			}
			if endless || interrupts(line.Text) {
				stop()
			}
			// Look no further than the next command, which may be meant for later.
			if !open || s.held != nil {
				input = nil
			}
		case <-done:
			stop()
		case <-ctx.Done():
		}
	}
	stop()
	<-finished
	if r.interval > 0 && !endless {
		s.writeInfo(r, latest.Load())
	}
	return result, err
}

// interrupts reports whether a line asks for the move at once.
func interrupts(line string) bool {
	_, args := splitID(words(line))
	return strings.TrimSpace(line) == "# interrupt" || len(args) == 1 && args[0] == "stop"
}

// vertex writes a move as GTP does.
func vertex(move string) string {
	if move == game.Pass {
		return move
	}
	return strings.ToUpper(move)
}
