package solver

import (
	"math"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
)

// A move's cost is ln(expected proof size) + riskWeight*max(safeLogit - its log-odds of winning, 0).
// The second term is for the risk that there is no proof.
const (
	safeLogit  = 6
	riskWeight = 0.25
	maxCost    = 60
)

// The lookahead is (cost - lookaheadMinCost)/lookaheadCostPerPly plies deep. It compares up to
// lookaheadMoves + depth/2 moves, whose costs are within lookaheadMargin of the best.
const (
	lookaheadMinCost    = 4.5
	lookaheadCostPerPly = 4
	lookaheadMaxDepth   = 7
	lookaheadMoves      = 5
	lookaheadMargin     = 0.8
)

// orderAttacks sorts the positions after the prover's moves by how cheaply it can prove a win.
func (w *worker) orderAttacks(order []*node) {
	for _, c := range order {
		w.evaluate(c)
		c.cost -= w.table.popularity.discount(c.board)
	}
	sortByCost(order)
	w.lookAhead(order)
}

// orderDefences sorts the positions after the defender's moves by how cheaply it could prove a win.
func (w *worker) orderDefences(order []*node) {
	for _, c := range order {
		w.evaluate(c)
	}
	sortByCost(order)
}

// evaluate sets a node's cost and logit. The network is for 5x5, so smaller boards go by material.
func (w *worker) evaluate(c *node) {
	if w.shape != board.Full {
		c.cost = float32(2*(c.settled.Own()-c.settled.Enemy()) + c.board.Lead())
		c.logit = 0
		return
	}
	v := w.network.Evaluate(c.board, c.settled)
	c.cost = v.LossCost + float32(riskWeight*max(v.Logit+safeLogit, 0))
	c.logit = v.Logit
}

// sortByCost is an insertion sort.
func sortByCost(order []*node) {
	for i, c := range order {
		for ; i > 0 && order[i-1].cost > c.cost; i-- {
			order[i] = order[i-1]
		}
		order[i] = c
	}
}

// lookAhead reorders the best of the prover's sorted moves by a shallow search, unless they all
// seem lost. Most of the gain is from moves whose proofs the table already has in part.
func (w *worker) lookAhead(order []*node) {
	if len(order) < 2 || w.shape != board.Full || order[0].cost < lookaheadMinCost || order[0].logit > 1 {
		return
	}
	depth := min(int((order[0].cost-lookaheadMinCost)/lookaheadCostPerPly), lookaheadMaxDepth)
	maxCandidates := min(len(order), lookaheadMoves+depth/2)
	candidates := 1
	for candidates < maxCandidates && order[candidates].cost < order[0].cost+lookaheadMargin {
		candidates++
	}
	if candidates == 1 {
		return
	}

	best := float32(maxCost)
	for _, c := range order[:candidates] {
		discount := w.table.popularity.discount(c.board)
		c.cost = w.estimateAndCost(c.board, depth, best+discount) - discount
		best = min(best, c.cost)
	}
	sortByCost(order[:candidates])
}

// estimateAndCost estimates the cost of proving an AND node beyond what the table has, from the
// sum over its children. It gives up once that is above a limit.
func (w *worker) estimateAndCost(b board.Board, depth int, limit float32) float32 {
	size := 1.0
	maxSize := math.Exp(float64(limit))
	var buffer [len(frame{}.children)]node
	for moves := w.shape.Empty(b); moves != 0 && size < maxSize; moves &= moves - 1 {
		size += 1 + eval.Novelty*w.estimateOrSize(b.Play(moves.First()), depth, buffer[:])
	}
	return float32(math.Log(size))
}

// estimateOrSize estimates the size of the proof of an OR node, from its cheapest child.
func (w *worker) estimateOrSize(b board.Board, depth int, buffer []node) float64 {
	moves := w.shape.Empty(b)
	children := buffer[:moves.Count()]
	for i := range children {
		c := &children[i]
		c.board = b.Play(moves.First())
		moves &= moves - 1
		c.slot = w.table.slot(w.shape.Canonical(c.board) | w.tags)
		w.table.prefetch(c.slot)
	}
	for i := range children {
		if w.table.probe(children[i].slot) == proved {
			return 0
		}
	}

	if depth == 0 {
		settled := w.shape.Settle(b)
		if settled.Own() >= w.proverTarget {
			return 0
		}
		v := w.network.Evaluate(b, settled)
		return math.Exp(float64(v.WinCost + float32(riskWeight*max(safeLogit-v.Logit, 0))))
	}

	var best board.Board
	cost := float32(maxCost)
	for i := range children {
		c := &children[i]
		c.settled = w.shape.Settle(c.board)
		if c.settled.Enemy() >= w.proverTarget {
			return 0
		}
		w.evaluate(c)
		if c.cost < cost {
			best, cost = c.board, c.cost
		}
	}
	if depth > 1 && best != 0 && !w.control.exhausted() {
		cost = w.estimateAndCost(best, depth-2, maxCost)
	}
	return math.Exp(float64(cost))
}
