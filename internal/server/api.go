package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/record"
	"github.com/kishi/kishi/sgf"
)

const (
	maxBody = 1 << 20
	// ioTimeout bounds the wait for a client to send its body or take a line.
	ioTimeout = 10 * time.Second
)

// request is the body of every POST.
type request struct {
	Game  string     `json:"game"`
	Setup game.Setup `json:"setup"`
	Moves []string   `json:"moves"`
	// Dead lists the dead stones of a finished game. If it is absent the engine decides.
	Dead []string `json:"dead"`

	// For a record:
	Resigned game.Side `json:"resigned"`

	// For a search:
	Milliseconds int  `json:"milliseconds"`
	Analysis     bool `json:"analysis"`

	game  game.Game
	state game.State
}

// withGame replays a request's game for a handler, whose error is the client's fault.
func (s *server) withGame(handle func(http.ResponseWriter, *http.Request, *request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		q, err := s.readRequest(w, r)
		if err == nil {
			err = handle(w, r, q)
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			fail(w, http.StatusRequestEntityTooLarge, fmt.Errorf("a request can be at most %d bytes", maxBody))
		} else if err != nil {
			fail(w, http.StatusBadRequest, err)
		}
	})
}

func (s *server) readRequest(w http.ResponseWriter, r *http.Request) (*request, error) {
	// A writer that has no deadlines is no connection, and cannot stall.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(ioTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return nil, err
	}
	_ = control.SetReadDeadline(time.Time{})

	q := &request{Resigned: game.Nobody}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(q); err != nil {
		return nil, fmt.Errorf("the request is not the JSON expected: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("the request goes on after its JSON object")
	}
	if q.Resigned < game.Nobody || q.Resigned > game.White {
		return nil, errors.New("the side that resigned is 0 or 1")
	}
	i := slices.IndexFunc(s.Games, func(g game.Game) bool { return g.Info().Name == q.Game })
	if i < 0 {
		return nil, fmt.Errorf("there is no game %.40q", q.Game)
	}
	q.game = s.Games[i]
	if q.state, err = q.game.Start(q.Setup); err != nil {
		return nil, err
	}
	return q, game.PlayAll(q.state, q.Moves)
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

func fail(w http.ResponseWriter, status int, err error) {
	reply(w, status, map[string]string{"error": err.Error()})
}

func noRoute(w http.ResponseWriter, r *http.Request) {
	fail(w, http.StatusNotFound, fmt.Errorf("there is no route %s %.80s", r.Method, r.URL.Path))
}

func (s *server) listGames(w http.ResponseWriter, _ *http.Request) {
	type entry struct {
		game.Info
		Records bool `json:"records"` // whether /api/record serves the game
	}
	var games []entry
	for _, g := range s.Games {
		records := g.Formats()[0].Extensions[0] == ".sgf" && g.Info().Name == "go"
		games = append(games, entry{g.Info(), records})
	}
	reply(w, http.StatusOK, map[string]any{"version": s.Version, "games": games})
}

// positionReply is all that a page needs to draw a game and offer its moves.
type positionReply struct {
	Position string        `json:"position"`
	ToMove   game.Side     `json:"toMove"`
	Moves    []game.Move   `json:"moves"`
	Legal    []string      `json:"legal"`
	Outcome  *game.Outcome `json:"outcome"`
	View     game.View     `json:"view"`
	// Counting says that the outcome depends on the dead stones, which may be changed.
	Counting bool `json:"counting"`
}

func (s *server) position(w http.ResponseWriter, r *http.Request, q *request) error {
	counting, err := s.markDead(r, q)
	if err != nil {
		return err
	}
	reply(w, http.StatusOK, positionReply{
		Position: q.state.Position(), ToMove: q.state.ToMove(), Outcome: q.state.Outcome(), View: q.state.View(), Counting: counting,
		Moves: append([]game.Move{}, q.state.Moves()...), Legal: append([]string{}, q.state.Legal()...),
	})
	return nil
}

// markDead marks the dead stones of a game that is being counted, if it is.
func (s *server) markDead(r *http.Request, q *request) (counting bool, err error) {
	counter, ok := q.state.(game.Counter)
	if !ok || q.state.Outcome() == nil {
		return false, nil
	}
	if q.Dead == nil {
		err = s.engines.use(r.Context(), q.Game, func(e game.Engine) (err error) {
			if judge, ok := e.(game.Judge); ok {
				q.Dead, err = judge.DeadStones(r.Context(), q.state)
			}
			return err
		})
	}
	if err != nil {
		return false, err
	}
	return true, counter.MarkDead(q.Dead)
}

func (s *server) record(w http.ResponseWriter, r *http.Request, q *request) error {
	if _, err := s.markDead(r, q); err != nil {
		return err
	}
	rec := record.FromState(q.game, q.state)
	if q.Resigned != game.Nobody {
		rec.SetResult(&game.Outcome{Winner: q.Resigned.Other(), Reason: record.Resignation})
	}
	root := rec.Root
	root.Add("AP", "Kishi:"+s.Version)
	w.Header().Set("Content-Type", "application/x-go-sgf; charset=utf-8")
	_, _ = io.WriteString(w, sgf.Format(root)) // it fails only if the client has gone
	return nil
}
