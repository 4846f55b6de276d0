// Package analysis speaks the JSON protocol of KataGo's analysis engine, for any game: a query on
// each line of the input, and the answers on lines of the output as they are ready. It follows
// docs/Analysis_Engine.md of KataGo 1.17, and adds other games and the solvers.
//
//	serve.go     the session, which reads the lines; start at [Serve]
//	actions.go   terminate, clear_cache, query_version and query_models
//	query.go     reading a query, with fields.go for its JSON and settings.go for its search
//	position.go  its rules and its game, with board.go for the stones and the names of moves
//	queue.go     the turns that wait, by priority, and the slots in which they run
//	search.go    running one turn, with solve.go for the solvers
//	response.go  the answers, and outbox.go for writing them
package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	// QueueBytes is the memory for queries that wait. While it is full no more are read.
	QueueBytes int
	Seed       uint64
	// QuitWithoutWaiting drops what is unfinished when the input ends.
	QuitWithoutWaiting bool

	// Version is Kishi's.
	Version string
	Models  []Model
	// ClearCache, unless it is nil, forgets what the engines share.
	ClearCache func()
}

// session is one conversation with a client.
type session struct {
	Config
	ctx   context.Context
	out   *outbox
	queue *queue
	// lastSetup is that of the latest query, which the next is likely to share.
	lastSetup game.Setup
}

// Serve answers queries until the input has ended and all of them are done, or until ctx ends.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{Config: config, ctx: ctx, out: newOutbox(out, cancel)}
	s.queue = newQueue(ctx, config.Slots, s.run)

	s.readAll(transport.Lines(ctx, in))
	if config.QuitWithoutWaiting {
		cancel()
	}
	s.queue.wait()
	return s.out.close()
}

func (s *session) readAll(lines <-chan transport.Line) {
	for {
		select {
		case line, open := <-lines:
			if !open {
				return
			}
			s.handle(line)
			s.out.waitUntilUnder(s.QueueBytes)
		case <-s.ctx.Done():
			return
		}
	}
}

// handle answers a line, or queues it. The messages that KataGo has are in its words, since clients look for them.
func (s *session) handle(line transport.Line) {
	if line.Err == nil && strings.TrimSpace(line.Text) == "" {
		return
	}
	f, err := readObject(line)
	if err != nil {
		s.out.send(notice{Error: err.Error()})
		return
	}
	var id string
	if !f.read("id", &id, "") {
		s.out.send(notice{Error: `Request must have a string "id" field`})
		return
	}

	var action string
	f.read("action", &action, "Must be a string")
	if action == "" || action == solveAction {
		s.enqueue(id, action == solveAction, f)
	} else {
		s.act(action, f)
	}
	if f.fault != nil {
		s.out.send(notice{ID: &id, Field: f.fault.field, Error: f.fault.message})
	}
}

func readObject(line transport.Line) (*fields, error) {
	if line.Err != nil {
		return nil, line.Err
	}
	var object map[string]json.RawMessage
	err := json.Unmarshal([]byte(line.Text), &object)
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed {
		return nil, fmt.Errorf("%w - could not parse input line as json request: %.200s", err, line.Text)
	}
	if err != nil || object == nil {
		return nil, fmt.Errorf("the request line was valid json but was not an object, ignoring: %.200s", line.Text)
	}
	return newFields(object), nil
}

// enqueue reads a query and queues its turns, unless it leaves a fault in the fields.
func (s *session) enqueue(id string, solve bool, f *fields) {
	q, tasks := s.readQuery(id, solve, f)
	if f.fault != nil {
		return
	}
	if !s.waitForRoom() {
		f.fail("id", "The queue is full, and its answers are not being read: read them, or give more --memory")
		return
	}
	for _, w := range f.warnings {
		s.out.send(notice{ID: &id, Field: w.field, Warning: w.message})
	}
	s.queue.add(q, tasks)
}

// waitForRoom waits until the queue can take a query. It gives up if the client has stopped
// reading, as one does that is itself waiting to write.
func (s *session) waitForRoom() bool {
	for s.queue.size() > s.QueueBytes && s.ctx.Err() == nil {
		if s.out.stalled() {
			return false
		}
		s.queue.waitForProgress(stallTime)
	}
	return true
}
