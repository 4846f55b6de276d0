package server

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
)

// Route is a part of the API that only one game has, given in [Config] so that the
// server need not know the game. It takes JSON and returns JSON. Its error is the
// client's fault, and may be a [opengame.Refusal] to name a message.
type Route struct {
	pattern string
	handler func(*Server) http.HandlerFunc
}

// Ask returns the route POST /api/NAME.
func Ask[Q any](name string, handle func(context.Context, Q) (any, error)) Route {
	return Route{"POST /api/" + name, func(*Server) http.HandlerFunc {
		return accept(func(r *http.Request, q Q) (any, error) { return blameClient(handle(r.Context(), q)) })
	}}
}

// AskNode returns the route POST /api/games/ID/NAME, whose body has a "node" beside the
// fields of Q. The state at that node is the handler's own.
func AskNode[Q any](name string, handle func(context.Context, game.State, Q) (any, error)) Route {
	return nodeRoute(name, func(ctx context.Context, _ *Server, _ game.Game, state game.State, q Q) (any, error) {
		return handle(ctx, state, q)
	})
}

// AskGame is [AskNode] for a handler that needs the game too, such as for its book.
func AskGame[Q, A any](name string, handle func(context.Context, game.Game, game.State, Q) (A, error)) Route {
	return nodeRoute(name, func(ctx context.Context, _ *Server, g game.Game, state game.State, q Q) (any, error) {
		return handle(ctx, g, state, q)
	})
}

func nodeRoute[Q any](name string, handle func(context.Context, *Server, game.Game, game.State, Q) (any, error)) Route {
	return Route{"POST /api/games/{id}/" + name, func(s *Server) http.HandlerFunc {
		return onTable(s, func(r *http.Request, t *opengame.Table, q atNode[Q]) (any, error) {
			g, state, err := t.StateAt(t.NodeOr(q.node))
			if err != nil {
				return nil, err
			}
			return blameClient(handle(r.Context(), s, g, state, q.question))
		})
	}}
}

// atNode is a question with one more field, which a struct cannot add to a type parameter.
type atNode[Q any] struct {
	node     *int
	question Q
}

func (q *atNode[Q]) UnmarshalJSON(body []byte) error {
	var fields map[string]json.RawMessage
	err := json.Unmarshal(body, &fields)
	if node, given := fields["node"]; given && err == nil {
		err = json.Unmarshal(node, &q.node)
	}
	if err != nil {
		return err
	}
	delete(fields, "node")
	rest, _ := json.Marshal(fields) // they have just been read
	return strictDecoder(rest).Decode(&q.question)
}

func blameClient(body any, err error) (any, error) {
	if err != nil {
		return nil, badRequest("%w", err)
	}
	return body, nil
}
