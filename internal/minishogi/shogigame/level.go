package shogigame

import "github.com/kishi/kishi/internal/game"

// everyMove is more lines than a position has moves.
const everyMove = 256

// In a game's first variedPlies a level has variedTemperature at least, or the best would always open alike.
const variedPlies, variedTemperature = 4, 0.15

// Strengths implements [game.Game]. A Temperature of 1 is a score of 400.
func (Game) Strengths(s game.State) [game.Levels - 1]game.Strength {
	strengths := [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 0.4, PriorMoveRate: 0.8},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 0.3, PriorMoveRate: 0.38},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 0.22, PriorMoveRate: 0.12},
		{Nodes: 1000, Lines: 4, Temperature: 0.4, PriorMoveRate: 0.04},
		{Nodes: 1800, Lines: 4, Temperature: 0.15},
		{Nodes: 3200, Lines: 3, Temperature: 0.13},
		{Nodes: 8000, Lines: 3, Temperature: 0.075},
		{Nodes: 22_000, Lines: 2, Temperature: 0.055},
		{Nodes: 100_000, Lines: 2, Temperature: 0.04},
	}
	if len(s.Moves()) < variedPlies {
		for i := range strengths {
			strengths[i].Temperature = max(strengths[i].Temperature, variedTemperature)
		}
	}
	return strengths
}
