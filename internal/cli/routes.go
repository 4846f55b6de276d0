package cli

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/server"
)

// gameRoutes lists the parts of the API that only one game has.
func gameRoutes(games []game.Game) []server.Route {
	return []server.Route{
		knowledgeRoute(games),
		server.Ask("eyes/list", listEyes),
		server.Ask("eyes/fight", fightOverEye),
	}
}
