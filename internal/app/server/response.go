package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/system/store"
)

func writeBody(w http.ResponseWriter, status int, contentType string, data []byte) {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(ioTimeout)) // as in setReadDeadline
	defer control.SetWriteDeadline(time.Time{})
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(data) // it fails only if the client has gone
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	data, err := json.Marshal(body)
	if err != nil {
		writeErrorStatus(w, http.StatusInternalServerError, err)
		return
	}
	writeBody(w, status, "application/json", append(data, '\n'))
}

// errorBody is the body of every error response. Key names the page's message for it.
type errorBody struct {
	Error  string `json:"error"`
	Key    string `json:"key,omitempty"`
	Detail string `json:"detail,omitempty"`
}

func writeErrorStatus(w http.ResponseWriter, status int, err error) {
	writeJSON(w, status, errorBody{Error: err.Error()})
}

// errBadRequest marks a request that the page would never make.
var errBadRequest = errors.New("bad request")

func badRequest(format string, args ...any) error {
	return fmt.Errorf("%w: %w", errBadRequest, fmt.Errorf(format, args...))
}

// asBadRequest makes a handler's error, if it has one, the client's fault.
func asBadRequest(body any, err error) (any, error) {
	if err != nil {
		return nil, badRequest("%w", err)
	}
	return body, nil
}

// asUserError is asBadRequest, except that an error with a status of its own keeps it.
func asUserError(body any, err error) (any, error) {
	_, isUserError := errors.AsType[*opengame.UserError](err)
	if isUserError || errors.Is(err, store.ErrNoGame) {
		return nil, err
	}
	return asBadRequest(body, err)
}

// respond sends a handler's result.
func respond(w http.ResponseWriter, body any, err error) {
	if err != nil {
		writeError(w, err)
		return
	}
	writeJSON(w, http.StatusOK, body)
}

// writeError sends an error with the status and the message key that fit it.
func writeError(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	body := errorBody{Error: err.Error()}
	if userErr, ok := errors.AsType[*opengame.UserError](err); ok {
		body.Key = userErr.Key
		if userErr.Key != "error.save" {
			status = http.StatusBadRequest
		}
		if userErr.Detailed {
			body.Detail = body.Error
		}
	}

	tooLarge, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	unwritable, isUnwritable := errors.AsType[store.Unwritable](err)
	switch {
	case isTooLarge:
		status = http.StatusRequestEntityTooLarge
		body = errorBody{Error: fmt.Sprintf("this request can be at most %d MB", tooLarge.Limit>>20)}
	case isUnwritable:
		status = http.StatusInternalServerError
		body = errorBody{Error: unwritable.Error(), Key: "error.save", Detail: unwritable.Error()}
	case errors.Is(err, errBadRequest):
		status = http.StatusBadRequest
	case errors.Is(err, store.ErrStale):
		status = http.StatusConflict
		body = errorBody{Error: body.Error, Key: "error.stale"}
	case errors.Is(err, store.ErrNoGame):
		status = http.StatusNotFound
		body.Key = "error.noGame"
	case errors.Is(err, opengame.ErrNoCommand):
		status = http.StatusNotFound
	}
	writeJSON(w, status, body)
}
