package mcts

import (
	"context"
	"math"
	"time"

	"github.com/kishi/kishi/baduk"
)

// AreaKomi returns the komi under which counting area, as playouts do, gives the
// game's result. A territory count is the area count less the stones played.
func AreaKomi(g *baduk.Game, side baduk.Color) float64 {
	setup, board := g.Setup(), g.Board()
	if setup.Rules.Scoring == baduk.Area {
		return setup.Bonus()
	}
	// The side to move is as likely as not to play one stone more.
	played := signOf(side)/2 + float64(g.Prisoners(baduk.White)-g.Prisoners(baduk.Black))
	for p := range board.Points() {
		if c := board.At(p); c != baduk.Empty {
			played += signOf(c)
		}
	}
	return setup.Bonus() + played
}

// Dynamic komi. With a handicap nearly every playout is Black's, so that Black sees no harm
// in slack moves and White no hope in sound ones. The search therefore asks Black to keep most
// of the lead that it has, and White only to lessen it.
const (
	keptLead = 0.8
	// The demand is at most stoneWorth points for each stone, which falls evenly to nothing
	// once there have been handicapMoves moves for each point of the board.
	stoneWorth, handicapMoves = 12, 0.55
	// The lead is found by so many playouts, or by one part in probeShare of the search.
	probePlayouts, probeShare = 128, 8
	// A tree stays good while the demand would move by no more than komiSlack points.
	komiSlack = 4
)

// handicap returns Black's stones before White's first, since some GUIs send a handicap as
// moves or as a diagram.
func handicap(g *baduk.Game) (stones int) {
	setup := g.Setup()
	for p := range setup.Board.Points() {
		if c := setup.Board.At(p); c == baduk.White {
			return setup.Handicap
		} else if c == baduk.Black {
			stones++
		}
	}
	for _, m := range g.Moves() {
		if m.Point != baduk.Pass && m.Color == baduk.White {
			break
		} else if m.Point != baduk.Pass {
			stones++
		}
	}
	return max(stones, setup.Handicap)
}

// extraKomi returns the points that Black is asked to win by.
func (w *worker) extraKomi(ctx context.Context, g *baduk.Game) float64 {
	stones := handicap(g)
	most := stoneWorth * float64(stones) * (1 - float64(len(g.Moves()))/(handicapMoves*float64(w.start.Area())))
	if stones < 2 || most < 1 {
		return 0
	}
	var o outlook
	for more := true; more; {
		w.board.CopyFrom(&w.start)
		w.playOut(w.moves[:0])
		o.record(&w.board, w.komi)
		late := w.budget.Target > 0 && time.Since(w.began) > w.budget.Target/probeShare
		more = !late && ctx.Err() == nil && uint64(o.playouts) < min(probePlayouts, w.quota/probeShare)
	}
	return math.Floor(min(max(keptLead*o.lead(), 0), most))
}
