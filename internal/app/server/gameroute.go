package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Route is a part of the API that is given in [Config], so that the server need not know
// the game that it is for. Its handler returns what is sent as JSON. The handler's error is
// the client's fault, and may be an [opengame.UserError] to name a message for the page.
type Route struct {
	pattern string
	handler func(*Server) http.HandlerFunc
}

func postRoute(name string, handler func(*Server) http.HandlerFunc) Route {
	return Route{pattern: "POST /api/" + name, handler: handler}
}

// Post returns the route POST /api/NAME, whose body is a Q in JSON.
func Post[Q any](name string, handle func(context.Context, Q) (any, error)) Route {
	return postRoute(name, func(*Server) http.HandlerFunc {
		return jsonBodyHandler(func(r *http.Request, q Q) (any, error) {
			return asBadRequest(handle(r.Context(), q))
		})
	})
}

// PostWithServer is [Post] for a route that needs [Server.DB] or [Server.Search]. An
// [opengame.UserError] is passed on as it is, so that a failure to save is not the client's fault.
func PostWithServer[Q any](name string, handle func(context.Context, *Server, Q) (any, error)) Route {
	return postRoute(name, func(s *Server) http.HandlerFunc {
		return jsonBodyHandler(func(r *http.Request, q Q) (any, error) {
			return asUserError(handle(r.Context(), s, q))
		})
	})
}

// PostNode returns the route POST /api/games/ID/NAME, whose body has a "node" beside the
// fields of Q. The handler is given its own copy of the state at that node.
func PostNode[Q, A any](name string, handle func(context.Context, game.Game, game.State, Q) (A, error)) Route {
	return nodeRoute(name, func(ctx context.Context, _ *Server, g game.Game, state game.State, q Q) (any, error) {
		return handle(ctx, g, state, q)
	})
}

func nodeRoute[Q any](name string, handle func(context.Context, *Server, game.Game, game.State, Q) (any, error)) Route {
	return postRoute("games/{id}/"+name, func(s *Server) http.HandlerFunc {
		return gameHandler(s, func(r *http.Request, og *opengame.Game, q withNode[Q]) (any, error) {
			g, state, err := og.StateAt(og.NodeOr(q.node))
			if err != nil {
				return nil, err
			}
			return asBadRequest(handle(r.Context(), s, g, state, q.rest))
		})
	})
}

// withNode is a body with one more field, "node". A struct cannot embed a type parameter.
type withNode[Q any] struct {
	node *int
	rest Q
}

func (q *withNode[Q]) UnmarshalJSON(body []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(body, &fields); err != nil {
		return err
	}
	if node, given := fields["node"]; given {
		if err := json.Unmarshal(node, &q.node); err != nil {
			return err
		}
	}

	delete(fields, "node")
	rest, _ := json.Marshal(fields) // they have just been read
	return strictDecoder(rest).Decode(&q.rest)
}

// Upload returns the route POST /api/NAME, whose body is a file as large as a record may be.
func Upload(name string, handle func(*Server, url.Values, io.Reader) (any, error)) Route {
	return postRoute(name, func(s *Server) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			s.receiveFile(w, r, record.MaxSize, func(body io.Reader) (any, error) {
				return asUserError(handle(s, r.URL.Query(), body))
			})
		}
	})
}

// LargeUpload is [Upload] for a file of up to so many bytes, which its handler does
// not hold in memory.
func LargeUpload(name string, limit int64, handle func(io.Reader) (any, error)) Route {
	return postRoute(name, func(*Server) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			body, err := limitedBody(w, r, limit, largeUploadTimeout)
			if err != nil {
				writeError(w, err)
				return
			}
			result, err := asUserError(handle(body))
			respond(w, result, err)
		}
	})
}
