package search

import (
	"github.com/kishi/kishi/internal/alphabeta"
	"github.com/kishi/kishi/wudao"
)

// worker is one thread's search.
type worker struct {
	alphabeta.Thread
	game *wudao.Game
	// history counts, by side and move, the refutations that it has made.
	history [2][32]uint64
	// barred counts the nodes at which the cycle rule has barred a move.
	barred uint64
}

// exchangePlies is how far past the horizon captures are followed. An exchange
// can go round and round until the cycle rule ends it.
const exchangePlies = 4

// SearchMove implements [alphabeta.Worker].
func (w *worker) SearchMove(m alphabeta.Move, depth int, alpha, beta score) score {
	w.make(wudao.Move(m))
	defer w.game.Undo()
	return -w.search(depth-1, 1, -beta, -alpha)
}

// glance serves as [alphabeta.Root.Glance].
func (w *worker) glance(m alphabeta.Move) score {
	w.game.MakeLegal(wudao.Move(m))
	defer w.game.Undo()
	return -evaluate(w.game.Position())
}

func (w *worker) make(m wudao.Move) {
	w.game.MakeLegal(m)
	w.CountNode()
}

// search returns the value of the current position if that lies between alpha
// and beta, and otherwise a bound on it. At depth 0 and below it tries only captures.
func (w *worker) search(depth, ply int, alpha, beta score) score {
	w.ClearLine(ply)

	// Step 1. A finished game is won by stones.
	p, moves := w.game.Position(), w.game.LegalMoves()
	if moves == 0 {
		lead := p.Stones(p.ToMove()).Count() - p.Stones(p.ToMove().Other()).Count()
		return score(min(max(lead, -1), 1)) * alphabeta.WinIn(ply)
	}

	barredBefore := w.barred
	if moves != p.Empty() {
		w.barred++
	}

	// Step 2. Past the horizon the mover may decline to capture.
	best := -alphabeta.Infinity
	if depth <= 0 {
		if best = evaluate(p); best >= beta || depth <= -exchangePlies || ply >= alphabeta.MaxPly {
			return best
		}
		alpha = max(alpha, best)
		moves &= p.Capturing(p.ToMove())
	}

	// Step 3. The table may know the answer. It knows positions without their
	// history, so it is left out where the cycle rule bars a move.
	useTable := depth > 0 && w.barred == barredBefore
	bestMove, floor := wudao.Pass, alpha
	if useTable {
		entry := w.Table.Probe(p.Key())
		if value, known := entry.Cutoff(depth, ply, alpha, beta); known && beta-alpha == 1 {
			return value
		}
		if entry != 0 {
			bestMove = wudao.Move(entry.Move() % 32)
		}
	}

	// Step 4. Try the table's move, then captures, then the rest.
	captures := p.Capturing(p.ToMove())
	for first := true; moves != 0; first = false {
		m := bestMove
		if !first || !moves.Has(m) {
			m = w.likeliest(p.ToMove(), moves, captures)
		}
		moves &^= m.Bit()

		// Step 5. After the first move a null window shows a move to be no better.
		w.make(m)
		var value score
		if !first {
			value = -w.search(depth-1, ply+1, -alpha-1, -alpha)
		}
		if first || value > alpha && value < beta {
			value = -w.search(depth-1, ply+1, -beta, -alpha)
		}
		w.game.Undo()
		if w.Stopped {
			return 0
		}

		// Step 6. The opponent will avoid a position this good.
		best = max(best, value)
		if value > alpha {
			alpha, bestMove = value, m
			w.ExtendLine(ply, alphabeta.Move(m))
		}
		if alpha >= beta {
			if depth > 0 {
				w.history[p.ToMove()&1][m%32] += uint64(depth * depth)
			}
			break
		}
	}

	// Step 7. Remember the result. An end of the game that was reached with the help
	// of the cycle rule may not hold for another path to this position.
	if useTable {
		bound := alphabeta.BoundOf(best, floor, beta)
		if w.barred != barredBefore && (best == 0 || best.Mate() != 0) {
			bound = alphabeta.NoBound
		}
		w.Table.Store(p.Key(), alphabeta.Move(bestMove), best, bound, depth, ply)
	}
	return best
}

// likeliest returns the move with the best history, a capture if there is one.
func (w *worker) likeliest(side wudao.Color, moves, captures wudao.Bitboard) wudao.Move {
	if moves&captures != 0 {
		moves &= captures
	}
	var best uint64
	for history := &w.history[side&1]; moves != 0; moves &= moves - 1 {
		best = max(best, history[moves.First()]<<5|uint64(moves.First()))
	}
	return wudao.Move(best % 32)
}
