// Package analysis speaks the JSON protocol of KataGo's analysis engine, for any game: a query on
// each line of the input, and the answers on lines of the output as they are ready. It follows
// docs/Analysis_Engine.md of KataGo 1.17, and adds other games and the solvers.
//
//	serve.go     the session, which reads the lines; start at [Serve]
//	actions.go   terminate, clear_cache, query_version and query_models
//	query.go     reading a query, with fields.go for its JSON and settings.go for its search
//	position.go  its game, with rules.go for the rules and komi, and board.go for the stones and the names of moves
//	queue.go     the turns that wait, by priority, and the slots in which they run
//	overflow.go  the queries for which the queue has no room yet
//	search.go    running one turn, with solve.go for the solvers
//	response.go  the answers, and outbox.go for writing them
package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// Game is a game with its solver, which may be nil.
type Game struct {
	game.Game
	Prover game.Prover
}

// Config says what to serve.
type Config struct {
	// Game is that of a query which names none, and FindGame returns the others.
	Game     Game
	FindGame func(name string) (Game, error)
	Settings Settings

	// Slots is how many positions are searched at once. They share the Threads.
	Slots, Threads int
	// EngineMB is the memory for each game's engines, and again for the solvers. The slots share it.
	EngineMB int
	// QueueBytes is the memory for queries that wait and answers that are unread. Further queries wait in a file.
	QueueBytes int
	Seed       uint64
	// QuitWithoutWaiting drops what is unfinished when the input ends.
	QuitWithoutWaiting bool

	// Version is Kishi's.
	Version string
	// Models, unless it is nil, describes the networks.
	Models func() []Model
	// ClearCache, unless it is nil, forgets what the engines share.
	ClearCache func()
}

// session is one conversation with a client.
type session struct {
	Config
	ctx      context.Context
	out      *outbox
	queue    *queue
	overflow overflow
	// lastSetup is that of the latest query, which the next is likely to share.
	lastSetup game.Setup
}

// Serve answers queries until the input has ended and all of them are done, or until ctx ends.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{Config: config, ctx: ctx, out: newOutbox(out, cancel)}
	s.queue = newQueue(ctx, config.Slots, s.run)

	err := s.readAll(transport.Lines(ctx, in))
	s.overflow.clear()
	if err != nil || config.QuitWithoutWaiting {
		cancel()
	}
	s.queue.wait()
	return errors.Join(err, s.out.close())
}

// readAll handles each line as it arrives, and moves queries from the overflow to the queue as that gets room.
// It returns when there are no more of either.
func (s *session) readAll(lines <-chan transport.Line) error {
	always := make(chan struct{})
	close(always)
	for lines != nil || !s.overflow.empty() && !s.QuitWithoutWaiting {
		input := lines
		if s.overflow.full() || s.out.size() > s.QueueBytes+maxBacklog {
			input = nil
		}
		var room <-chan struct{}
		if !s.overflow.empty() && s.hasRoom() {
			room = always
		}

		select {
		case line, open := <-input:
			if !open {
				lines = nil
			}
			s.handle(line)
		case <-room:
			if err := s.admit(); err != nil {
				return err
			}
		case <-s.queue.progress:
		case <-s.out.progress:
		case <-s.ctx.Done():
			return nil
		}
	}
	return nil
}

func (s *session) hasRoom() bool { return s.queue.size()+s.out.size() <= s.QueueBytes }

// handle answers a line, or queues it. The messages that KataGo has are in its words, since clients look for them.
func (s *session) handle(line transport.Line) {
	if line.Err == nil && strings.TrimSpace(line.Text) == "" {
		return
	}
	r, err := readRequest(line)
	if err != nil {
		s.out.send(notice{Error: err.Error()})
		return
	}

	switch {
	case r.fault != nil:
	case r.action != "" && r.action != solveAction:
		s.act(r.action, r.fields)
	case s.overflow.empty() && s.hasRoom():
		s.enqueue(r, nil)
	default:
		if err := s.overflow.push(line.Text); err != nil {
			r.fail("id", "The queue is full, and the query cannot wait in a file: %v. Give more --memory", err)
		}
	}
	s.sendFault(r)
}

// admit queues the oldest query of the overflow.
func (s *session) admit() error {
	text, terminations, err := s.overflow.pop()
	if err != nil {
		return err
	}
	r, err := readRequest(transport.Line{Text: text})
	if err != nil {
		return err
	}
	s.enqueue(r, terminations)
	s.sendFault(r)
	return nil
}

// enqueue reads a query and queues those of its turns that have not been terminated, unless it finds a fault.
func (s *session) enqueue(r request, terminations []termination) {
	q, tasks := s.readQuery(r.id, r.action == solveAction, r.fields)
	if r.fault != nil {
		return
	}
	for _, w := range r.warnings {
		s.out.send(notice{ID: &r.id, Field: w.field, Warning: w.message})
	}

	var waiting []*task
	for _, t := range tasks {
		if slices.ContainsFunc(terminations, func(n termination) bool { return n.ends(t) }) {
			s.sendNoResults(t)
		} else {
			waiting = append(waiting, t)
		}
	}
	s.queue.add(q, waiting)
}

func (s *session) sendFault(r request) {
	if r.fault != nil {
		s.out.send(notice{ID: &r.id, Field: r.fault.field, Error: r.fault.message})
	}
}

// request is a query or an action.
type request struct {
	id, action string
	*fields
}

func readRequest(line transport.Line) (r request, err error) {
	r.fields, err = readObject(line)
	if err != nil {
		return r, err
	}
	if !r.read("id", &r.id, "") {
		return r, errNoID
	}
	r.read("action", &r.action, "Must be a string")
	return r, nil
}

//lint:ignore ST1005 These are KataGo's words.
var errNoID = errors.New(`Request must have a string "id" field`)

func readObject(line transport.Line) (*fields, error) {
	if line.Err != nil {
		return nil, line.Err
	}
	var object map[string]json.RawMessage
	err := json.Unmarshal([]byte(strings.ToValidUTF8(line.Text, "\ufffd")), &object) // an action's is echoed
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed {
		return nil, fmt.Errorf("%w - could not parse input line as json request: %.200s", err, line.Text)
	}
	if err != nil || object == nil {
		return nil, fmt.Errorf("the request line was valid json but was not an object, ignoring: %.200s", line.Text)
	}
	return newFields(object), nil
}
