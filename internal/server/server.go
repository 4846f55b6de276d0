// Package server serves the browser app and its HTTP API.
//
// Start at [New] for the routes. Every request passes guard.go first. The API in
// api.go keeps no games: a request carries its game's setup and moves, and the
// rules are applied afresh. engines.go shares the engines among the requests.
package server

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// Config says what to serve.
type Config struct {
	Games   []game.Game
	Engines game.EngineOptions
	App     fs.FS // the page and its scripts
	Version string
	// Token, if set, is asked of every request. Without one, only requests
	// addressed to a loopback name are served.
	Token string
}

type server struct {
	Config
	engines *engines
}

// New returns the handler of the app and the API.
func New(config Config) http.Handler {
	s := &server{Config: config, engines: newEngines(config.Games, config.Engines)}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(config.App))
	mux.HandleFunc("GET /api/games", s.listGames)
	mux.Handle("POST /api/position", s.withGame(s.position))
	mux.Handle("POST /api/search", s.withGame(s.search))
	mux.Handle("POST /api/record", s.withGame(s.record))
	mux.HandleFunc("GET /api/", noRoute)
	mux.HandleFunc("POST /api/", noRoute)
	return guard(config.Token, mux)
}

// Serve answers requests until ctx ends, which also stops their searches.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	srv := &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	defer context.AfterFunc(ctx, func() { srv.Close() })()
	if err := srv.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
