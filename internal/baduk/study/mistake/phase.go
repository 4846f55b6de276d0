package mistake

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/game"
)

// These are shares of the board's points.
const (
	// The opening lasts while stones cover less than openingStones, and openSpace is left.
	openingStones = 0.15
	openSpace     = 0.1
	// The endgame needs stones on endgameStones, and less than endgameContested open to both sides.
	endgameStones    = 0.4
	endgameContested = 0.3
)

// reach is how many steps over empty points a stone reaches.
const reach = 2

// PhaseOf returns the phase of a position, in microseconds.
func PhaseOf(b *baduk.Board) game.Phase {
	black := reachedBy(b, baduk.Black)
	white := reachedBy(b, baduk.White)
	var area, stones, open, shared float64
	for p := range b.Points() {
		area++
		switch {
		case b.At(p) != baduk.Empty:
			stones++
		case black[p] && white[p]:
			shared++
		case !black[p] && !white[p]:
			open++
		}
	}

	switch {
	case stones < openingStones*area && open >= openSpace*area:
		return game.Opening
	case stones >= endgameStones*area && open+shared < endgameContested*area:
		return game.Endgame
	}
	return game.MiddleGame
}

// reachedBy marks the empty points within reach of a colour's stones.
func reachedBy(b *baduk.Board, color baduk.Color) (reached [grid.Cells]bool) {
	var spread func(from baduk.Point, steps int)
	spread = func(from baduk.Point, steps int) {
		for _, p := range grid.Neighbours(from) {
			if steps > 0 && b.Contains(p) && b.At(p) == baduk.Empty {
				reached[p] = true
				spread(p, steps-1)
			}
		}
	}
	for p := range b.Points() {
		if b.At(p) == color {
			spread(p, reach)
		}
	}
	return reached
}
