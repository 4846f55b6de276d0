package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// evalCache is a worker's network, with a cache of its static evaluations.
type evalCache struct {
	evaluator *nnue.Evaluator
	// evals holds only positions that have no mate in one.
	evals [1 << evalCacheBits]struct {
		check uint16
		score int16
	}
}

const (
	evalCacheBits = 16
	// noEval is the static evaluation of a position in check.
	noEval = alphabeta.Infinity
)

// evaluate enters the node at a ply and sets its static evaluation, or else reports that the
// side to move mates in one.
func (w *worker) evaluate(ply int) (mates bool) {
	n := w.enterNode(ply)
	key := n.position.Key()
	n.staticEval = noEval
	if n.position.InCheck() {
		n.computeControl()
		return false
	}

	// An empty slot has check 0, which no position has.
	slot := &w.evals[key>>(64-evalCacheBits)]
	check := uint16(key) | 2
	if slot.check != check {
		n.computeControl()
		if w.MateInOne != 0 {
			if m := w.mateInOne(n.position, &n.control); m != minishogi.NoMove {
				w.ClearPV(ply + 1)
				w.UpdatePV(ply, alphabeta.Move(m))
				return true
			}
		}
		slot.check = check
		slot.score = int16(w.evaluator.Evaluate(n.position, &n.control))
	}
	n.staticEval = score(slot.score)
	return false
}

// evaluateRootMove serves as [alphabeta.Root.StaticEval].
func (w *worker) evaluateRootMove(m alphabeta.Move) score {
	w.game.MakeLegal(minishogi.Move(m))
	defer w.game.Undo()
	n := w.enterNode(1)
	n.computeControl()
	return -score(w.evaluator.Evaluate(n.position, &n.control))
}

// improving reports whether the static evaluation at a ply is better than at the mover's last
// turn. If that is unknown, it is taken to be.
func (w *worker) improving(ply int) bool {
	if ply < 2 {
		return true
	}
	earlier := w.stack[ply-2].staticEval
	return earlier == noEval || w.stack[ply].staticEval > earlier
}

// evalWithTT returns the transposition table's value if its bound shows the static evaluation
// to be wrong, and otherwise the static evaluation.
func evalWithTT(staticEval, ttValue score, ttBound alphabeta.Bound) score {
	switch {
	case isDecisive(ttValue):
		return staticEval
	case ttBound&alphabeta.Lower != 0 && ttValue > staticEval:
		return ttValue
	case ttBound&alphabeta.Upper != 0 && ttValue < staticEval:
		return ttValue
	}
	return staticEval
}
