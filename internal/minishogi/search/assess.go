package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// assessor is what a worker needs to value a node without a search.
type assessor struct {
	evaluator *nnue.Evaluator
	// recent has the network's scores of positions that have no mate in one.
	recent [1 << recentBits]struct {
		check uint16
		score int16
	}
}

const recentBits = 16

// assess enters the node at a ply and sets its standing to the network's score, or else
// reports that it has a mate in one.
func (w *worker) assess(ply int) (mate bool) {
	n := w.enter(ply)
	key := n.position.Key()
	n.standing = unvalued
	if n.position.InCheck() {
		n.survey()
		return false
	}
	// An empty slot has check 0, which no position has.
	slot, check := &w.recent[key>>(64-recentBits)], uint16(key)|2
	if slot.check != check {
		n.survey()
		if w.MateTest != 0 {
			if m := w.mateInOne(n.position, &n.control); m != minishogi.NoMove {
				w.ClearLine(ply + 1)
				w.ExtendLine(ply, alphabeta.Move(m))
				return true
			}
		}
		slot.check, slot.score = check, int16(w.evaluator.Evaluate(n.position, &n.control))
	}
	n.standing = score(slot.score)
	return false
}
