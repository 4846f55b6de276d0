// Package usi speaks the Universal Shogi Interface.
//
// Start at [Serve], which reads commands. Searches are in search.go, mates in mate.go,
// options in options.go, and what differs for a GUI that speaks UCI in dialect.go.
// [Controller] is the other side, which drives an outside engine. The package follows
// Tord Romstad's draft of 2007, with the extensions of Shogidokoro: byoyomi, gameover
// and checkmate.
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
	// Alone says that the process does nothing else, so that its garbage collector may
	// be held to the size of the table.
	Alone bool
}

// session is one conversation with a GUI. One goroutine runs it and does all
// the writing.
type session struct {
	Config
	ctx context.Context
	dialect
	settings
	engine  player
	state   game.State
	refused bool // the last position command failed
	// firstTimed has, for each side, the ply at which it was first on the clock in this game.
	firstTimed map[game.Side]int
	// At most one of these is under way.
	search *search
	mating *mating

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
	s := &session{firstTimed: map[game.Side]int{}, Config: config, ctx: ctx, settings: settings{lines: 1, book: true, game: config.Game}, state: state, out: out}
	s.renew()

	input, quit := stamped(ctx, transport.Lines(ctx, in)), false
	for !quit && s.writeErr == nil && (input != nil || s.search != nil && !s.search.waits || s.mating != nil) {
		var reports <-chan game.Analysis
		var proof <-chan *game.Proof
		if s.search != nil {
			reports = s.search.reports
		} else if s.mating != nil {
			proof = s.mating.proof
		}
		select {
		case line, open := <-input:
			if !open {
				input = nil
				s.mating.abandon()
			}
			err := line.Err
			if args := strings.Fields(line.Text); len(args) > 0 {
				quit = args[0] == "quit"
				err = s.execute(args[0], args[1:], line)
			}
			if err != nil {
				s.say("info string error: %v", err)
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

// arrival is a line with the time at which it came.
type arrival struct {
	transport.Line
	at time.Time
}

// stamped reads a few lines ahead of the session, to note their times.
func stamped(ctx context.Context, lines <-chan transport.Line) <-chan arrival {
	arrivals := make(chan arrival, 8)
	go func() {
		defer close(arrivals)
		for line := range lines {
			select {
			case arrivals <- arrival{line, time.Now()}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return arrivals
}

func (s *session) execute(command string, args []string, line arrival) error {
	switch command {
	case "usi", "uci":
		s.dialect = newDialect(command == "uci", s.state)
		s.say("id name Kishi %s\nid author The Kishi authors", s.Version)
		s.listOptions()
		s.say("%sok", command)
	case "isready":
		if s.search == nil && s.mating == nil {
			s.engine.ready(s.ctx, s.Game)
		}
		s.say("readyok")
	case "setoption":
		return s.setOption(line.Text)
	case "usinewgame", "ucinewgame", "gameover":
		// Under USI the clock starts right after usinewgame, so the table is best emptied sooner.
		s.stop()
		s.engine.forget()
		clear(s.firstTimed)
	case "position":
		err := s.position(args)
		s.refused = err != nil
		return err
	case "go":
		s.goCommand(args, line.at)
	case "ponderhit":
		s.ponderHit(line.at)
	case "stop", "quit":
		s.stop()
	case "debug", "register":
	case "d":
		s.say("info string sfen %s", s.state.Position())
	case "eval":
		return s.trace()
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
	if len(args) > 1 && args[0] == "sfen" {
		setup = setup.With("position", strings.Join(args[1:], " "))
	} else if len(args) > 1 && args[0] == "fen" {
		setup = setup.With("position", bracketed(args[1:]))
	} else if len(args) != 1 || args[0] != "startpos" {
		return errors.New(`position takes "startpos", or "sfen" or "fen" with a position, then any "moves"`)
	}
	state, err := s.Game.StartProblem(setup)
	if err != nil {
		return err
	}
	if err := game.PlayAll(state, s.read(moves)); err != nil {
		if played := len(state.Moves()); s.uci && len(moves) <= game.MaxMoves {
			err = fmt.Errorf("%.20q is refused; in USI, %w", moves[played], err)
		}
		return err
	}
	s.state = state
	return nil
}

// trace explains the evaluation. It asks an engine of its own, since the other may be searching.
func (s *session) trace() error {
	evaluator, ok := s.game.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 1}).(game.StaticEvaluator)
	if !ok {
		return errors.New("this engine cannot explain its evaluation")
	}
	for line := range strings.Lines(evaluator.StaticEvaluation(s.state, 0)) {
		s.say("%s", strings.TrimRight("info string "+line, " \n"))
	}
	return nil
}

func (s *session) say(format string, args ...any) {
	if s.writeErr == nil {
		_, s.writeErr = fmt.Fprintf(s.out, format+"\n", args...)
	}
}
