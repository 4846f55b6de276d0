package gameroutes

import (
	"context"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// bookRoutes list what minishogi's opening book has for a node, and what is proved of Wudao's first moves.
func bookRoutes() []server.Route {
	book := func(_ context.Context, _ game.Game, s game.State, _ struct{}) ([]shogigame.BookMove, error) {
		return shogigame.BookMoves(s), nil
	}
	openings := func(_ context.Context, _ game.Game, s game.State, _ struct{}) ([]wudaogame.Opening, error) {
		return wudaogame.Openings(s), nil
	}
	return []server.Route{server.PostNode("book", book), server.PostNode("openings", openings)}
}
