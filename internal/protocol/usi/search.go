package usi

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
)

// search is a go command that has not yet had its bestmove.
type search struct {
	request
	state  game.State
	cancel context.CancelFunc
	// reports is closed when the engine returns, and is then set to nil. The last
	// report is the engine's result.
	reports chan game.Analysis
	latest  game.Analysis
	// waits says that bestmove must wait for the GUI, even if the engine is done.
	waits bool
}

func (s *session) goCommand(args []string, arrived time.Time) {
	s.stop()
	if s.refused {
		s.say("info string the last position was refused, so this search is of %s", s.state.Position())
	}
	if len(args) > 0 && args[0] == "mate" && !s.uci {
		s.goMate(args[1:])
		return
	}
	r, skipped := parseGo(s.read(args), s.state.ToMove(), s.dialect)
	if len(skipped) > 0 {
		s.say("info string error: go ignores %.80q, which it does not know or has no number for", strings.Join(skipped, " "))
	}
	if len(r.limits.Only) > 0 {
		legal := s.state.Legal()
		if illegal := slices.DeleteFunc(slices.Clone(r.limits.Only), func(m string) bool { return slices.Contains(legal, m) }); len(illegal) > 0 {
			s.say("info string error: searchmoves ignores %.80q, which is not legal here", s.write(illegal...))
		}
	}
	if !s.uci && r.limits.Clock != nil {
		r.drawOnIncrement(s.hasMoved())
	}
	r.leave(s.overhead)
	// A GUI's clock has run since it sent the line, however long the commands before it took.
	r.limits.Start = new(clock.Start)
	if r.limits.Clock == nil {
		arrived = time.Now()
	}
	if !r.ponder {
		r.limits.Start.Set(arrived)
	}
	s.start(r, s.state)
}

// hasMoved reports whether the side to move was on the clock earlier in this game, and notes that it is now.
func (s *session) hasMoved() bool {
	side, ply := s.state.ToMove(), len(s.state.Moves())
	first, timed := s.firstTimed[side]
	if !timed || ply <= first {
		s.firstTimed[side] = ply
	}
	return timed && ply > first
}

func (s *session) start(r request, state game.State) {
	ctx, cancel := context.WithCancel(s.ctx)
	reports := make(chan game.Analysis, 16)
	s.search = &search{request: r, state: state, cancel: cancel, reports: reports, waits: r.ponder || r.infinite}
	limits := r.limits
	if r.infinite {
		limits.Time, limits.Clock = 0, nil
	}
	limits.Lines, limits.Book = s.lines, s.book && !s.analysing && s.lines == 1 && suitsBook(limits)
	engine := s.engine.use()
	go func() {
		defer close(reports)
		// The only error is that there is no move, and no report means "resign".
		if a, err := engine.Search(ctx, state, limits, func(a game.Analysis) { reports <- a }); err == nil {
			reports <- a
		}
	}()
}

// suitsBook reports whether a search is for a move in a game, rather than for analysis.
// With byoyomi alone there is no time to be saved, so the period is used.
func suitsBook(l game.Limits) bool {
	timed := l.Time > 0 || l.Clock != nil && (l.Clock.Main > 0 || l.Clock.Increment > 0 || l.Clock.Stones > 0)
	return timed && l.Depth == 0 && l.Nodes == 0 && len(l.Only) == 0
}

// receive handles a report, or the end of them.
func (s *session) receive(a game.Analysis, open bool) {
	if open {
		s.search.latest = a
		s.sayInfo(a)
		return
	}
	s.search.reports = nil
	if !s.search.waits {
		s.stop()
	}
}

// stop ends the search, if there is one, and gives its answer.
func (s *session) stop() {
	if s.mating != nil {
		s.mating.cancel()
		s.checkmate(<-s.mating.proof)
	}
	halted := s.search
	if halted == nil {
		return
	}
	halted.cancel()
	if halted.reports != nil {
		for a := range halted.reports {
			s.receive(a, true)
		}
	}
	s.search = nil
	switch a := halted.latest; {
	case a.Best == "":
		if outcome := halted.state.Outcome(); outcome != nil {
			s.say("info string the game is over: %s wins by %s", s.Game.Info().Sides[outcome.Winner], outcome.Reason)
		}
		s.say("bestmove %s", s.noMove())
	case len(a.Candidates[0].PV) > 1:
		s.say("bestmove %s ponder %s", s.write(a.Best), s.write(a.Candidates[0].PV[1]))
	default:
		s.say("bestmove %s", s.write(a.Best))
	}
}

// ponderHit starts the clock of the search that is under way.
func (s *session) ponderHit(arrived time.Time) {
	if s.search == nil || !s.search.ponder {
		return
	}
	s.search.limits.Start.Set(arrived)
	s.search.ponder, s.search.waits = false, s.search.infinite
	if s.search.reports == nil && !s.search.waits {
		s.stop()
	}
}

func (s *session) sayInfo(a game.Analysis) {
	rate := float64(a.Nodes) / max(a.Elapsed, time.Microsecond).Seconds()
	for i, c := range a.Candidates {
		score := ""
		if c.Mate != 0 {
			score = fmt.Sprint(" score mate ", s.mateDistance(c.Mate))
		} else if c.Score != nil {
			score = fmt.Sprint(" score cp ", *c.Score)
		}
		s.say("info depth %d multipv %d%s nodes %d nps %.0f time %d pv %s",
			a.Depth, i+1, score, a.Nodes, rate, a.Elapsed.Milliseconds(), s.write(c.PV...))
	}
}
