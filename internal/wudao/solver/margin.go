package solver

import "context"

// Margin returns by how many stones the winner of a solved position can win on a full
// board. Unless that is exact, it is the most that was proved before ctx ended or
// maxNodes, unless that is 0, were spent.
func (q *Inquiry) Margin(ctx context.Context, maxNodes uint64) (stones int, exact bool) {
	known, points := q.Result(), q.shape.Points.Count()
	switch {
	case len(q.Choices) == 0:
		return max(q.root.board.Lead(), -q.root.board.Lead()), true
	case known.Least == Draw || !known.Exact():
		return 0, known.Exact()
	}
	stones, last := 1, q.limit(maxNodes)
	for extra := 1; extra <= mostExtra; extra++ {
		can, decided := q.winsBy(ctx, extra, last)
		if !can {
			// On a board of an even size, a win by a single stone takes passes.
			return stones, decided && (points%2 == 1 || extra > 1)
		}
		stones = 2*(q.shape.Majority()+extra) - points
	}
	return stones, false
}

// winsBy finds whether the winner can have so many stones beyond a majority, by a proof for either side.
func (q *Inquiry) winsBy(ctx context.Context, extra int, last uint64) (can, decided bool) {
	moverWins := q.Result().Least == Win
	for _, a := range plan(moverWins, true) {
		forWinner := a.forMover == moverWins
		if a.drawWillDo == forWinner {
			continue
		}
		if q.Nodes >= last {
			break
		}
		ask := q.question(a)
		ask.extra = extra
		r, finished := q.search(ask, &control{ctx: ctx, maxNodes: last - q.Nodes}, q.root.board, func(w *worker) result {
			root := q.root
			root.allowance = a.allowance
			return w.enter(&root, a.forMover)
		})
		if !finished {
			break
		} else if r != shaky {
			return (r&won != 0) == forWinner, true
		}
	}
	return false, false
}
