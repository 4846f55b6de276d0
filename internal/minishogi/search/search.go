package search

import (
	"math"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/minishogi"
)

// search is a fail-soft principal variation search. It returns the value of the current
// position if that lies between alpha and beta, and otherwise a bound on it. A cut node is
// one that is expected to fail high. [Params] has each rule's formula.
func (w *worker) search(depth, ply int, alpha, beta score, cutNode bool) score {
	// Step 1. Quiescence search at the horizon.
	if depth <= 0 || ply >= alphabeta.MaxPly || w.Stopped {
		return w.quiescence(ply, alpha, beta)
	}
	w.ClearPV(ply)
	pvNode := beta-alpha > 1

	// Step 2. Repetition, which in minishogi decides the game.
	if value, repeated := w.repetition(ply); repeated {
		return value
	}

	// Step 3. Mate distance pruning: no line from here can beat a shorter mate already found.
	alpha = max(alpha, -alphabeta.WinIn(ply))
	beta = min(beta, alphabeta.WinIn(ply+1))
	if alpha >= beta {
		return alpha
	}

	// Step 4. Mate in one and the static evaluation, while the table's entry is being prefetched.
	// A singular search, which excludes a move, has these already and must not use the table.
	n := &w.stack[ply]
	excludedMove := n.excludedMove
	var ttEntry alphabeta.Entry
	if excludedMove == minishogi.NoMove {
		if mates := w.evaluate(ply); mates {
			return alphabeta.WinIn(ply + 1)
		}
		ttEntry = w.Table.Probe(n.position.Key())
	}

	// Step 5. Transposition table cutoff. A PV node is searched all the same, so that the
	// principal variation reaches the horizon.
	if value, ok := ttEntry.Cutoff(depth, ply, alpha, beta); ok && !pvNode {
		return value
	}
	ttMove := minishogi.Move(ttEntry.Move())
	ttValue, ttBound := ttEntry.Score(ply)

	p := n.position
	inCheck := p.InCheck()
	improving := !inCheck && w.improving(ply)
	w.stack[ply+2].killer = minishogi.NoMove

	// Rules that prune the whole node go in this block.
	if !pvNode && !inCheck && excludedMove == minishogi.NoMove && !isDecisive(beta) {
		eval := evalWithTT(n.staticEval, ttValue, ttBound)

		// Step 6. Hindsight reduction: the reduced move that led here looks as bad as expected.
		if n.reduced && depth > 1 && eval-w.HindsightMargin >= beta {
			depth--
		}

		// Step 7. Reverse futility pruning: so far ahead that a shallow search will not undo it.
		margin := w.ReverseFutilityMargin * score(depth)
		if improving {
			margin -= w.ReverseFutilityImproving
		}
		if depth <= w.ReverseFutilityDepth && eval-max(margin, 0) >= beta {
			return (eval + beta) / 2
		}

		// Step 8. Razoring: so far behind that only a capture could help.
		if depth <= w.RazorDepth && eval+w.RazorMargin*score(depth) <= alpha {
			if value := w.quiescence(ply, alpha, beta); value <= alpha {
				return value
			}
		}
	}

	// Step 9. Internal iterative reduction: with no TT move the order is poor, and a deep search costly.
	if enabled(w.IIRMinDepth, depth) && ttMove == minishogi.NoMove &&
		(pvNode || cutNode) && excludedMove == minishogi.NoMove {
		depth--
	}

	// Step 10. Singular extension: search the TT move deeper if no other move comes near it.
	ttMoveExtension := 0
	if enabled(w.SingularMinDepth, depth) && ttMove != minishogi.NoMove && ply < 2*w.rootDepth &&
		ttBound&alphabeta.Lower != 0 && ttEntry.Depth() >= depth-3 && !isDecisive(ttValue) {
		singularBeta := ttValue - w.SingularMargin*score(depth)/100
		n.excludedMove = ttMove
		value := w.search((depth-1)/2, ply, singularBeta-1, singularBeta, cutNode)
		n.excludedMove = minishogi.NoMove

		switch {
		case value < singularBeta-w.TripleExtensionMargin && !pvNode && isQuiet(p, ttMove):
			ttMoveExtension = 3
		case value < singularBeta-w.DoubleExtensionMargin && !pvNode:
			ttMoveExtension = 2
		case value < singularBeta:
			ttMoveExtension = 1
		case singularBeta >= beta:
			return singularBeta // multi-cut: two moves fail high, and one of them will hold
		case ttValue >= beta:
			ttMoveExtension = -1 // a negative extension
		}
	}

	// Step 11. The move loop. A side with no move has lost.
	bestValue := -alphabeta.WinIn(ply)
	bestMove := minishogi.NoMove
	originalAlpha := alpha
	searched := make([]minishogi.Move, 0, 32) // without a cutoff
	moveCount := 0
	n.initPicker(ttMove, false)
	for m := w.nextMove(n); m != minishogi.NoMove; m = w.nextMove(n) {
		if m == excludedMove {
			continue
		}
		quiet := isQuiet(p, m)
		historyScore := 0
		if quiet && moveCount > 0 {
			historyScore = w.quietHistory(n, m)
		}
		reduction := w.baseReduction(depth, moveCount) // in hundredths of a ply
		rated := n.stage == quietStage
		if rated {
			reduction += w.LMRPolicyBase - w.LMRPolicy*int(n.logit)/100
		}
		moveCount++

		// Rules that prune one move go in this block.
		if mayPrune(bestValue, alpha) {
			// Step 12. Late move pruning: a quiet move this late in the order is seldom the best.
			moveLimit := (w.LateMovePruningBase + w.LateMovePruningScale*depth*depth) / 100
			if !improving {
				moveLimit /= 2
			}
			if depth <= w.LateMovePruningDepth && moveCount >= moveLimit {
				n.quiets = noQuiets
			}

			// Step 13. Policy pruning: neither the network nor the history has any faith in the move.
			if rated && !inCheck && depth <= w.PolicyPruningDepth &&
				int(n.logit)+historyScore/100 < -(w.PolicyPruningBase+w.PolicyPruningMargin*depth) {
				continue
			}

			lmrDepth := max(depth-reduction/100, 0)
			seeMargin := w.SEETacticalMargin * score(depth)
			if quiet && !givesCheck(p, m) {
				// Step 14. Futility pruning: so far behind that no quiet move will reach alpha.
				if w.isFutile(n, lmrDepth, alpha) {
					n.quiets = noQuiets
					continue
				}

				// Step 15. History pruning: the move has mostly failed elsewhere.
				if lmrDepth < w.HistoryPruningDepth && historyScore < -w.HistoryPruningMargin*depth {
					continue
				}
				seeMargin = w.SEEQuietMargin * score(lmrDepth*lmrDepth)
			}

			// Step 16. SEE pruning: the move loses too much material.
			if depth <= w.SEEPruningDepth && !seeAtLeast(p, &n.control, m, -seeMargin) {
				continue
			}
		}

		// Step 17. Make the move. Each search of it runs only if the one before beat alpha,
		// so its value starts above alpha.
		w.makeMove(ply, m)
		newDepth := depth - 1 + ttMoveExtension*boolToInt(m == ttMove)
		value := alpha + 1

		// Step 18. Check extension: an early check that loses nothing may begin a mating attack.
		checks := w.game.Position().InCheck()
		if checks && moveCount <= w.CheckExtensionMoves && newDepth < depth && ply < 2*w.rootDepth &&
			seeAtLeast(p, &n.control, m, 0) {
			newDepth++
		}

		// Step 19. Late move reductions: try an unlikely move in a shallower search first.
		if enabled(w.LMRMinDepth, depth) && moveCount > 1 {
			reduction += w.LMRCutNode * boolToInt(cutNode)
			reduction += w.LMRNotImproving * boolToInt(!improving)
			reduction += w.LMRDrop * boolToInt(m.IsDrop())
			reduction -= w.LMRPVNode * boolToInt(pvNode)
			reduction -= w.LMRCapture * boolToInt(!quiet)
			reduction -= w.LMRCheck * boolToInt(checks)
			reduction -= w.LMRHistory * historyScore / maxHistory

			reducedDepth := max(newDepth-reduction/100, 0)
			if reducedDepth < newDepth {
				w.stack[ply+1].reduced = true
				value = -w.search(reducedDepth, ply+1, -alpha-1, -alpha, true)
				w.stack[ply+1].reduced = false
			}
		}

		// Step 20. Principal variation search: after the first move a null window shows a
		// move to be no better, and only one that fails high is searched in the full window.
		if value > alpha && (moveCount > 1 || !pvNode) {
			value = -w.search(newDepth, ply+1, -alpha-1, -alpha, !cutNode)
		}
		if pvNode && value > alpha {
			value = -w.search(newDepth, ply+1, -beta, -alpha, false)
		}
		w.game.Undo()
		if w.Stopped {
			return 0
		}

		// Step 21. A new best move, and the beta cutoff.
		bestValue = max(bestValue, value)
		if value > alpha {
			alpha = value
			bestMove = m
			if pvNode {
				w.UpdatePV(ply, alphabeta.Move(m))
			}
		}
		if alpha >= beta {
			w.updateHistories(n, m, searched, depth)
			bestValue = w.damped(bestValue, beta, depth)
			break
		}
		if len(searched) < cap(searched) {
			searched = append(searched, m)
		}

		// If the next move would be futile, only checks need be generated.
		lmrDepth := max(depth-w.baseReduction(depth, moveCount)/100, 0)
		if n.quiets == allQuiets && mayPrune(bestValue, alpha) && w.isFutile(n, lmrDepth, alpha) {
			n.quiets = quietChecks
		}
	}
	if excludedMove != minishogi.NoMove {
		return bestValue
	}

	// Step 22. Store the result in the transposition table.
	if bestMove == minishogi.NoMove {
		bestMove = ttMove
	}
	w.store(n, bestMove, bestValue, alphabeta.BoundOf(bestValue, originalAlpha, beta), depth, ply)
	return bestValue
}

// mayPrune reports whether moves may be skipped. That waits until some move is known not to lose, and
// rests while only a shorter mate would beat alpha, since that may begin with any sacrifice.
func mayPrune(bestValue, alpha score) bool {
	return bestValue > -minDecisive && alpha < alphabeta.WinInMaxPly
}

// isFutile reports whether a node is so far behind that a quiet move will not reach alpha at some depth.
func (p *Params) isFutile(n *node, depth int, alpha score) bool {
	return depth < p.FutilityDepth && n.staticEval != noEval &&
		n.staticEval+p.FutilityBase+p.FutilityMargin*score(depth) <= alpha
}

// damped returns the mean of beta and so many times a value that has failed high.
func (p *Params) damped(value, beta score, weight int) score {
	if p.Damping == 0 || isDecisive(value) || isDecisive(beta) {
		return value
	}
	return (value*score(weight) + beta) / score(weight+1)
}

// enabled reports whether a rule with some MinDepth applies at a depth.
func enabled(minDepth, depth int) bool { return minDepth > 0 && depth >= minDepth }

// isDecisive reports whether a score is of a game won or lost, and not an estimate.
func isDecisive(s score) bool { return s <= -minDecisive || s >= minDecisive }

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// logarithms has 100*ln(i).
var logarithms = func() (table [minishogi.MaxMoves]int) {
	for i := 1; i < len(table); i++ {
		table[i] = int(100 * math.Log(float64(i)))
	}
	return table
}()

// baseReduction returns LMRBase + LMRScale*ln(depth)*ln(movesBefore+1), in hundredths of a ply.
func (p *Params) baseReduction(depth, movesBefore int) int {
	return p.LMRBase + p.LMRScale*logarithms[uint8(depth)]*logarithms[uint8(movesBefore+1)]/(100*100)
}

// rootReduction serves as [alphabeta.Root.Reduction].
func (p *Params) rootReduction(position *minishogi.Position, depth, movesBefore int, m minishogi.Move) int {
	if p.LMRMinDepth == 0 || !isQuiet(position, m) || givesCheck(position, m) {
		return 0
	}
	return (p.baseReduction(depth, movesBefore) - p.LMRPVNode) / 100
}
