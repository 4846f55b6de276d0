// Package server serves the browser app and its HTTP API.
//
// Start at routes.go. Every request passes guard.go first, and exchange.go reads
// and answers it. The games themselves are in package opengame, and the app's own
// files are served by assets.go. library.go has the routes of the game library.
package server

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/system/store"
)

// Config says what to serve.
type Config struct {
	Games   []game.Game
	Engines game.EngineOptions
	Outside []player.Named
	Routes  []Route
	Data    string // the data folder
	App     fs.FS  // the page and its scripts
	Version string
	Access
}

// Server is the handler of the app and the API.
type Server struct {
	http.Handler
	config  Config
	db      *store.DB
	engines *enginepool.Pool
	hall    *opengame.Hall
	shelf   shelf
	// parked has a place for each request that may wait for a change.
	parked chan struct{}
	// importing has one place, so that uploads take memory one at a time.
	importing chan struct{}
	quit      context.Context // ends when a page asks
	askQuit   context.CancelFunc
}

// New opens the database and returns a server, which must be closed.
func New(config Config) (*Server, error) {
	db, err := store.Open(config.Data)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, db: db, parked: make(chan struct{}, mostParked), importing: make(chan struct{}, 1)}
	s.engines = enginepool.New(config.Games, config.Engines, config.Outside)
	s.hall = opengame.NewHall(config.Games, db, s.engines)
	s.quit, s.askQuit = context.WithCancel(context.Background())
	s.Handler = guard(config.Access, s.routes())
	return s, nil
}

// Close stops the engines and releases the databases.
func (s *Server) Close() error {
	s.hall.Close()
	s.engines.Close()
	return errors.Join(s.shelf.close(), s.db.Close())
}

// Serve answers requests until ctx ends or a page asks it to quit.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(s.quit, stop)()
	srv := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ConnContext:       withOwner,
		ReadHeaderTimeout: ioTimeout,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Answers under way get a moment to leave, the one to "quit" among them.
	grace, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	if err := srv.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return srv.Close()
}
