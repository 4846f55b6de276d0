package search

import "github.com/kishi/kishi/minishogi"

// historyLimit bounds each count either way.
const historyLimit = 1 << 14

// count says how often a move has refuted a node rather than failed to.
type count int16

func (c *count) add(bonus int) {
	bonus = min(max(bonus, -historyLimit/4), historyLimit/4)
	*c += count(bonus - int(*c)*max(bonus, -bonus)/historyLimit)
}

// action is a move as the piece, whether it was dropped, and where it arrives.
// The zero action is no move.
type action uint16

const actions = 32 * minishogi.Squares

// dropKinds gives each drop a number that no kind on the board has.
var dropKinds = [8]minishogi.Kind{7, 8, 13, 14, 15}

func actionOf(p *minishogi.Position, m minishogi.Move) action {
	piece := p.At(m.From())
	if m.IsDrop() {
		piece = minishogi.MakePiece(p.ToMove(), dropKinds[(m.Dropped()-minishogi.Pawn)&7])
	}
	return action(piece)*minishogi.Squares + action(m.To())
}

// history is what a worker has learned from the nodes that it has searched.
type history struct {
	// quiets is by side, by whether the enemy attacks the origin and the destination, and by move.
	quiets [2][4][2048]count
	// replies is by the action one or two plies before, and then by the quiet move's own.
	replies  [actions][actions]count
	captures [actions][16]count
}

func (w *worker) quietCount(n *node, m minishogi.Move) *count {
	us := n.position.ToMove() & 1
	return &w.quiets[us][threats(n.control.Once[us^1], m)][m%2048]
}

// threats has a bit for whether a move's origin is attacked, and one for its destination.
func threats(attacked minishogi.Bitboard, m minishogi.Move) minishogi.Bitboard {
	return attacked>>m.From()&1<<1 | attacked>>m.To()&1
}

func (w *worker) captureCount(n *node, m minishogi.Move) *count {
	return &w.captures[actionOf(n.position, m)][n.position.At(m.To()).Kind()]
}

// merit returns the sum of a quiet move's counts.
func (w *worker) merit(n *node, m minishogi.Move) int {
	a := actionOf(n.position, m)
	return int(*w.quietCount(n, m)) + int(w.replies[n.last][a]) + int(w.replies[n.lastOwn][a])
}

func (w *worker) reward(n *node, m minishogi.Move, bonus int) {
	if !isQuiet(n.position, m) {
		w.captureCount(n, m).add(bonus)
		return
	}
	w.quietCount(n, m).add(bonus)
	if w.ReplyHistory != 0 {
		a := actionOf(n.position, m)
		w.replies[n.last][a].add(bonus)
		w.replies[n.lastOwn][a].add(bonus)
	}
}

// learn rewards the move that refuted a node, and marks down those tried before it.
// A capture that refutes says nothing against the quiet moves.
func (w *worker) learn(n *node, refutation minishogi.Move, failed []minishogi.Move, depth int) {
	quiet := isQuiet(n.position, refutation)
	if quiet {
		n.killer = refutation
	}
	w.reward(n, refutation, w.HistoryBonus*depth)
	for _, m := range failed {
		if quiet || !isQuiet(n.position, m) {
			w.reward(n, m, -w.HistoryMalus*depth)
		}
	}
}
