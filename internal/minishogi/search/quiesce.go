package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/minishogi"
)

// quiesce searches captures and answers to check until there are none worth trying.
func (w *worker) quiesce(ply int, alpha, beta score) score {
	w.ClearLine(ply)
	if w.Stopped {
		return 0
	}
	principal := beta-alpha > 1

	// Step 1. A repetition, a mate in one or the table may decide.
	if value, repeated := w.repetition(ply); repeated {
		return value
	}
	if ply >= alphabeta.MaxPly {
		return 0
	}
	if w.assess(ply) {
		return alphabeta.WinIn(ply + 1)
	}
	n := &w.nodes[ply]
	entry := w.Table.Probe(n.position.Key())
	if value, known := entry.Cutoff(0, ply, alpha, beta); known && !principal {
		return value
	}

	// Step 2. Unless it is in check, the mover may decline every capture.
	p, inCheck := n.position, n.position.InCheck()
	best, bestMove, floor := -alphabeta.WinIn(ply), minishogi.Move(entry.Move()), alpha
	if !inCheck {
		hashValue, hashBound := entry.Score(ply)
		best = refined(n.standing, hashValue, hashBound)
		if best >= beta {
			return best
		}
		alpha = max(alpha, best)
	}

	n.begin(bestMove, !inCheck)
	for m := w.next(n); m != minishogi.NoMove; m = w.next(n) {
		// Step 3. Skip what is hopeless, once some move is known not to lose.
		if best > -decisive {
			if inCheck && (isQuiet(p, m) || !winsAtLeast(p, &n.control, m, 0)) {
				break
			}
			if hope := n.standing + gain(p, m) + w.DeltaMargin; !inCheck && hope <= alpha && !checks(p, m) {
				best = max(best, hope)
				continue
			}
		}

		// Step 4. Search the rest.
		w.make(ply, m)
		value := -w.quiesce(ply+1, -beta, -alpha)
		w.game.Undo()
		if w.Stopped {
			return 0
		}
		best = max(best, value)
		if value > alpha {
			alpha, bestMove = value, m
			if principal {
				w.ExtendLine(ply, alphabeta.Move(m))
			}
		}
		if alpha >= beta {
			break
		}
		n.capturesOnly = n.capturesOnly || best > -decisive
	}
	w.store(n, bestMove, best, alphabeta.BoundOf(best, floor, beta), 0, ply)
	return best
}
