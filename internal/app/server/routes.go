package server

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/records/record"
)

// api gathers the routes. One that needs a game's own code is a [Route], from package gameroutes.
func (s *Server) api() map[string]http.HandlerFunc {
	api := map[string]http.HandlerFunc{
		"GET /api/catalogue":           jsonHandler(s.catalogue),
		"GET /api/messages/{language}": jsonHandler(s.messages),
		"POST /api/position":           jsonBodyHandler(s.position),
		"GET /api/games/{id}/next":     gameHandler(s, suggest),
		"POST /api/quit":               jsonHandler(s.quitServer),
	}
	maps.Copy(api, s.gameRoutes())
	maps.Copy(api, s.analysisRoutes())
	maps.Copy(api, s.downloadRoutes())
	for _, route := range s.config.Routes {
		api[route.pattern] = route.handler(s)
	}
	return api
}

func (s *Server) mux() http.Handler {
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
	writeErrorStatus(w, http.StatusNotFound, fmt.Errorf("there is no route %s %.80s", r.Method, r.URL.Path))
}

// catalogue tells the page which games, engines and formats there are.
func (s *Server) catalogue(*http.Request) (any, error) {
	type entry struct {
		game.Info
		Engines []string      `json:"engines"`
		Formats []string      `json:"formats"`
		Kinds   []string      `json:"kinds"`
		Lessons []game.Lesson `json:"lessons"`
		// Ranks are the opponents by rank, weakest first, and RankedSetup the board that they are for.
		Ranks       []string   `json:"ranks,omitempty"`
		RankedSetup game.Setup `json:"ranked_setup,omitempty"`
	}
	var games []entry
	for _, g := range s.config.Games {
		e := entry{Info: g.Info(), Engines: s.engines.Outside(g), Kinds: g.Kinds(), Lessons: g.Lessons()}
		for _, format := range g.Formats() {
			if format.Write != nil {
				e.Formats = append(e.Formats, format.Extensions[0])
			}
		}
		if ranked, ok := g.(game.RankedGame); ok {
			e.RankedSetup = ranked.RankedSetup()
			for _, rank := range game.Ranks() {
				e.Ranks = append(e.Ranks, rank.String())
			}
		}
		games = append(games, e)
	}
	return map[string]any{
		"version":        s.config.Version,
		"levels":         level.Top,
		"largest_record": opengame.MaxSGFSize,
		"extensions":     record.Reader{Games: s.config.Games}.Walker(nil).Extensions,
		"games":          games,
	}, nil
}

func suggest(_ *http.Request, og *opengame.Game, _ empty) (any, error) { return og.Suggest() }

func (s *Server) quitServer(*http.Request) (any, error) {
	s.requestQuit()
	return empty{}, nil
}
