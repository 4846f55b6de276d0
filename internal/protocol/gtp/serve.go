// Package gtp speaks the Go Text Protocol, version 2, for any game of black and
// white stones.
//
// Start at [Serve], which frames commands and answers. The commands are listed
// in commands.go, and live in board.go, handicap.go, record.go, score.go, time.go,
// search.go, kata.go and gogui.go. [Controller] is the other side, which drives an
// outside engine. The package follows Gunnar Farnebäck's specification (draft 2,
// 2002), with the analysis commands of Leela Zero and KataGo, and the extensions of
// KGS and GoGui.
package gtp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/system/disk"
)

// Config says what to serve.
type Config struct {
	Game    game.Game
	Engine  game.Engine
	Setup   game.Setup
	Name    string // "Kishi" if empty
	Version string
	// Lenient makes play carry out a move that breaks a rule, such as a ko retaken at once.
	Lenient bool
	// Ponder has an engine that can do so think on after its move, until the next command.
	Ponder bool
	// Limits bounds each move, along with any clock that the controller sets.
	Limits game.Limits
	// Files writes those that the controller names. It may be nil.
	Files *disk.Outputs
	// Log receives the reasons that GTP's fixed error messages have no room for.
	Log io.Writer
}

// session is one conversation with a controller.
type session struct {
	Config
	ctx      context.Context
	commands map[string]handler
	state    game.State
	earlier  []stretch // of the game before state, whose own history begins after them
	clocks   clocks
	// pondering says that the engine has moved, and its opponent has yet to.
	pondering bool
	asked     game.Limits // by the controller, for each move

	input <-chan transport.Line
	held  *transport.Line // a line that arrived during a search
	out   io.Writer
	// id is that of the command in hand, and begun says that its answer has been opened.
	id       string
	begun    bool
	quit     bool
	writeErr error
}

// Serve answers commands until "quit", the end of the input or the end of ctx.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	state, err := config.Game.Start(config.Setup)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{Config: config, ctx: ctx, state: state, input: transport.Lines(ctx, in), out: out}
	s.commands = s.commandTable()
	for !s.quit && s.writeErr == nil {
		line, ok := s.nextLine()
		if !ok {
			break
		}
		s.execute(line)
	}
	return s.writeErr
}

func (s *session) nextLine() (line transport.Line, ok bool) {
	if s.held != nil {
		line, s.held = *s.held, nil
		return line, true
	}
	defer s.ponder()()
	select {
	case line, ok = <-s.input:
	case <-s.ctx.Done():
	}
	return line, ok
}

// words splits a line as the specification's preprocessing does.
func words(line string) []string {
	line, _, _ = strings.Cut(line, "#")
	return strings.Fields(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' || r == 127 {
			return -1
		}
		return r
	}, line))
}

// splitID takes off the number that a command may begin with.
func splitID(args []string) (id string, rest []string) {
	if len(args) > 0 && strings.Trim(args[0], "0123456789") == "" {
		return args[0], args[1:]
	}
	return "", args
}

func (s *session) execute(line transport.Line) {
	args := words(line.Text)
	if len(args) == 0 && line.Err == nil {
		return
	}
	s.id, args = splitID(args)
	s.begun = false
	answer, err := "", line.Err
	if err == nil {
		answer, err = s.run(args)
	}
	if err != nil && !s.begun {
		answer = err.Error()
	}
	answer = unbroken(answer)
	switch {
	case s.begun && err != nil:
		fmt.Fprintln(s.Log, err)
		s.write("\n")
	case s.begun && answer == "":
		s.write("\n")
	case s.begun:
		s.write(answer + "\n\n")
	case err != nil:
		s.write("?" + s.id + " " + answer + "\n\n")
	default:
		s.write("=" + s.id + " " + answer + "\n\n")
	}
}

// unbroken drops the empty lines of a text, any of which would end an answer. The
// first line may be empty, since it follows the answer's opening.
func unbroken(text string) string {
	lines := strings.Split(text, "\n")
	rest := slices.DeleteFunc(lines[1:], func(line string) bool { return strings.TrimSpace(line) == "" })
	return strings.Join(lines[:1+len(rest)], "\n")
}

func (s *session) run(args []string) (string, error) {
	if len(args) == 0 || s.commands[args[0]].run == nil {
		return "", errors.New("unknown command")
	}
	h := s.commands[args[0]]
	if n := len(args) - 1; n < h.least || h.most >= 0 && n > h.most {
		return "", errSyntax
	}
	// Only the clocks are expected between a move and its answer.
	s.pondering = s.pondering && args[0] == "time_left"
	return h.run(args[1:])
}

// begin opens the answer of a command that streams.
func (s *session) begin() {
	s.begun = true
	s.write("=" + s.id + "\n")
}

func (s *session) write(text string) {
	if s.writeErr == nil {
		_, s.writeErr = io.WriteString(s.out, text)
	}
}

var errSyntax = errors.New("syntax error")

// refuse logs a cause, and returns the fixed message that controllers look for.
func (s *session) refuse(message string, cause error) error {
	fmt.Fprintln(s.Log, cause)
	return errors.New(message)
}

func parseSide(text string) (game.Side, error) {
	switch strings.ToLower(text) {
	case "b", "black":
		return game.Black, nil
	case "w", "white":
		return game.White, nil
	}
	return game.Nobody, errSyntax
}
