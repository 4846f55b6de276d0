package gameroutes

import (
	"context"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
)

// bookRoute lists what minishogi's opening book has for a node.
func bookRoute() server.Route {
	list := func(_ context.Context, _ game.Game, s game.State, _ struct{}) ([]shogigame.BookMove, error) {
		return shogigame.BookMoves(s), nil
	}
	return server.PostNode("book", list)
}
