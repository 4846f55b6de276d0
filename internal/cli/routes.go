package cli

import (
	"slices"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/study/explain"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/exercise"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// provers has the prover of each game that has one.
var provers = map[string]game.Prover{"go": tsumego.Prover{}, "minishogi": shogigame.Game{}, "wudao": wudaogame.Game{}}

// courses has that of each game whose problems come with their answers.
var courses = map[string]exercise.Course{"go": tsumego.Course}

// gameRoutes lists the parts of the API that only one game has.
func gameRoutes(games []game.Game) []server.Route {
	return slices.Concat(server.Proofs(provers), trainerRoutes(games), libraryRoutes(), []server.Route{
		knowledgeRoute(games),
		server.AskGame("why", explain.Moves),
		server.Ask("eyes/list", listEyes),
		server.Ask("eyes/fight", fightOverEye),
	})
}
