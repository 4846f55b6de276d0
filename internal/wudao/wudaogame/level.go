package wudaogame

import "github.com/kishi/kishi/internal/game"

// everyMove is as many lines as a position can have moves.
const everyMove = 25

// Strengths implements [game.Game]. The evaluation is strong even at
// depth 1, so the lower levels differ mostly in how loosely they follow it.
func (Game) Strengths(game.State) [game.Levels - 1]game.Strength {
	return [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 6, Haste: 0.8},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 1.6, Haste: 0.36},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 1.12, Haste: 0.08},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.75, Haste: 0.01},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.42},
		{Nodes: 5000, Depth: 2, Lines: 6, Doubt: 0.4},
		{Nodes: 10_000, Depth: 3, Lines: 4, Doubt: 0.3},
		{Nodes: 20_000, Depth: 4, Lines: 3, Doubt: 0.1},
		{Nodes: 40_000, Lines: 2, Doubt: 0.06},
	}
}
