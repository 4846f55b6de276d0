package server

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/system/store"
)

// The routes that list, create, change and delete stored games.

const (
	// maxLongPolls is half of the six connections that a browser shares among its tabs.
	maxLongPolls    = 3
	longPollTimeout = 10 * time.Second
	maxListed       = 200
)

func (s *Server) gameRoutes() map[string]http.HandlerFunc {
	return map[string]http.HandlerFunc{
		"GET /api/games":                 jsonHandler(s.listGames),
		"POST /api/games":                jsonBodyHandler(s.createGame),
		"POST /api/import":               s.importGames,
		"GET /api/games/{id}":            gameHandler(s, nodeView),
		"GET /api/games/{id}/changes":    gameHandler(s, s.changes),
		"GET /api/games/{id}/records":    gameHandler(s, listRecords),
		"GET /api/games/{id}/tree":       gameHandler(s, treeGraph),
		"GET /api/games/{id}/info":       gameHandler(s, gameInfo),
		"GET /api/games/{id}/draft":      gameHandler(s, draft),
		"POST /api/games/{id}/draft":     gameHandler(s, saveDraft),
		"POST /api/games/{id}/copy":      gameHandler(s, copyBranch),
		"POST /api/games/{id}/delete":    jsonHandler(s.deleteGame),
		"POST /api/games/{id}/{command}": gameHandler(s, runCommand),
	}
}

type gameID struct {
	ID int64 `json:"id"`
}

func (s *Server) listGames(r *http.Request) (any, error) {
	return s.db.List(store.Filter{
		Game:   r.URL.Query().Get("game"),
		Text:   r.URL.Query().Get("text"),
		Offset: queryIntOr(r, "offset", 0),
		Limit:  pageSize(queryInt(r, "limit")),
	})
}

// pageSize returns how many games to list for a request's limit, which may be left out.
func pageSize(limit *int) int {
	if limit == nil {
		return maxListed
	}
	return min(max(*limit, 0), maxListed)
}

func (s *Server) createGame(_ *http.Request, q opengame.NewGame) (any, error) {
	id, err := s.games.Create(q)
	return gameID{id}, err
}

func (s *Server) deleteGame(r *http.Request) (any, error) {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64) // there is no game 0
	return empty{}, s.games.Delete(id)
}

func (s *Server) importGames(w http.ResponseWriter, r *http.Request) {
	s.receiveFile(w, r, opengame.MaxSGFSize, func(body io.Reader) (any, error) {
		id, err := s.games.Import(r.URL.Query().Get("name"), body)
		return gameID{id}, err
	})
}

func nodeView(r *http.Request, og *opengame.Game, _ empty) (any, error) {
	return og.NodeView(opengame.NodeViewRequest{
		Node:     queryInt(r, "node"),
		Toward:   queryInt(r, "toward"),
		Overlays: strings.Split(r.URL.Query().Get("overlays"), ","),
	})
}

// changes is a long poll for a game's stamp. It waits for a new one if few others are
// waiting, and otherwise says that it did not, so that the page backs off before it asks again.
func (s *Server) changes(r *http.Request, og *opengame.Game, _ empty) (any, error) {
	seen := "" // which no stamp is, so that Watch returns at once
	select {
	case s.longPolls <- struct{}{}:
		defer func() { <-s.longPolls }()
		seen = r.URL.Query().Get("seen")
	default:
	}

	ctx, cancel := context.WithTimeout(r.Context(), longPollTimeout)
	defer cancel()
	return map[string]any{"stamp": og.Watch(ctx, seen), "waited": seen != ""}, nil
}

func listRecords(r *http.Request, og *opengame.Game, _ empty) (any, error) {
	return og.Records(r.URL.Query().Get("text"))
}

func runCommand(r *http.Request, og *opengame.Game, q opengame.Command) (any, error) {
	return og.Do(r.PathValue("command"), q)
}

func treeGraph(r *http.Request, og *opengame.Game, _ empty) (any, error) {
	return og.TreeGraph(og.NodeOr(queryInt(r, "node")), queryInt(r, "toward"))
}

func gameInfo(r *http.Request, og *opengame.Game, _ empty) (any, error) {
	return og.GameInfo(og.NodeOr(queryInt(r, "node")))
}

func draft(r *http.Request, og *opengame.Game, _ empty) (any, error) {
	return og.Draft(og.NodeOr(queryInt(r, "node")))
}

type draftRequest struct {
	Node  *int            `json:"node"`
	Draft *opengame.Draft `json:"draft"`
}

func saveDraft(_ *http.Request, og *opengame.Game, q draftRequest) (any, error) {
	return empty{}, og.SaveDraft(og.NodeOr(q.Node), q.Draft)
}

type copyRequest struct {
	Node *int `json:"node"`
}

func copyBranch(_ *http.Request, og *opengame.Game, q copyRequest) (any, error) {
	return empty{}, og.CopyBranch(og.NodeOr(q.Node))
}
