// Package server serves the browser app and its HTTP API.
//
// Start at routes.go, which lists the routes that every game has. Their handlers are in
// games.go (stored games), analysis.go (questions about a node) and position.go. The games
// themselves are in package opengame.
//
// The server names no game. Routes that need one's own code are in package gameroutes, which
// makes them with the constructors of gameroute.go, proof.go and library.go.
//
// Every request passes guard.go first. request.go and upload.go read it, response.go
// answers it, and assets.go serves the app's own files.
package server

import (
	"cmp"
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
	games   *opengame.Manager
	library lazyLibrary
	// longPolls is a semaphore for the requests that wait for a change.
	longPolls chan struct{}
	// uploadSlot is a semaphore of one, so that uploads take memory one at a time.
	uploadSlot  chan struct{}
	quit        context.Context // ends when a page asks
	requestQuit context.CancelFunc
}

// New opens the database and returns a server, which must be closed.
func New(config Config) (*Server, error) {
	db, err := store.Open(config.Data)
	if err != nil {
		return nil, err
	}
	engines := enginepool.New(config.Games, config.Engines, config.Outside)
	s := &Server{
		config:     config,
		db:         db,
		engines:    engines,
		games:      opengame.NewManager(config.Games, db, engines),
		longPolls:  make(chan struct{}, maxLongPolls),
		uploadSlot: make(chan struct{}, 1),
	}
	s.games.ReviewAutomatically()
	s.quit, s.requestQuit = context.WithCancel(context.Background())
	s.Handler = guard(config.Access, s.mux())
	return s, nil
}

// Close stops the engines and releases the databases.
func (s *Server) Close() error {
	s.games.Close()
	s.engines.Close()
	return errors.Join(s.library.close(), s.db.Close())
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
	// Responses in flight get a grace period, the one to "quit" among them.
	grace, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	if err := srv.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return srv.Close()
}

// DB returns the server's database.
func (s *Server) DB() *store.DB { return s.db }

// Search runs work in its turn with the engines, with their threads and memory. The
// timeout starts when its turn comes.
func (s *Server) Search(
	ctx context.Context, timeout time.Duration, work func(context.Context, game.EngineOptions) error,
) (err error) {
	s.engines.RunExclusive(ctx, func() {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		err = work(ctx, s.config.Engines)
	})
	return cmp.Or(ctx.Err(), err)
}

// SGF returns all the records of a stored game, as they stand.
func (s *Server) SGF(id int64) (data []byte, err error) {
	err = s.games.With(id, func(og *opengame.Game) error {
		f, err := og.File(nil, ".sgf", false)
		data = f.Data
		return err
	})
	return data, err
}
