package server

import (
	"net/http"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
)

// The routes that ask about a node and change no record.

func (s *Server) analysisRoutes() map[string]http.HandlerFunc {
	return map[string]http.HandlerFunc{
		"POST /api/games/{id}/analysis":  gameHandler(s, analyse),
		"POST /api/games/{id}/hint":      gameHandler(s, hint),
		"POST /api/games/{id}/review":    gameHandler(s, startReview),
		"POST /api/games/{id}/me":        gameHandler(s, chooseSide),
		"GET /api/names":                 jsonHandler(s.listNames),
		"POST /api/names":                jsonBodyHandler(s.changeNames),
		"POST /api/games/{id}/judge":     gameHandler(s, judge),
		"POST /api/games/{id}/variation": gameHandler(s, variation),
		"POST /api/games/{id}/count":     gameHandler(s, count),
		"POST /api/games/{id}/compose":   gameHandler(s, compose),
	}
}

// maxOnly is more than the legal moves of any position.
const maxOnly = 4096

// nodeRequest is the body of each. A route reads the fields that it needs.
type nodeRequest struct {
	Node         *int                  `json:"node"`
	Engine       string                `json:"engine"`
	Watcher      string                `json:"watcher"`
	Milliseconds opengame.Milliseconds `json:"milliseconds"`
	Quick        bool                  `json:"quick"`
	Only         []string              `json:"only"`
	Move         string                `json:"move"`
	Moves        []string              `json:"moves"`
	Dead         []string              `json:"dead"`
	Cell         string                `json:"cell"`
	View         game.View             `json:"view"`
	Side         game.Side             `json:"side"`
}

func analyse(_ *http.Request, og *opengame.Game, q nodeRequest) (any, error) {
	if len(q.Watcher) > 64 {
		return nil, badRequest("a watcher's name can be at most 64 bytes")
	}
	if len(q.Only) > maxOnly {
		return nil, badRequest("an analysis can be confined to at most %d moves", maxOnly)
	}
	return og.Analyse(q.Watcher, og.NodeOr(q.Node), q.Engine, q.Only...)
}

func hint(r *http.Request, og *opengame.Game, q nodeRequest) (any, error) {
	return og.Hint(r.Context(), og.NodeOr(q.Node))
}

func startReview(_ *http.Request, og *opengame.Game, q nodeRequest) (any, error) {
	node := og.NodeOr(q.Node)
	switch {
	case !q.Quick && q.Milliseconds == 0:
		return empty{}, og.StopReview(node)
	case q.Quick && q.Milliseconds != 0:
		return nil, badRequest(`give "quick" or "milliseconds", not both`)
	}
	return empty{}, og.Review(node, q.Engine, q.Milliseconds)
}

func judge(r *http.Request, og *opengame.Game, q nodeRequest) (any, error) {
	return og.Judge(r.Context(), og.NodeOr(q.Node), q.Move, q.Engine)
}

func variation(_ *http.Request, og *opengame.Game, q nodeRequest) (any, error) {
	return og.Variation(og.NodeOr(q.Node), q.Moves)
}

func count(r *http.Request, og *opengame.Game, q nodeRequest) (any, error) {
	return og.Count(r.Context(), og.NodeOr(q.Node), q.Dead, q.Cell)
}

func compose(_ *http.Request, og *opengame.Game, q nodeRequest) (any, error) {
	return og.SetupFromEditor(og.NodeOr(q.Node), q.View, q.Side)
}
