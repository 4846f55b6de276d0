package gameroutes

import (
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/explain"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

// mistakeRoutes returns those that fill in the card of a mistake.
func mistakeRoutes(games []game.Game, indexes map[string]library.Index) []server.Route {
	return append(server.Mistakes(Explainers(games), indexes), server.PostNode("human-choices", explain.HumanChoices))
}

// Explainers returns the explainer of each game that has one, by the game's name.
func Explainers(games []game.Game) map[string]game.Explainer {
	explainers := map[string]game.Explainer{}
	for _, g := range games {
		explainer, explains := g.(game.Explainer)
		custom, isGo := gogame.CustomOf(g)
		switch {
		case explains:
			explainers[g.Info().Name] = explainer
		case isGo:
			explainers[g.Info().Name] = explain.Mistakes{Game: custom}
		}
	}
	return explainers
}
