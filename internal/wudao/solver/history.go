package solver

import (
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// history is the part of a game before the root that may still bar a move under the cycle rule:
// its moves since the last irreversible one, which is a move that settles a stone.
type history struct {
	// settled counts the settled stones when the last move was played. A position
	// with more can never lead back to one that has been played.
	settled int
	barred  [2]map[board.Board]wudao.Bitboard // by the side to move
}

var noHistory = &history{settled: -1}

func historyOf(g *wudao.Game) *history {
	h := &history{settled: -1, barred: [2]map[board.Board]wudao.Bitboard{{}, {}}}
	moves := g.Moves()
	g = g.Clone()
	for i := len(moves) - 1; g.Undo(); i-- {
		p := g.Position()
		b := board.Of(p)
		settled := board.Sized(p.Size()).Settle(b).Stones.Stones()
		if settled < h.settled {
			break
		}
		h.settled = settled
		h.barred[p.ToMove()][b] |= moves[i].Bit()
	}
	return h
}

// matters reports whether a position of the history could still come back below a node.
func (h *history) matters(n *node) bool { return n.settled.Stones.Stones() == h.settled }

// legalMoves returns the points that may be played, and conditional if the search's path has barred any.
func (w *worker) legalMoves(n *node, proverToMove bool) (moves wudao.Bitboard, outcome result) {
	moves = w.shape.Empty(n.board)
	if w.history.matters(n) {
		side := w.prover
		if !proverToMove {
			side = side.Other()
		}
		moves &^= w.history.barred[side][n.board]
	}
	if !w.applyCycleRule {
		return moves, outcome
	}

	// Look back along the path as far as the last irreversible move.
	for ply := w.ply - 2; ply >= 0 && w.frames[ply].from.settled.Stones == n.settled.Stones; ply -= 2 {
		if f := w.frames[ply]; f.from.board == n.board {
			moves &^= f.move.Bit()
			outcome = conditional
		}
	}
	return moves, outcome
}

// probe returns what is known of an AND node.
func (w *worker) probe(n *node) status {
	t, s := w.tableFor(n)
	known := t.probe(s)
	if w.applyCycleRule && known < disproved {
		return unknown // a failure without the cycle rule says nothing of a search with it
	}
	return known
}

// store records what is known of an AND node.
func (w *worker) store(n *node, known status) {
	t, s := w.tableFor(n)
	t.store(s, known)
}

func (w *worker) tableFor(n *node) (*table, slot) {
	if w.history.matters(n) {
		return w.historyTable, w.historyTable.slot(n.board | w.historyTags)
	}
	return w.table, n.slot
}
