package server

import (
	"net/http"
	"unicode/utf8"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

// The routes that say which player the person is.

// maxNameLength is in characters.
const maxNameLength = 200

type namesRequest struct {
	Add    *string `json:"add"`
	Remove *string `json:"remove"`
}

func (s *Server) listNames(*http.Request) (any, error) { return s.db.Names() }

func (s *Server) changeNames(_ *http.Request, q namesRequest) (any, error) {
	var err error
	switch {
	case (q.Add == nil) == (q.Remove == nil):
		return nil, badRequest(`give one name, as "add" or as "remove"`)
	case q.Remove != nil:
		err = s.db.RemoveName(*q.Remove)
	case store.Blank(*q.Add) || utf8.RuneCountInString(*q.Add) > maxNameLength:
		return nil, badRequest("a name must have from 1 to %d characters", maxNameLength)
	default:
		err = s.db.AddName(*q.Add)
	}
	if err != nil {
		return nil, err
	}
	return s.db.Names()
}

type sideRequest struct {
	Node *int       `json:"node"`
	Side *game.Side `json:"side"`
}

func chooseSide(_ *http.Request, og *opengame.Game, q sideRequest) (any, error) {
	if q.Side == nil || *q.Side < game.Nobody || *q.Side > game.White {
		return nil, badRequest("side must be 0 for Black or sente, 1 for White or gote, or -1 for neither")
	}
	return empty{}, og.ChooseSide(og.NodeOr(q.Node), *q.Side)
}
