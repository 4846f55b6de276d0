// Package usi speaks the Universal Shogi Interface. It follows Tord Romstad's draft of
// 2007, with the extensions of Shogidokoro: byoyomi, gameover and checkmate.
//
// [Serve] is the engine's side:
//
//	serve.go    the session, and the switch over commands; start here
//	options.go  the options: listing them, and setoption
//	limits.go   the arguments of go
//	search.go   go, stop and ponderhit, with info and bestmove
//	mate.go     go mate
//	engine.go   when the engine's memory is allocated and cleared
//	uci.go      what differs for a GUI that speaks UCI
//
// [Controller] is the other side, which drives an outside engine. It is in controller*.go.
package usi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// Config says what to serve.
type Config struct {
	Game    game.Game
	Options game.EngineOptions // the defaults that setoption changes; none is zero
	Version string
	// OwnsProcess says that the process does nothing else, so that its garbage collector may
	// be held to the size of the table.
	OwnsProcess bool
	// ListParameters lists the options of a [game.Tunable] game, which are otherwise hidden.
	ListParameters bool
}

// session is one conversation with a GUI. One goroutine runs it and does all
// the writing.
type session struct {
	Config
	ctx context.Context
	dialect
	settings
	engine      engineSlot
	state       game.State
	badPosition bool // the last position command failed
	// firstTimed has, for each side, the ply at which it was first on the clock in this game.
	firstTimed map[game.Side]int
	// At most one of these is under way.
	search     *search
	mateSearch *mateSearch

	out      io.Writer
	writeErr error
}

// Serve answers commands until "quit", the end of the input or the end of ctx.
// At the end of the input a search with a limit may finish, as a script expects.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	state, err := config.Game.Start(nil)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{
		Config:     config,
		ctx:        ctx,
		settings:   settings{lines: 1, book: true, game: config.Game},
		state:      state,
		firstTimed: map[game.Side]int{},
		out:        out,
	}
	s.rebuildEngine()

	input := withTimes(ctx, transport.Lines(ctx, in))
	quit := false
	for !quit && s.writeErr == nil && (input != nil || s.answerComing()) {
		var reports <-chan game.Analysis
		var proof <-chan *game.Proof
		if s.search != nil {
			reports = s.search.reports
		} else if s.mateSearch != nil {
			proof = s.mateSearch.proof
		}
		select {
		case line, open := <-input:
			if !open {
				input = nil
				s.mateSearch.abandon()
			}
			err := line.Err
			if args := strings.Fields(line.Text); len(args) > 0 {
				quit = args[0] == "quit"
				err = s.execute(args[0], args[1:], line)
			}
			if err != nil {
				s.send("info string error: %v", err)
			}
		case a, open := <-reports:
			s.receive(a, open)
		case p := <-proof:
			s.checkmate(p)
		case <-ctx.Done():
			quit = true
		}
	}
	s.stop()
	return s.writeErr
}

// answerComing reports whether a search is under way that will answer without another command.
func (s *session) answerComing() bool {
	return s.mateSearch != nil || s.search != nil && !s.search.holdBestMove
}

// timedLine is a line with the time at which it came.
type timedLine struct {
	transport.Line
	at time.Time
}

// withTimes reads a few lines ahead of the session, to note their times.
func withTimes(ctx context.Context, lines <-chan transport.Line) <-chan timedLine {
	arrivals := make(chan timedLine, 8)
	go func() {
		defer close(arrivals)
		for line := range lines {
			select {
			case arrivals <- timedLine{line, time.Now()}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return arrivals
}

func (s *session) execute(command string, args []string, line timedLine) error {
	switch command {
	case "usi", "uci":
		s.dialect = newDialect(command == "uci", s.state)
		s.send("id name Kishi %s\nid author The Kishi authors", s.Version)
		s.listOptions()
		s.send("%sok", command)
	case "isready":
		if s.search == nil && s.mateSearch == nil {
			s.engine.allocate(s.ctx, s.Game)
		}
		s.send("readyok")
	case "setoption":
		return s.setOption(line.Text)
	case "usinewgame", "ucinewgame", "gameover":
		// Under USI the clock starts right after usinewgame, so the table is best emptied sooner.
		s.stop()
		s.engine.newGame()
		clear(s.firstTimed)
	case "position":
		err := s.position(args)
		s.badPosition = err != nil
		return err
	case "go":
		s.goCommand(args, line.at)
	case "ponderhit":
		s.ponderHit(line.at)
	case "stop", "quit":
		s.stop()
	case "debug", "register":
	case "d":
		s.send("info string sfen %s", s.state.Position())
	case "eval":
		return s.eval()
	default:
		return fmt.Errorf("unknown command %.40q", command)
	}
	return nil
}

// position reads "startpos|sfen SFEN|fen FEN [moves MOVE ...]". It takes all or nothing.
func (s *session) position(args []string) error {
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	var setup game.Setup
	switch {
	case len(args) == 1 && args[0] == "startpos":
	case len(args) > 1 && args[0] == "sfen":
		setup = setup.With("position", strings.Join(args[1:], " "))
	case len(args) > 1 && args[0] == "fen":
		setup = setup.With("position", withHands(args[1:]))
	default:
		return errors.New(`position takes "startpos", or "sfen" or "fen" with a position, then any "moves"`)
	}

	state, err := s.Game.StartProblem(setup)
	if err != nil {
		return err
	}
	if err := game.PlayAll(state, s.toUSI(moves)); err != nil {
		if s.uci && len(moves) <= game.MaxMoves {
			failed := moves[len(state.Moves())]
			err = fmt.Errorf("%.20q is refused; in USI, %w", failed, err)
		}
		return err
	}
	s.state = state
	return nil
}

// eval prints the static evaluation. It asks an engine of its own, since the other may be searching.
func (s *session) eval() error {
	evaluator, ok := s.game.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 1}).(game.StaticEvaluator)
	if !ok {
		return errors.New("this engine cannot explain its evaluation")
	}
	for line := range strings.Lines(evaluator.StaticEvaluation(s.state, 0)) {
		s.send("%s", strings.TrimRight("info string "+line, " \n"))
	}
	return nil
}

func (s *session) send(format string, args ...any) {
	if s.writeErr == nil {
		_, s.writeErr = fmt.Fprintf(s.out, format+"\n", args...)
	}
}
