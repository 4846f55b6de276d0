package solver

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/kishi/kishi/wudao"
)

// FindWin looks for one winning move in a position that is known to have one, and reports whether it has found it.
// It searches the root as one node, and so begins with what the table holds of an earlier proof.
func (q *Query) FindWin(ctx context.Context) bool {
	for i, budget := range proofCaptureBudgets {
		if q.Result().Lower == Win || len(q.Moves) == 0 {
			break
		}
		g := q.goal(attempt{forMover: true})
		g.selective = i == 0
		var winning atomic.Uint32
		r, finished := q.searchInParallel(g, &control{ctx: ctx}, q.root.board, func(w *worker) result {
			root := q.root
			root.captureBudget = budget
			r := w.searchOr(&root)
			if r == won && !w.stopped && len(w.script) > 0 {
				winning.Store(uint32(wudao.Move(w.script[0] % lemmaCode).Bit()))
			}
			return r
		})
		if !finished || r == lost {
			break
		}
		isWinning := func(c RootMove) bool { return wudao.Bitboard(winning.Load()).Has(c.Move) }
		if i := slices.IndexFunc(q.Moves, isWinning); i >= 0 {
			q.Moves[i].Lower = Win
		}
	}
	return q.Result().Lower == Win
}
