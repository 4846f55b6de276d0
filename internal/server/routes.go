package server

import (
	"fmt"
	"net/http"
)

// routes lists the API. One that only some games have is a [Route].
func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", assets(s.config.App))
	for pattern, handler := range map[string]http.HandlerFunc{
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

		"GET /api/":  noRoute,
		"POST /api/": noRoute,
	} {
		mux.Handle(pattern, handler)
	}
	for _, route := range s.config.Routes {
		mux.Handle(route.pattern, route.handler(s))
	}
	return mux
}

func noRoute(w http.ResponseWriter, r *http.Request) {
	fail(w, http.StatusNotFound, fmt.Errorf("there is no route %s %.80s", r.Method, r.URL.Path))
}
