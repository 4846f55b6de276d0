package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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

// errRequest marks a request that the page would never make.
var errRequest = errors.New("bad request")

func badRequest(format string, args ...any) error {
	return fmt.Errorf("%w: %w", errRequest, fmt.Errorf(format, args...))
}

// answer makes a handler of a function that returns its JSON.
func answer(handle func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if body, err := handle(r); err != nil {
			refuse(w, err)
		} else {
			reply(w, http.StatusOK, body)
		}
	}
}

// accept makes a handler of a function that takes JSON too.
func accept[Q any](handle func(*http.Request, Q) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer(func(r *http.Request) (any, error) {
			var q Q
			if err := decode(w, r, &q); err != nil {
				return nil, err
			}
			return handle(r, q)
		})(w, r)
	}
}

// onTable is accept for a route with a game's {id}.
func onTable[Q any](s *Server, handle func(*http.Request, *opengame.Table, Q) (any, error)) http.HandlerFunc {
	return accept(func(r *http.Request, q Q) (body any, err error) {
		err = s.withTable(r, func(t *opengame.Table) error {
			body, err = handle(r, t, q)
			return err
		})
		return body, err
	})
}

func (s *Server) withTable(r *http.Request, use func(*opengame.Table) error) error {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return store.ErrNoGame
	}
	return s.hall.With(id, use)
}

// decode reads a body, if there is one.
func decode(w http.ResponseWriter, r *http.Request, q any) error {
	// A writer that has no deadlines is no connection, and cannot stall.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(ioTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return badRequest("%w", err)
	}
	_ = control.SetReadDeadline(time.Time{})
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

// strictDecoder refuses an unknown field, so that a misspelt one is noticed.
func strictDecoder(body []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder
}

// checkQuery refuses a request in which a number or a switch is neither.
func checkQuery(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		for _, name := range []string{"node", "toward", "offset", "limit"} {
			if query.Get(name) != "" && number(r, name) == nil {
				refuse(w, badRequest("%s must be a whole number", name))
				return
			}
		}
		if _, err := strconv.ParseBool(cmp.Or(query.Get("annotated"), "true")); err != nil {
			refuse(w, badRequest("annotated must be true or false"))
			return
		}
		next(w, r)
	}
}

// switchedOn reports whether a parameter of the query is true, or stands with no value.
func switchedOn(r *http.Request, name string) bool {
	on, err := strconv.ParseBool(r.URL.Query().Get(name))
	return on || err != nil && r.URL.Query().Has(name)
}

// number returns a parameter of the query, or nil if it has no such number.
func number(r *http.Request, name string) *int {
	n, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil {
		return nil
	}
	return &n
}

func numberOr(r *http.Request, name string, otherwise int) int {
	if n := number(r, name); n != nil {
		return *n
	}
	return otherwise
}

func send(w http.ResponseWriter, status int, contentType string, data []byte) {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(ioTimeout)) // as in decode
	defer control.SetWriteDeadline(time.Time{})
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(data) // it fails only if the client has gone
}

func reply(w http.ResponseWriter, status int, body any) {
	data, err := json.Marshal(body)
	if err != nil {
		fail(w, http.StatusInternalServerError, err)
		return
	}
	send(w, status, "application/json", append(data, '\n'))
}

// failure is the body of every refusal. Key names the page's message for it.
type failure struct {
	Error  string `json:"error"`
	Key    string `json:"key,omitempty"`
	Detail string `json:"detail,omitempty"`
}

func fail(w http.ResponseWriter, status int, err error) {
	reply(w, status, failure{Error: err.Error()})
}

func refuse(w http.ResponseWriter, err error) {
	status, f := http.StatusInternalServerError, failure{Error: err.Error()}
	if refusal, ok := errors.AsType[*opengame.Refusal](err); ok {
		f.Key = refusal.Key
		if f.Key != "error.save" {
			status = http.StatusBadRequest
		}
		if refusal.Detailed {
			f.Detail = f.Error
		}
	}
	unwritable, unsaved := errors.AsType[store.Unwritable](err)
	switch tooLarge, _ := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge != nil:
		status, f = http.StatusRequestEntityTooLarge, failure{Error: fmt.Sprintf("this request can be at most %d MB", tooLarge.Limit>>20)}
	case unsaved:
		status, f = http.StatusInternalServerError, failure{unwritable.Error(), "error.save", unwritable.Error()}
	case errors.Is(err, errRequest):
		status = http.StatusBadRequest
	case errors.Is(err, store.ErrStale):
		status, f.Key, f.Detail = http.StatusConflict, "error.stale", ""
	case errors.Is(err, store.ErrNoGame):
		status, f.Key = http.StatusNotFound, "error.noGame"
	case errors.Is(err, opengame.ErrNoCommand):
		status = http.StatusNotFound
	}
	reply(w, status, f)
}
