package mcts

import (
	"github.com/kishi/kishi/internal/baduk/playout"
)

// prior returns what a legal move on the worker's board is thought to be worth
// before it is tried, as imagined playouts won and lost. Vital is the board's
// vital point.
func (w *worker) prior(p, vital playout.Point) (won, lost float32) {
	b := &w.board
	won, lost = priorEven/2, priorEven/2
	if p == playout.Pass {
		return won, lost + priorPass
	}

	switch captures := b.Captures(p); {
	case captures > 1:
		won += priorCaptureMany
	case captures == 1:
		won += priorCapture
	case b.SelfAtari(p) > 0:
		return won, lost + priorSelfAtari
	case b.Saves(p) > 0:
		if w.ladders.Trapped(b, p) {
			return won, lost + priorLadder
		}
		won += priorSave
	}
	if p == vital {
		won += priorVital
	}
	if b.GoodShape(p) {
		won += priorShape
	}
	if b.Last() != playout.Pass {
		if distance := b.Distance(p, b.Last()); distance < len(priorNear) {
			won += priorNear[distance]
		}
	}
	if line := b.Line(p); line <= 4 && b.Lonely(p, lonelyDistance) {
		if line <= 2 {
			lost += priorEdge
		} else {
			won += priorOpening
		}
	}
	return won, lost
}
