package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/system/store"
)

const (
	maxBody = 1 << 20
	// ioTimeout bounds the wait for a client to send its JSON or take its answer.
	ioTimeout = 30 * time.Second
)

// jsonHandler makes a handler of a function that returns what to send as JSON.
func jsonHandler(handle func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := handle(r)
		respond(w, body, err)
	}
}

// jsonBodyHandler is jsonHandler for a function that takes the request's JSON too.
func jsonBodyHandler[Q any](handle func(*http.Request, Q) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var q Q
		if err := decodeBody(w, r, &q); err != nil {
			writeError(w, err)
			return
		}
		body, err := handle(r, q)
		respond(w, body, err)
	}
}

// gameHandler is jsonBodyHandler for a route with a game's {id}.
func gameHandler[Q any](s *Server, handle func(*http.Request, *opengame.Game, Q) (any, error)) http.HandlerFunc {
	return jsonBodyHandler(func(r *http.Request, q Q) (body any, err error) {
		err = s.withGame(r, func(og *opengame.Game) error {
			body, err = handle(r, og, q)
			return err
		})
		return body, err
	})
}

func (s *Server) withGame(r *http.Request, use func(*opengame.Game) error) error {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return store.ErrNoGame
	}
	return s.games.With(id, use)
}

// decodeBody parses a request's JSON, if it has any.
func decodeBody(w http.ResponseWriter, r *http.Request, q any) error {
	setReadDeadline(w, time.Now().Add(ioTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return badRequest("%w", err)
	}
	setReadDeadline(w, time.Time{})
	if len(body) == 0 {
		return nil
	}

	decoder := strictDecoder(body)
	if err := decoder.Decode(q); err != nil {
		return badRequest("it is not the JSON expected: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return badRequest("it goes on after its JSON object")
	}
	return nil
}

func setReadDeadline(w http.ResponseWriter, deadline time.Time) {
	// A writer that has no deadlines is no connection, and cannot stall.
	_ = http.NewResponseController(w).SetReadDeadline(deadline)
}

// strictDecoder refuses an unknown field, so that a misspelt one is noticed.
func strictDecoder(body []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder
}

// checkQuery refuses a request with a malformed number or boolean in its query.
func checkQuery(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		for _, name := range []string{"node", "toward", "offset", "limit"} {
			if query.Get(name) != "" && queryInt(r, name) == nil {
				writeError(w, badRequest("%s must be a whole number", name))
				return
			}
		}
		if _, err := strconv.ParseBool(cmp.Or(query.Get("annotated"), "true")); err != nil {
			writeError(w, badRequest("annotated must be true or false"))
			return
		}
		next(w, r)
	}
}

// queryBool reports whether a parameter of the query is true, or is given with no value.
func queryBool(r *http.Request, name string) bool {
	query := r.URL.Query()
	on, err := strconv.ParseBool(query.Get(name))
	if err != nil {
		return query.Has(name)
	}
	return on
}

// queryInt returns a parameter of the query, or nil if it has no such number.
func queryInt(r *http.Request, name string) *int {
	n, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil {
		return nil
	}
	return &n
}

func queryIntOr(r *http.Request, name string, otherwise int) int {
	if n := queryInt(r, name); n != nil {
		return *n
	}
	return otherwise
}

// empty is the body of a request or a response that has none.
type empty struct{}
