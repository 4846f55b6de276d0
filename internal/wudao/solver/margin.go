package solver

import "context"

// Margin returns by how many stones the winner of a solved position can win on a full
// board. Unless that is exact, it is the most that was proved before ctx ended or
// maxNodes, unless that is 0, were spent.
func (q *Query) Margin(ctx context.Context, maxNodes uint64) (stones int, exact bool) {
	known := q.Result()
	points := q.shape.Points.Count()
	switch {
	case len(q.Moves) == 0:
		return max(q.root.board.Lead(), -q.root.board.Lead()), true
	case known.Lower == Draw || !known.Exact():
		return 0, known.Exact()
	}

	stones = 1
	nodeLimit := q.nodeLimit(maxNodes)
	for extra := 1; extra <= maxExtra; extra++ {
		wins, decided := q.winsBy(ctx, extra, nodeLimit)
		if !wins {
			// On a board of an even size, a win by a single stone takes passes.
			return stones, decided && (points%2 == 1 || extra > 1)
		}
		stones = 2*(q.shape.Majority()+extra) - points
	}
	return stones, false
}

// winsBy finds whether the winner can have so many stones beyond a majority, by a proof for either side.
func (q *Query) winsBy(ctx context.Context, extra int, nodeLimit uint64) (wins, decided bool) {
	moverWins := q.Result().Lower == Win
	for _, a := range schedule(moverWins, true) {
		forWinner := a.forMover == moverWins
		if a.drawSuffices == forWinner {
			continue
		}
		if q.Nodes >= nodeLimit {
			break
		}

		g := q.goal(a)
		g.extra = extra
		c := &control{ctx: ctx, maxNodes: nodeLimit - q.Nodes}
		r, finished := q.searchInParallel(g, c, q.root.board, func(w *worker) result {
			root := q.root
			root.captureBudget = a.captureBudget
			return w.search(&root, a.forMover)
		})
		if !finished {
			break
		}
		if r != conditional {
			return (r&won != 0) == forWinner, true
		}
	}
	return false, false
}
