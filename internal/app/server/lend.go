package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// AskWith is [Ask] for a route that needs the server's database or its cores. Its
// error is the client's fault, unless it is a [opengame.Refusal].
func AskWith[Q any](name string, handle func(context.Context, *Server, Q) (any, error)) Route {
	return Route{"POST /api/" + name, func(s *Server) http.HandlerFunc {
		return accept(func(r *http.Request, q Q) (any, error) { return blameUnlessRefused(handle(r.Context(), s, q)) })
	}}
}

// Upload returns the route POST /api/NAME for a file as large as a record may be.
func Upload(name string, handle func(*Server, url.Values, io.Reader) (any, error)) Route {
	return Route{"POST /api/" + name, func(s *Server) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			s.receive(w, r, record.MaxSize, func(body io.Reader) (any, error) { return blameUnlessRefused(handle(s, r.URL.Query(), body)) })
		}
	}}
}

func blameUnlessRefused(body any, err error) (any, error) {
	if _, ok := errors.AsType[*opengame.Refusal](err); ok || errors.Is(err, store.ErrNoGame) {
		return nil, err
	}
	return blameClient(body, err)
}

// DB returns the server's database.
func (s *Server) DB() *store.DB { return s.db }

// Search runs work in its turn with the engines, with their threads and memory. The
// time starts when its turn comes.
func (s *Server) Search(ctx context.Context, limit time.Duration, work func(context.Context, game.EngineOptions) error) (err error) {
	s.engines.Hold(ctx, func() {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		err = work(ctx, s.config.Engines)
	})
	return cmp.Or(ctx.Err(), err)
}
