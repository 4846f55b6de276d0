package wudaogame

import "github.com/kishi/kishi/internal/game"

// everyMove is as many lines as a position can have moves.
const everyMove = 25

// Strengths implements [game.Calibrated]. The evaluation is strong even at
// depth 1, so the lower levels differ mostly in how loosely they follow it.
func (Game) Strengths(game.State) [game.Levels - 1]game.Strength {
	return [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 6, Haste: 0.8},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 2, Haste: 0.6},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 1.5, Haste: 0.3},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 1.2, Haste: 0.11},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.9, Haste: 0.02},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.53},
		{Nodes: 5000, Depth: 2, Lines: 6, Doubt: 0.37},
		{Nodes: 20_000, Depth: 4, Lines: 3, Doubt: 0.17},
		{Nodes: 40_000, Lines: 2, Doubt: 0.06},
	}
}
