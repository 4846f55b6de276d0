package shogigame

import "github.com/kishi/kishi/internal/game"

// everyMove is more lines than a position has moves.
const everyMove = 256

// Strengths implements [game.Game]. A Doubt of 1 is a score of 400.
func (Game) Strengths(game.State) [game.Levels - 1]game.Strength {
	return [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.4, Haste: 0.8},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.3, Haste: 0.38},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.22, Haste: 0.12},
		{Nodes: 1000, Lines: 4, Doubt: 0.4, Haste: 0.04},
		{Nodes: 1800, Lines: 4, Doubt: 0.15},
		{Nodes: 3200, Lines: 3, Doubt: 0.13},
		{Nodes: 8000, Lines: 3, Doubt: 0.075},
		{Nodes: 22_000, Lines: 2, Doubt: 0.055},
		{Nodes: 100_000, Lines: 2, Doubt: 0.04},
	}
}
