package server

import (
	"net/http"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
)

// The routes that ask about a node and change no record.

// question is the body of each. A route reads the fields that it needs.
type question struct {
	Node         *int                  `json:"node"`
	Engine       string                `json:"engine"`
	Watcher      string                `json:"watcher"`
	Milliseconds opengame.Milliseconds `json:"milliseconds"`
	Move         string                `json:"move"`
	Moves        []string              `json:"moves"`
	Dead         []string              `json:"dead"`
	Cell         string                `json:"cell"`
	View         game.View             `json:"view"`
	Side         game.Side             `json:"side"`
}

func analyse(_ *http.Request, t *opengame.Table, q question) (any, error) {
	if len(q.Watcher) > 64 {
		return nil, badRequest("a watcher's name can be at most 64 bytes")
	}
	return t.Analyse(q.Watcher, t.NodeOr(q.Node), q.Engine)
}

func hint(r *http.Request, t *opengame.Table, q question) (any, error) {
	return t.Hint(r.Context(), t.NodeOr(q.Node))
}

func startReview(_ *http.Request, t *opengame.Table, q question) (any, error) {
	return nothing{}, t.Review(t.NodeOr(q.Node), q.Engine, q.Milliseconds)
}

func judge(r *http.Request, t *opengame.Table, q question) (any, error) {
	return t.Judge(r.Context(), t.NodeOr(q.Node), q.Move, q.Engine)
}

func variation(_ *http.Request, t *opengame.Table, q question) (any, error) {
	return t.Variation(t.NodeOr(q.Node), q.Moves)
}

func count(r *http.Request, t *opengame.Table, q question) (any, error) {
	return t.Count(r.Context(), t.NodeOr(q.Node), q.Dead, q.Cell)
}

func compose(_ *http.Request, t *opengame.Table, q question) (any, error) {
	return t.Compose(t.NodeOr(q.Node), q.View, q.Side)
}

// line is a game that is not stored, such as a lesson.
type line struct {
	Game     string     `json:"game"`
	Setup    game.Setup `json:"setup"`
	Moves    []string   `json:"moves"`
	Overlays []string   `json:"overlays"`
}

func (s *Server) position(_ *http.Request, q line) (any, error) {
	g, err := s.hall.Game(q.Game)
	if err != nil {
		return nil, err
	}
	if len(q.Moves) > game.MaxMoves {
		return nil, badRequest("a game can have at most %d moves", game.MaxMoves)
	}
	state, err := opengame.Start(g, q.Setup)
	if err != nil {
		return nil, badRequest("%w", err)
	}
	for _, move := range q.Moves {
		if err := opengame.Move(state, move); err != nil {
			return nil, err
		}
	}
	return struct {
		opengame.Position
		Text string `json:"text"`
	}{opengame.Describe(state, q.Overlays), opengame.Portable(g, state)}, nil
}
