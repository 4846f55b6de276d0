package search

import "github.com/kishi/kishi/minishogi"

// maxHistory bounds each history score either way.
const maxHistory = 1 << 14

// historyEntry says how often a move has caused a beta cutoff rather than failed to.
type historyEntry int16

// add applies history gravity: h += bonus - h*|bonus|/maxHistory.
func (h *historyEntry) add(bonus int) {
	bonus = min(max(bonus, -maxHistory/4), maxHistory/4)
	*h += historyEntry(bonus - int(*h)*max(bonus, -bonus)/maxHistory)
}

// pieceTo indexes a move by its piece, whether that was dropped, and its destination.
// Zero is no move.
type pieceTo uint16

const pieceTos = 32 * minishogi.Squares

// dropKinds gives each drop a number that no kind on the board has.
var dropKinds = [8]minishogi.Kind{7, 8, 13, 14, 15}

func pieceToOf(p *minishogi.Position, m minishogi.Move) pieceTo {
	piece := p.At(m.From())
	if m.IsDrop() {
		piece = minishogi.MakePiece(p.ToMove(), dropKinds[(m.Dropped()-minishogi.Pawn)&7])
	}
	return pieceTo(piece)*minishogi.Squares + pieceTo(m.To())
}

// history is a worker's history heuristics, which order and prune moves.
type history struct {
	// butterfly is the main history of quiet moves: by side, by threatIndex, and by move.
	butterfly [2][4][2048]historyEntry
	// continuation is by the move one or two plies before, and then by the quiet move.
	continuation [pieceTos][pieceTos]historyEntry
	// capture is by the move, and then by the kind captured.
	capture [pieceTos][16]historyEntry
}

// threatIndex has a bit for whether a move's origin is attacked, and one for its destination.
func threatIndex(attacked minishogi.Bitboard, m minishogi.Move) minishogi.Bitboard {
	return attacked>>m.From()&1<<1 | attacked>>m.To()&1
}

func (w *worker) butterflyEntry(n *node, m minishogi.Move) *historyEntry {
	us := n.position.ToMove() & 1
	return &w.butterfly[us][threatIndex(n.control.Once[us^1], m)][m%2048]
}

func (w *worker) captureEntry(n *node, m minishogi.Move) *historyEntry {
	return &w.capture[pieceToOf(n.position, m)][n.position.At(m.To()).Kind()]
}

// quietHistory returns the sum of a quiet move's butterfly and continuation histories.
func (w *worker) quietHistory(n *node, m minishogi.Move) int {
	index := pieceToOf(n.position, m)
	return int(*w.butterflyEntry(n, m)) +
		int(w.continuation[n.previous][index]) +
		int(w.continuation[n.previousOwn][index])
}

func (w *worker) addHistory(n *node, m minishogi.Move, bonus int) {
	if !isQuiet(n.position, m) {
		w.captureEntry(n, m).add(bonus)
		return
	}
	w.butterflyEntry(n, m).add(bonus)
	if w.ContinuationHistory != 0 {
		index := pieceToOf(n.position, m)
		w.continuation[n.previous][index].add(bonus)
		w.continuation[n.previousOwn][index].add(bonus)
	}
}

// updateHistories gives a bonus to the move that caused a beta cutoff, and a malus to those
// searched before it. A cutoff by a capture says nothing against the quiet moves.
func (w *worker) updateHistories(n *node, bestMove minishogi.Move, searched []minishogi.Move, depth int) {
	quiet := isQuiet(n.position, bestMove)
	if quiet {
		n.killer = bestMove
	}
	w.addHistory(n, bestMove, w.HistoryBonus*depth)
	for _, m := range searched {
		if quiet || !isQuiet(n.position, m) {
			w.addHistory(n, m, -w.HistoryMalus*depth)
		}
	}
}
