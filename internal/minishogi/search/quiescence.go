package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/minishogi"
)

// quiescence searches captures and check evasions until there are none worth trying.
func (w *worker) quiescence(ply int, alpha, beta score) score {
	w.ClearPV(ply)
	if w.Stopped {
		return 0
	}
	pvNode := beta-alpha > 1

	// Step 1. A repetition, a mate in one or the transposition table may decide.
	if value, repeated := w.repetition(ply); repeated {
		return value
	}
	if ply >= alphabeta.MaxPly {
		return 0
	}
	if mates := w.evaluate(ply); mates {
		return alphabeta.WinIn(ply + 1)
	}
	n := &w.stack[ply]
	ttEntry := w.Table.Probe(n.position.Key())
	if value, ok := ttEntry.Cutoff(0, ply, alpha, beta); ok && !pvNode {
		return value
	}

	p := n.position
	inCheck := p.InCheck()
	bestValue := -alphabeta.WinIn(ply)
	bestMove := minishogi.Move(ttEntry.Move())
	originalAlpha := alpha

	// Step 2. Stand pat: unless it is in check, the mover may decline every capture.
	if !inCheck {
		ttValue, ttBound := ttEntry.Score(ply)
		bestValue = evalWithTT(n.staticEval, ttValue, ttBound)
		if bestValue >= beta {
			return w.damped(bestValue, beta, 1)
		}
		alpha = max(alpha, bestValue)
	}

	n.initPicker(bestMove, !inCheck)
	for m := w.nextMove(n); m != minishogi.NoMove; m = w.nextMove(n) {
		// Pruning waits until some move is known not to lose.
		if bestValue > -minDecisive {
			// Step 3. Evasion pruning: only a good capture is still worth trying.
			if inCheck && (isQuiet(p, m) || !seeAtLeast(p, &n.control, m, 0)) {
				break
			}

			// Step 4. Delta pruning: not even the captured piece would reach alpha.
			futilityValue := n.staticEval + materialGain(p, m) + w.DeltaMargin
			if !inCheck && futilityValue <= alpha && !givesCheck(p, m) {
				bestValue = max(bestValue, futilityValue)
				continue
			}
		}

		// Step 5. Search the move.
		w.makeMove(ply, m)
		value := -w.quiescence(ply+1, -beta, -alpha)
		w.game.Undo()
		if w.Stopped {
			return 0
		}

		bestValue = max(bestValue, value)
		if value > alpha {
			alpha = value
			bestMove = m
			if pvNode {
				w.UpdatePV(ply, alphabeta.Move(m))
			}
		}
		if alpha >= beta {
			bestValue = w.damped(bestValue, beta, 1)
			break
		}
		n.goodCapturesOnly = n.goodCapturesOnly || bestValue > -minDecisive
	}

	w.store(n, bestMove, bestValue, alphabeta.BoundOf(bestValue, originalAlpha, beta), 0, ply)
	return bestValue
}
