package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/app/opengame"
)

// api lists the routes. One that only some games have is a [Route].
func (s *Server) api() map[string]http.HandlerFunc {
	api := map[string]http.HandlerFunc{
		"GET /api/catalogue":           answer(s.catalogue),
		"GET /api/messages/{language}": answer(s.messages),
		"POST /api/position":           accept(s.position),
		"POST /api/quit":               answer(s.quitting),

		"GET /api/games":                 answer(s.list),
		"POST /api/games":                accept(s.create),
		"POST /api/import":               s.upload,
		"GET /api/games/{id}":            onTable(s, frame),
		"GET /api/games/{id}/changes":    onTable(s, s.changes),
		"GET /api/games/{id}/records":    onTable(s, records),
		"GET /api/games/{id}/file":       s.download,
		"POST /api/games/{id}/delete":    answer(s.delete),
		"POST /api/games/{id}/{command}": onTable(s, command),

		"POST /api/games/{id}/analysis":  onTable(s, analyse),
		"POST /api/games/{id}/hint":      onTable(s, hint),
		"POST /api/games/{id}/review":    onTable(s, startReview),
		"POST /api/games/{id}/judge":     onTable(s, judge),
		"POST /api/games/{id}/variation": onTable(s, variation),
		"POST /api/games/{id}/count":     onTable(s, count),
		"POST /api/games/{id}/compose":   onTable(s, compose),
	}
	for _, route := range s.config.Routes {
		api[route.pattern] = route.handler(s)
	}
	return api
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", assets(s.config.App))
	mux.HandleFunc("GET /api/", noRoute)
	mux.HandleFunc("POST /api/", noRoute)
	for pattern, handler := range s.api() {
		mux.Handle(pattern, checkQuery(handler))
	}
	return mux
}

// Patterns lists the routes of the API in order, with one for each of a game's commands.
func (s *Server) Patterns() (patterns []string) {
	for pattern := range s.api() {
		if prefix, ok := strings.CutSuffix(pattern, "{command}"); ok {
			for _, name := range opengame.Commands() {
				patterns = append(patterns, prefix+name)
			}
		} else {
			patterns = append(patterns, pattern)
		}
	}
	slices.Sort(patterns)
	return patterns
}

func noRoute(w http.ResponseWriter, r *http.Request) {
	fail(w, http.StatusNotFound, fmt.Errorf("there is no route %s %.80s", r.Method, r.URL.Path))
}
