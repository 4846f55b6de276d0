package server

import (
	"context"
	"net/http"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/app/opengame"
)

// Games returns the server's stored games.
func (s *Server) Games() *opengame.Manager { return s.games }

// Engines returns the engines that the server's pages share.
func (s *Server) Engines() *enginepool.Pool { return s.engines }

// writePoll is how often background work looks for a change in the database.
const writePoll = 500 * time.Millisecond

// AfterWrites returns the route with work that keeps its answers up to date. That is called in
// the background when the server starts and after the database changes, and then again until
// it reports that it is done.
func (r Route) AfterWrites(work func(context.Context, *Server) (done bool)) Route {
	handler := r.handler
	r.handler = func(s *Server) http.HandlerFunc {
		s.games.Go(func(ctx context.Context) { s.followWrites(ctx, work) })
		return handler(s)
	}
	return r
}

func (s *Server) followWrites(ctx context.Context, work func(context.Context, *Server) (done bool)) {
	poll := time.NewTicker(writePoll)
	defer poll.Stop()
	handled := int64(-1)
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		}
		writes, err := s.db.Writes()
		if err == nil && writes != handled && work(ctx, s) {
			handled = writes
		}
	}
}
