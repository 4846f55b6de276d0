// Package gtp speaks the Go Text Protocol, version 2, for any game of black and
// white stones. It follows Gunnar Farnebäck's specification (draft 2, 2002), with the
// analysis commands of Leela Zero and KataGo, and the extensions of KGS and GoGui.
//
// [Serve] is the engine's side. To add a command, list it in commands.go and write its
// handler beside its kin:
//
//	serve.go         the session: reading commands, and framing responses
//	commands.go      the table of commands, and the administrative ones
//	board.go         boardsize, clear_board, komi, play, undo, showboard
//	setup.go         set_position, kishi-position, gogui-setup
//	handicap.go      fixed_handicap, place_free_handicap, set_free_handicap
//	genmove.go       genmove and its variants, pondering, and running any search
//	analyze.go       lz-analyze, and the arguments of all analysis commands
//	kata_analyze.go  the output of kata-analyze, and kata-raw-nn
//	kata_rules.go    kata-get-rules, kata-set-rules, kata-set-rule
//	time.go          time_settings, time_left and their extensions, kishi-limits
//	score.go         final_score, final_status_list
//	sgf.go           loadsgf, printsgf
//	gogui.go         GoGui's analyze menu
//	history.go       the moves of a game that has gone on past illegal ones
//
// [Controller] is the other side, which drives an outside engine. It is in controller*.go.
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
	// FullVersion, unless it is empty, is the whole answer to version.
	FullVersion string
	// NeverResign has every game played to its end.
	NeverResign bool
	// ReportFor, unless it is nil, is the side whose values an analysis gives, in place of the side to move.
	ReportFor *game.Side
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
	segments []segment // of the game before state, whose own history begins after them
	clocks   clocks
	// pondering says that the engine has moved, and its opponent has yet to.
	pondering bool
	moveLimit game.Limits // set by kishi-limits

	input     <-chan transport.Line
	pending   *transport.Line // a line that arrived during a search
	out       io.Writer
	id        string // of the current command
	streaming bool   // its response has been opened
	quit      bool
	writeErr  error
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
	if s.pending != nil {
		line = *s.pending
		s.pending = nil
		return line, true
	}
	stopPondering := s.ponder()
	defer stopPondering()
	select {
	case line, ok = <-s.input:
	case <-s.ctx.Done():
	}
	return line, ok
}

// words splits a line as the specification's preprocessing does.
func words(line string) []string {
	line, _, _ = strings.Cut(line, "#")
	dropControl := func(r rune) rune {
		if r < ' ' && r != '\t' || r == 127 {
			return -1
		}
		return r
	}
	return strings.Fields(strings.Map(dropControl, line))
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
	s.streaming = false
	if line.Err != nil {
		s.respond("", line.Err)
		return
	}
	s.respond(s.run(args))
}

// respond writes a command's response, or the end of one that has been streamed.
func (s *session) respond(text string, err error) {
	text = withoutEmptyLines(text)
	switch {
	case s.streaming && err != nil:
		fmt.Fprintln(s.Log, err)
		s.write("\n")
	case s.streaming && text == "":
		s.write("\n")
	case s.streaming:
		s.write(text + "\n\n")
	case err != nil:
		s.write("?" + s.id + " " + withoutEmptyLines(err.Error()) + "\n\n")
	default:
		s.write("=" + s.id + " " + text + "\n\n")
	}
}

// withoutEmptyLines drops the empty lines of a text, any of which would end a response.
// The first line may be empty, since it follows the "=".
func withoutEmptyLines(text string) string {
	lines := strings.Split(text, "\n")
	rest := slices.DeleteFunc(lines[1:], func(line string) bool { return strings.TrimSpace(line) == "" })
	return strings.Join(lines[:1+len(rest)], "\n")
}

func (s *session) run(args []string) (string, error) {
	if len(args) == 0 || !s.knows(args[0]) {
		return "", errors.New("unknown command")
	}
	name, args := args[0], args[1:]
	h := s.commands[name]
	if len(args) < h.minArgs || h.maxArgs != unlimited && len(args) > h.maxArgs {
		return "", errSyntax
	}
	// Only the clocks are expected between a move and its answer.
	s.pondering = s.pondering && name == "time_left"
	return h.run(args)
}

// beginStream opens the response of a command that streams.
func (s *session) beginStream() {
	s.streaming = true
	s.write("=" + s.id + "\n")
}

func (s *session) write(text string) {
	if s.writeErr == nil {
		_, s.writeErr = io.WriteString(s.out, text)
	}
}

var errSyntax = errors.New("syntax error")

// fail logs a cause, and returns the fixed message that controllers look for.
func (s *session) fail(message string, cause error) error {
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
