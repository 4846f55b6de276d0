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
	// holdBestMove says that bestmove must wait for the GUI, even if the engine is done.
	holdBestMove bool
}

func (s *session) goCommand(args []string, arrived time.Time) {
	s.stop()
	if s.badPosition {
		s.send("info string the last position was refused, so this search is of %s", s.state.Position())
	}
	if len(args) > 0 && args[0] == "mate" && !s.uci {
		s.goMate(args[1:])
		return
	}
	r, skipped := parseGo(s.toUSI(args), s.state.ToMove(), s.dialect)
	if len(skipped) > 0 {
		words := strings.Join(skipped, " ")
		s.send("info string error: go ignores %.80q, which it does not know or has no number for", words)
	}
	if len(r.limits.Only) > 0 {
		legal := s.state.Legal()
		isLegal := func(move string) bool { return slices.Contains(legal, move) }
		illegal := slices.DeleteFunc(slices.Clone(r.limits.Only), isLegal)
		if len(illegal) > 0 {
			s.send("info string error: searchmoves ignores %.80q, which is not legal here", s.formatMoves(illegal...))
		}
	}

	if !s.uci && r.limits.Clock != nil {
		r.borrowIncrement(s.hasMoved())
	}
	r.subtractOverhead(s.overhead)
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
	side := s.state.ToMove()
	ply := len(s.state.Moves())
	first, timed := s.firstTimed[side]
	if !timed || ply <= first {
		s.firstTimed[side] = ply
	}
	return timed && ply > first
}

func (s *session) start(r request, state game.State) {
	ctx, cancel := context.WithCancel(s.ctx)
	reports := make(chan game.Analysis, 16)
	s.search = &search{request: r, state: state, cancel: cancel, reports: reports, holdBestMove: r.ponder || r.infinite}
	limits := r.limits
	if r.infinite {
		limits.Time, limits.Clock = 0, nil
	}
	limits.Lines = s.lines
	limits.Book = s.book && !s.analysing && s.lines == 1 && suitsBook(limits)
	engine := s.engine.use()
	go func() {
		defer close(reports)
		// The only error is that there is no move, and no report means "resign".
		a, err := engine.Search(ctx, state, limits, func(a game.Analysis) { reports <- a })
		if err == nil {
			reports <- a
		}
	}()
}

// suitsBook reports whether a search is for a move in a game, rather than for analysis.
// With byoyomi alone there is no time to be saved, so the period is used.
func suitsBook(l game.Limits) bool {
	canSaveTime := l.Clock != nil && (l.Clock.Main > 0 || l.Clock.Increment > 0 || l.Clock.Stones > 0)
	timed := l.Time > 0 || canSaveTime
	return timed && l.Depth == 0 && l.Nodes == 0 && len(l.Only) == 0
}

// receive handles a report, or the end of them.
func (s *session) receive(a game.Analysis, open bool) {
	if open {
		s.search.latest = a
		s.sendInfo(a)
		return
	}
	s.search.reports = nil
	if !s.search.holdBestMove {
		s.stop()
	}
}

// stop ends the search, if there is one, and gives its answer.
func (s *session) stop() {
	if s.mateSearch != nil {
		s.mateSearch.cancel()
		s.checkmate(<-s.mateSearch.proof)
	}
	stopped := s.search
	if stopped == nil {
		return
	}
	stopped.cancel()
	if stopped.reports != nil {
		for a := range stopped.reports {
			s.receive(a, true)
		}
	}
	s.search = nil

	a := stopped.latest
	switch {
	case a.Best == "":
		if outcome := stopped.state.Outcome(); outcome != nil {
			winner := s.Game.Info().Sides[outcome.Winner]
			s.send("info string the game is over: %s wins by %s", winner, outcome.Reason)
		}
		s.send("bestmove %s", s.noMove())
	case len(a.Candidates[0].PV) > 1:
		s.send("bestmove %s ponder %s", s.formatMoves(a.Best), s.formatMoves(a.Candidates[0].PV[1]))
	default:
		s.send("bestmove %s", s.formatMoves(a.Best))
	}
}

// ponderHit starts the clock of the search that is under way.
func (s *session) ponderHit(arrived time.Time) {
	if s.search == nil || !s.search.ponder {
		return
	}
	s.search.limits.Start.Set(arrived)
	s.search.ponder = false
	s.search.holdBestMove = s.search.infinite
	if s.search.reports == nil && !s.search.holdBestMove {
		s.stop()
	}
}

func (s *session) sendInfo(a game.Analysis) {
	nps := float64(a.Nodes) / max(a.Elapsed, time.Microsecond).Seconds()
	for i, c := range a.Candidates {
		score := ""
		if c.Mate != 0 {
			score = fmt.Sprint(" score mate ", s.mateDistance(c.Mate))
		} else if c.Score != nil {
			score = fmt.Sprint(" score cp ", *c.Score)
		}
		s.send("info depth %d multipv %d%s nodes %d nps %.0f time %d pv %s",
			a.Depth, i+1, score, a.Nodes, nps, a.Elapsed.Milliseconds(), s.formatMoves(c.PV...))
	}
}
