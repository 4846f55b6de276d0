package solver

import (
	"github.com/kishi/kishi/internal/wudao/board"
)

// A forecast is a proof in which the network's word is taken wherever it is sure, as in the iterated
// thresholds by which checkers was solved (Schaeffer and others, 2005). It follows only the critical lines, so
// it finds the refutation of a move for a small part of what a real disproof costs. No result rests on it.
const (
	// The prover is taken to win above forecastWinLogit, and to lose below forecastLossLogit.
	forecastWinLogit  = 4
	forecastLossLogit = -2
	// forecastMinCost is the least cost of a proof that is worth a forecast.
	forecastMinCost = 6
	// forecastPlies ends the lines that go round in a cycle.
	forecastPlies = 24
)

// isDoubtful reports whether the position after one of the prover's moves is costly, and forecast to fail.
func (w *worker) isDoubtful(c *node) bool {
	if w.shape != board.Full || w.drawSuffices || w.extra > 0 || c.cost < forecastMinCost {
		return false
	}
	return !w.forecastAnd(c, forecastPlies)
}

// forecastAnd reports whether the prover seems to win an AND node that has been evaluated.
func (w *worker) forecastAnd(n *node, plies int) bool {
	if wins, decided := decidedByNetwork(-n.logit, plies); decided {
		return wins
	}
	place := w.table.slot(w.shape.Canonical(n.board) | forecastTags)
	if known := w.table.probe(place); known != unknown {
		return known == proved
	}

	var buffer [len(frame{}.children)]node
	children, order := w.expand(n, buffer[:])
	verdict := proved
	for _, i := range order[:len(children)] {
		if !w.forecastOr(&children[i], plies-1) {
			verdict = disproved
			break
		}
	}
	if !w.stopped {
		w.table.store(place, verdict)
	}
	return verdict == proved
}

// forecastOr reports whether the prover seems to win an OR node that has been evaluated.
func (w *worker) forecastOr(n *node, plies int) bool {
	if wins, decided := decidedByNetwork(n.logit, plies); decided || w.stopped {
		return wins
	}
	w.countNode()
	var buffer [len(frame{}.children)]node
	children, order := w.expand(n, buffer[:])
	for _, i := range order[:len(children)] {
		if w.forecastAnd(&children[i], plies-1) {
			return true
		}
	}
	return false
}

func decidedByNetwork(proverLogit float32, plies int) (wins, decided bool) {
	return proverLogit > 0, proverLogit >= forecastWinLogit || proverLogit <= forecastLossLogit || plies == 0
}

// expand evaluates the positions after a node's moves, and returns their indexes, the mover's best first.
func (w *worker) expand(n *node, buffer []node) (children []node, order [len(frame{}.children)]uint8) {
	const settledLogit = 100
	moves := w.shape.Empty(n.board)
	children = buffer[:moves.Count()]
	for i := range children {
		c := &children[i]
		c.board = n.board.Play(moves.First())
		moves &= moves - 1
		c.settled = w.shape.Settle(c.board)
		switch {
		case c.settled.Own() >= w.proverTarget:
			c.logit = settledLogit
		case c.settled.Enemy() >= w.proverTarget:
			c.logit = -settledLogit
		default:
			w.evaluate(c)
		}

		at := i
		for ; at > 0 && children[order[at-1]].logit > c.logit; at-- {
			order[at] = order[at-1]
		}
		order[at] = uint8(i)
	}
	return children, order
}
