package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/minishogi"
)

// search returns the value of the current position if that lies between alpha and
// beta, and otherwise a bound on it. A cut node is one that is expected to reach beta.
func (w *worker) search(depth, ply int, alpha, beta score, cut bool) score {
	// Step 1. At the horizon, play on until the position is quiet.
	if depth <= 0 || ply >= alphabeta.MaxPly || w.Stopped {
		return w.quiesce(ply, alpha, beta)
	}
	w.ClearLine(ply)
	principal := beta-alpha > 1

	// Step 2. A repetition decides the game.
	if value, repeated := w.repetition(ply); repeated {
		return value
	}

	// Step 3. No line from here can beat a shorter mate already found.
	alpha, beta = max(alpha, -alphabeta.WinIn(ply)), min(beta, alphabeta.WinIn(ply+1))
	if alpha >= beta {
		return alpha
	}

	// Step 4. Look for a mate in one, and evaluate, while the table's entry is on its way.
	n := &w.nodes[ply]
	excluded := n.excluded
	var entry alphabeta.Entry
	if excluded == minishogi.NoMove {
		if w.assess(ply) {
			return alphabeta.WinIn(ply + 1)
		}
		entry = w.Table.Probe(n.position.Key())
	}

	// Step 5. The table may know the answer. The principal variation is searched
	// all the same, so that it reaches the horizon.
	if value, known := entry.Cutoff(depth, ply, alpha, beta); known && !principal {
		return value
	}
	hashMove := minishogi.Move(entry.Move())
	hashValue, hashBound := entry.Score(ply)
	p, inCheck := n.position, n.position.InCheck()
	improving := !inCheck && (ply < 2 || w.nodes[ply-2].standing == unvalued || n.standing > w.nodes[ply-2].standing)
	w.nodes[ply+2].killer = minishogi.NoMove

	if !principal && !inCheck && excluded == minishogi.NoMove && ordinary(beta) {
		estimate := refined(n.standing, hashValue, hashBound)

		// Step 6. Reverse futility: so far ahead that a shallow search will not undo it.
		// A late move that looks as bad as it was expected to is first reduced further.
		if n.reduced && depth > 1 && estimate-w.HindsightLead >= beta {
			depth--
		}
		margin := w.StandMargin * score(depth)
		if improving {
			margin -= w.StandImproving
		}
		if depth <= w.StandDepth && estimate-max(margin, 0) >= beta {
			return (estimate + beta) / 2
		}

		// Step 7. Razoring: so far behind that only a capture could help.
		if depth <= w.RazorDepth && estimate+w.RazorMargin*score(depth) <= alpha {
			if value := w.quiesce(ply, alpha, beta); value <= alpha {
				return value
			}
		}
	}

	// Step 8. With no move from the table the order is poor, and a deep search costly.
	if from(w.UnhashedFrom, depth) && hashMove == minishogi.NoMove && (principal || cut) && excluded == minishogi.NoMove {
		depth--
	}

	// Step 9. Singular extension: go deeper if no other move comes near the table's.
	// If another reaches beta as well, one of the two will hold.
	hashExtension := 0
	if from(w.SingularFrom, depth) && hashMove != minishogi.NoMove && hashBound&alphabeta.Lower != 0 &&
		entry.Depth() >= depth-3 && ordinary(hashValue) && ply < 2*w.rootDepth {
		near := hashValue - w.SingularMargin*score(depth)/100
		n.excluded = hashMove
		others := w.search((depth-1)/2, ply, near-1, near, cut)
		n.excluded = minishogi.NoMove
		switch {
		case others < near-w.DoubleMargin && !principal:
			hashExtension = 2
		case others < near:
			hashExtension = 1
		case near >= beta:
			return near
		case hashValue >= beta:
			hashExtension = -1
		}
	}

	// Step 10. Try the moves, likeliest first. A side with none has lost.
	best, bestMove, floor := -alphabeta.WinIn(ply), minishogi.NoMove, alpha
	failed, tried := make([]minishogi.Move, 0, 32), 0
	n.begin(hashMove, false)
	for m := w.next(n); m != minishogi.NoMove; m = w.next(n) {
		if m == excluded {
			continue
		}
		quiet, merit := isQuiet(p, m), 0
		if quiet && tried > 0 {
			merit = w.merit(n, m)
		}
		less := w.lateness(depth, tried)
		tried++

		// Step 11. Near the horizon, skip what is hopeless, once some move is known not to lose.
		if best > -decisive {
			enough := (w.LateMoves + w.LatePerSquare*depth*depth) / 100
			if !improving {
				enough /= 2
			}
			if depth <= w.LateDepth && tried >= enough {
				n.noQuiets = true
			}
			reach, loss := max(depth-less/100, 0), w.ForcingLoss*score(depth)
			if quiet && !checks(p, m) {
				if reach < w.FutilityDepth && !inCheck && n.standing+w.FutilityBase+w.FutilityMargin*score(reach) <= alpha {
					n.noQuiets = true
					continue
				}
				if reach < w.HistoryDepth && merit < -w.HistoryMargin*depth {
					continue
				}
				loss = w.QuietLoss * score(reach*reach)
			}
			if depth <= w.ExchangeDepth && !winsAtLeast(p, &n.control, m, -loss) {
				continue
			}
		}

		// Step 12. Late move reduction: try an unlikely move in a shallower search first.
		w.make(ply, m)
		next, value := depth-1+hashExtension*one(m == hashMove), alpha+1
		if from(w.ReduceFrom, depth) && tried > 1 {
			less += w.ReduceCut*one(cut) + w.ReduceWorsening*one(!improving) + w.ReduceDrop*one(m.IsDrop()) -
				w.ReducePrincipal*one(principal) - w.ReduceCapture*one(!quiet) - w.ReduceCheck*one(w.game.Position().InCheck()) -
				w.ReducePerHistory*merit/historyLimit
			if shallow := max(next-less/100, 0); shallow < next {
				w.nodes[ply+1].reduced = true
				value = -w.search(shallow, ply+1, -alpha-1, -alpha, true)
				w.nodes[ply+1].reduced = false
			}
		}

		// Step 13. Principal variation search: after the first move a null window
		// shows a move to be no better, and only a surprise is searched in full.
		if value > alpha && (tried > 1 || !principal) {
			value = -w.search(next, ply+1, -alpha-1, -alpha, !cut)
		}
		if principal && value > alpha {
			value = -w.search(next, ply+1, -beta, -alpha, false)
		}
		w.game.Undo()
		if w.Stopped {
			return 0
		}

		// Step 14. Alpha-beta: the opponent will avoid a position this good.
		best = max(best, value)
		if value > alpha {
			alpha, bestMove = value, m
			if principal {
				w.ExtendLine(ply, alphabeta.Move(m))
			}
		}
		if alpha >= beta {
			w.learn(n, m, failed, depth)
			break
		}
		if len(failed) < cap(failed) {
			failed = append(failed, m)
		}
	}
	if excluded != minishogi.NoMove {
		return best
	}

	// Step 15. Remember the result.
	if bestMove == minishogi.NoMove {
		bestMove = hashMove
	}
	w.store(n, bestMove, best, alphabeta.BoundOf(best, floor, beta), depth, ply)
	return best
}

// from reports whether a step applies that begins at some depth, or at 0 never does.
func from(least, depth int) bool { return least > 0 && depth >= least }

// ordinary reports whether a score is an estimate, and not a game won or lost.
func ordinary(s score) bool { return -decisive < s && s < decisive }

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// refined returns a searched value if its bound shows the evaluation to be wrong.
func refined(standing, value score, bound alphabeta.Bound) score {
	if ordinary(value) && (bound&alphabeta.Lower != 0 && value > standing || bound&alphabeta.Upper != 0 && value < standing) {
		return value
	}
	return standing
}
