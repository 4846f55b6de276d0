package search

import (
	"github.com/kishi/kishi/internal/alphabeta"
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
	// The network's errors are by the squares of the kings, and by the last action.
	kingErrors   [2][32][32]count
	actionErrors [actions]count
}

const (
	recentBits = 16
	// errorScale is the count that stands for an error of one point.
	errorScale = 32
)

// assess enters the node at a ply and sets its standing, or else reports that it has
// a mate in one. The standing is the network's score, corrected by how far searches
// of like nodes have lately differed from it.
func (w *worker) assess(ply int) (mate bool) {
	n := w.enter(ply)
	key := n.position.Key()
	if n.standing = unvalued; n.position.InCheck() {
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
	byKings, byAction := w.errors(n)
	n.standing = score(slot.score) + (score(*byKings)+score(*byAction))*w.Correction/(100*errorScale)
	return false
}

func (w *worker) errors(n *node) (byKings, byAction *count) {
	p := n.position
	return &w.kingErrors[p.ToMove()&1][p.King(minishogi.Sente)&31][p.King(minishogi.Gote)&31], &w.actionErrors[n.last]
}

// correct notes what a search of a node found.
func (w *worker) correct(n *node, found score, depth int) {
	byKings, byAction := w.errors(n)
	bonus := int(found-n.standing) * depth
	byKings.add(bonus)
	byAction.add(bonus)
}
