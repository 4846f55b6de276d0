package server

import (
	"net/http"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
)

// positionRequest is a game that is not stored, such as a lesson.
type positionRequest struct {
	Game     string     `json:"game"`
	Setup    game.Setup `json:"setup"`
	Moves    []string   `json:"moves"`
	Overlays []string   `json:"overlays"`
}

type positionResponse struct {
	opengame.Position
	Text string `json:"text"`
}

// position plays some moves from a setup, and describes where they lead.
func (s *Server) position(_ *http.Request, q positionRequest) (any, error) {
	g, err := s.games.FindGame(q.Game)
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
		if err := opengame.PlayMove(state, move); err != nil {
			return nil, err
		}
	}
	return positionResponse{
		Position: opengame.Describe(state, q.Overlays),
		Text:     opengame.PortableText(g, state),
	}, nil
}
