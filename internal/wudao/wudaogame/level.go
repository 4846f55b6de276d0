package wudaogame

import "github.com/kishi/kishi/internal/game"

// everyMove is as many lines as a position can have moves.
const everyMove = 25

// Strengths implements [game.Calibrated]. A Doubt of 1 is a stone and a half.
func (Game) Strengths(game.State) [game.Levels - 1]game.Strength {
	return [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.6, Haste: 0.8},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.3, Haste: 0.35},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.15, Haste: 0.1},
		{Nodes: 5000, Depth: 2, Lines: 6, Doubt: 0.1},
		{Nodes: 5000, Lines: 4, Doubt: 0.06},
		{Nodes: 30_000, Lines: 3, Doubt: 0.04},
		{Nodes: 200_000, Lines: 2, Doubt: 0.02},
	}
}
