package gameroutes

import (
	"context"
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/explain"
	"github.com/kishi/kishi/internal/game"
)

// mastersRoutes returns those that draw on Go's pattern book: "knowledge" for the masters'
// panel, and "why" for the reasons of a suggested move.
func mastersRoutes(games []game.Game) []server.Route {
	knowledge := func(_ context.Context, _ game.Game, s game.State, q knowledgeRequest) (knowledgeResponse, error) {
		shading, err := findShading(s, q.Shading)
		return knowledgeResponse{Masters: masterMoves(games, s), Shading: shading}, err
	}
	return []server.Route{
		server.PostNode("knowledge", knowledge),
		server.PostNode("why", explain.Moves),
	}
}

type knowledgeRequest struct {
	Shading string `json:"shading"` // a name, or none
}

type knowledgeResponse struct {
	Masters []gogame.MasterMove `json:"masters"`
	Shading *game.Shading       `json:"shading,omitempty"`
}

// masterMoves returns the replies that Go's book has for a state.
func masterMoves(games []game.Game, s game.State) []gogame.MasterMove {
	moves := []gogame.MasterMove{}
	for _, g := range games {
		if custom, ok := gogame.CustomOf(g); ok {
			moves = append(moves, custom.MasterMoves(s)...)
		}
	}
	return moves
}

// findShading returns the shading of a state that has a name, or nil for "".
func findShading(s game.State, name string) (*game.Shading, error) {
	if name == "" {
		return nil, nil
	}
	shadings := gogame.Shadings(s)
	if shadings == nil {
		return nil, errors.New("this game has no shadings")
	}
	for _, shading := range shadings {
		if shading.Name == name {
			return &shading, nil
		}
	}
	return nil, fmt.Errorf("there is no shading %.40q", name)
}
