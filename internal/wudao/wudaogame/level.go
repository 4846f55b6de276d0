package wudaogame

import "github.com/kishi/kishi/internal/game"

// everyMove is as many lines as a position can have moves.
const everyMove = 25

// Strengths implements [game.Calibrated]. A Doubt of 1 is a stone and a half.
func (Game) Strengths(game.State) [game.Levels - 1]game.Strength {
	return [...]game.Strength{
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.8, Haste: 0.9},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.35, Haste: 0.38},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.25, Haste: 0.17},
		{Nodes: 5000, Depth: 1, Lines: everyMove, Doubt: 0.14, Haste: 0.05},
		{Nodes: 5000, Depth: 2, Lines: 6, Doubt: 0.12},
		{Nodes: 4000, Lines: 4, Doubt: 0.08},
		{Nodes: 20_000, Lines: 3, Doubt: 0.05},
		{Nodes: 60_000, Lines: 2, Doubt: 0.03},
		{Nodes: 300_000, Lines: 2, Doubt: 0.02},
	}
}
