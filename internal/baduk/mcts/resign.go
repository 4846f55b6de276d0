package mcts

import (
	"math"

	"github.com/kishi/kishi/baduk"
)

const (
	resignWinrate  = 0.05
	resignPlayouts = 500
	// resignDoubt is the share of the undecided points that a player behind may
	// still hope for beyond the playouts' average. A game within resignPoints for each
	// line of the board is played to its end.
	resignDoubt  = 0.3
	resignPoints = 0.25
	// Playouts win a few lost games by the opponent's blunders. So up to routWinrate it also
	// resigns when behind by all that is undecided, and by one point in routShare.
	routWinrate = 0.12
	routShare   = 4
)

// hopeless reports whether the side to move is behind by more than it can
// recover. Early in a game, and so with a handicap, too much is undecided for that.
func (e *ending) hopeless(winrate float64) bool {
	if winrate >= routWinrate {
		return false
	}
	board, undecided := e.game.Board(), 0.0
	for p := range board.Points() {
		undecided += 1 - math.Abs(e.searched.share(baduk.Black, e.start.From(p)))
	}
	narrow := resignPoints * math.Sqrt(float64(e.start.Area()))
	least := max(resignDoubt*undecided, narrow)
	if winrate >= resignWinrate {
		least = max(undecided, float64(e.start.Area())/routShare)
	}
	if e.searched.playouts < resignPlayouts || len(e.game.Moves()) <= e.start.Area()/3 || -e.sign*e.searched.lead() <= least {
		return false
	}
	// The judge may know better than the playouts, as of a seki.
	return !e.late || -e.sign*e.verdict().Lead() > narrow
}
