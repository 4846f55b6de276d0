// Package gameroutes has the parts of the HTTP API that need one game's own code, which package
// server may not import. There is a file for each subject, and [All] lists them.
//
// To add a route, make it with [server.Post], [server.PostNode] for one about a game's node, or
// [server.PostWithServer] for one that uses the database or the cores, and name it in [All].
// The routes that every game has are in the server's routes.go.
package gameroutes

import (
	"slices"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// provers has the prover of each game that has one.
var provers = map[string]game.Prover{
	"go":        tsumego.Prover{},
	"minishogi": shogigame.Game{},
	"wudao":     wudaogame.Game{},
}

// All returns the routes for one server. The library's indexes are by their games' names,
// and goNetwork is where the app keeps Go's network.
func All(games []game.Game, indexes map[string]library.Index, goNetwork *install.Home) []server.Route {
	return slices.Concat(
		server.Proofs(provers),
		mistakeRoutes(games, indexes),
		server.ProblemMaker(provers),
		server.Library(indexes, explore),
		problemRoutes(games),
		progressRoutes(games),
		networkRoutes(goNetwork),
		eyeRoutes(),
		mastersRoutes(games),
		bookRoutes(),
		[]server.Route{notationRoute()},
	)
}
