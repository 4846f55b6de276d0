// Package usi speaks the Universal Shogi Interface.
//
// Start at [Serve], which reads commands. Searches are in search.go and options
// in options.go. [Controller] is the other side, which drives an outside engine.
// The package follows Tord Romstad's draft of 2007, with the
// extensions of Shogidokoro: byoyomi, gameover and checkmate.
package usi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wire"
)

// Config says what to serve.
type Config struct {
	Game    game.Game
	Options game.EngineOptions // the defaults that setoption changes; none is zero
	Version string
}

// session is one conversation with a GUI. One goroutine runs it and does all
// the writing.
type session struct {
	Config
	ctx     context.Context
	engine  game.Engine
	lines   int
	state   game.State
	refused bool // the last position command failed
	search  *search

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
	s := &session{Config: config, ctx: ctx, engine: config.Game.NewEngine(config.Options), lines: 1, state: state, out: out}

	input, quit := wire.Lines(ctx, in), false
	for !quit && s.writeErr == nil && (input != nil || s.search != nil && !s.search.waits) {
		var reports <-chan game.Analysis
		if s.search != nil {
			reports = s.search.reports
		}
		select {
		case line, open := <-input:
			if !open {
				input = nil
			}
			err := line.Err
			if args := strings.Fields(line.Text); len(args) > 0 {
				quit = args[0] == "quit"
				err = s.execute(args[0], args[1:])
			}
			if err != nil {
				s.say("info string error: %v", err)
			}
		case a, open := <-reports:
			s.receive(a, open)
		case <-ctx.Done():
			quit = true
		}
	}
	s.stop()
	return s.writeErr
}

func (s *session) execute(command string, args []string) error {
	switch command {
	case "usi":
		s.say("id name Kishi %s\nid author The Kishi authors", s.Version)
		s.listOptions()
		s.say("usiok")
	case "isready":
		s.say("readyok")
	case "setoption":
		return s.setOption(args)
	case "usinewgame":
		s.stop()
		s.engine.NewGame()
	case "position":
		err := s.position(args)
		s.refused = err != nil
		return err
	case "go":
		s.goCommand(args)
	case "ponderhit":
		s.ponderHit()
	case "stop", "gameover", "quit":
		s.stop()
	case "debug", "register":
	case "d":
		s.say("info string sfen %s", s.state.Position())
	default:
		return fmt.Errorf("unknown command %.40q", command)
	}
	return nil
}

// position reads "startpos|sfen SFEN [moves MOVE ...]". It takes all or nothing.
func (s *session) position(args []string) error {
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	var setup game.Setup
	if len(args) > 1 && args[0] == "sfen" {
		setup = setup.With("position", strings.Join(args[1:], " "))
	} else if len(args) != 1 || args[0] != "startpos" {
		return errors.New(`position takes "startpos" or "sfen" with an SFEN, then any "moves"`)
	}
	state, err := s.Game.Start(setup)
	if err == nil {
		err = game.PlayAll(state, moves)
	}
	if err == nil {
		s.state = state
	}
	return err
}

func (s *session) say(format string, args ...any) {
	if s.writeErr == nil {
		_, s.writeErr = fmt.Fprintf(s.out, format+"\n", args...)
	}
}
