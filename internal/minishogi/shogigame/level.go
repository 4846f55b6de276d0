package shogigame

import "github.com/kishi/kishi/internal/game"

// everyMove is more lines than a position has moves.
const everyMove = 256

// Strengths implements [game.Calibrated]. A Doubt of 1 is a score of 400.
func (Game) Strengths(game.State) [game.Levels - 1]game.Strength {
	return [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.4, Haste: 0.8},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.3, Haste: 0.38},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.22, Haste: 0.12},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.1, Haste: 0.01},
		{Nodes: 2200, Lines: 4, Doubt: 0.12},
		{Nodes: 5500, Lines: 3, Doubt: 0.09},
		{Nodes: 16_000, Lines: 3, Doubt: 0.05},
		{Nodes: 36_000, Lines: 2, Doubt: 0.045},
		{Nodes: 150_000, Lines: 2, Doubt: 0.04},
	}
}
