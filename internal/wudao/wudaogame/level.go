package wudaogame

import "github.com/kishi/kishi/internal/game"

// everyMove is as many lines as a position can have moves.
const everyMove = 25

// Strengths implements [game.Game]. The evaluation is strong even at
// depth 1, so the lower levels differ mostly in how loosely they follow it.
func (Game) Strengths(game.State) [game.Levels - 1]game.Strength {
	return [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 6, PriorMoveRate: 0.8},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 1.6, PriorMoveRate: 0.36},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 1.12, PriorMoveRate: 0.08},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 0.75, PriorMoveRate: 0.01},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Temperature: 0.42},
		{Nodes: 5000, Depth: 2, Lines: 6, Temperature: 0.4},
		{Nodes: 10_000, Depth: 3, Lines: 4, Temperature: 0.3},
		{Nodes: 20_000, Depth: 4, Lines: 3, Temperature: 0.1},
		{Nodes: 40_000, Lines: 2, Temperature: 0.06},
	}
}
