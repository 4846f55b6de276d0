package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
)

// games returns the games, with the flag's book in Go.
func (f bookFlag) games() ([]game.Game, error) {
	custom, err := f.goGame()
	all := slices.Clone(games)
	all[slices.Index(all, game.Game(custom.Game))] = custom
	return all, err
}

type knowledgeQuestion struct {
	Shading string `json:"shading"` // a name, or none
}

// knowledgeRoute gives the masters' moves at a node, and one of its shadings.
func knowledgeRoute(games []game.Game) server.Route {
	return server.AskNode("knowledge", func(_ context.Context, s game.State, q knowledgeQuestion) (any, error) {
		answer := struct {
			Masters []gogame.MasterMove `json:"masters"`
			Shading *game.Shading       `json:"shading,omitempty"`
		}{Masters: []gogame.MasterMove{}}
		for _, g := range games {
			if custom, ok := gogame.CustomOf(g); ok {
				answer.Masters = append(answer.Masters, custom.MasterMoves(s)...)
			}
		}
		if q.Shading == "" {
			return answer, nil
		}
		shadings := gogame.Shadings(s)
		if shadings == nil {
			return nil, errors.New("this game has no shadings")
		}
		for _, shading := range shadings {
			if shading.Name == q.Shading {
				answer.Shading = &shading
				return answer, nil
			}
		}
		return nil, fmt.Errorf("there is no shading %.40q", q.Shading)
	})
}
