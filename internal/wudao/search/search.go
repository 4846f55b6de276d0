package search

import (
	"cmp"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// worker is one thread's search.
type worker struct {
	alphabeta.Thread
	game    *wudao.Game
	shape   *board.Shape
	network *eval.Network
	proofs  *proofs
	// fullWidth switches off pruning and reductions, for comparison with minimax.
	fullWidth bool
	// killers has for each ply the last best move of a frontier node.
	killers [alphabeta.MaxPly + 1]wudao.Move
	// barred counts the nodes at which the cycle rule has barred a move.
	barred uint64
}

const (
	// A move is reduced by a ply for each reductionGap by which its static evaluation is below the best.
	reductionGap score = 130
	// futilityMargin, for each ply left, is more than a short search is likely to find.
	futilityMargin score = 220
	futilityDepth  int   = 3
)

// rootReduction serves as [alphabeta.Root.Reduction].
func rootReduction(_, movesBefore int, _ alphabeta.Move) int { return min(movesBefore/3, 2) }

// Clear implements [alphabeta.Worker].
func (w *worker) Clear() { clear(w.killers[:]) }

// SearchMove implements [alphabeta.Worker].
func (w *worker) SearchMove(m alphabeta.Move, depth int, alpha, beta score) score {
	w.game.MakeLegal(wudao.Move(m))
	defer w.game.Undo()
	w.CountNode()
	if w.proofs[m%32] != "" {
		value := -w.search(min(depth, provedDepth)-1, 1, -alphabeta.Infinity, alphabeta.Infinity)
		return w.proofs.rank(wudao.Move(m), value)
	}
	return -w.search(depth-1, 1, -beta, -alpha)
}

// scoredMove is a move with the static evaluation after it, for its maker.
type scoredMove struct {
	move       wudao.Move
	settled    bool
	staticEval score
}

func (w *worker) scoreMove(b board.Board, m wudao.Move) scoredMove {
	after := b.Passed()
	if m != wudao.Pass {
		after = b.Play(m)
	}
	w.CountNode()
	value, settled := evaluate(w.network, w.shape, after)
	return scoredMove{move: m, settled: settled, staticEval: -value}
}

// search is a fail-soft principal variation search. It returns the value of the current position
// if that lies between alpha and beta, and otherwise a bound on it.
func (w *worker) search(depth, ply int, alpha, beta score) score {
	w.ClearPV(ply)

	// Step 1. A finished game is won by stones.
	p := w.game.Position()
	moves := w.game.LegalMoves()
	b := board.Of(p)
	if moves == 0 {
		return score(cmp.Compare(b.Lead(), 0)) * alphabeta.WinIn(ply)
	}
	barredBefore := w.barred
	if moves != p.Empty() {
		w.barred++
	}

	// Step 2. The horizon. The network knows exchanges as well as quiet positions, so there is no
	// quiescence search.
	if depth <= 0 || ply >= alphabeta.MaxPly {
		value, _ := evaluate(w.network, w.shape, b)
		return value
	}
	if depth == 1 {
		return w.searchFrontier(b, moves, ply, beta)
	}

	// Step 3. Transposition table cutoff, for any symmetry of the board. The table knows
	// positions without their history, so it is left out where the cycle rule bars a move.
	useTable := w.barred == barredBefore
	canonical, symmetry := w.shape.CanonicalSymmetry(b)
	key := hash(canonical, w.shape.Size)
	bestMove := wudao.Pass // until the table or the search gives one
	originalAlpha := alpha
	if entry := w.Table.Probe(key); useTable && entry != 0 {
		if value, ok := entry.Cutoff(depth, ply, alpha, beta); ok && beta-alpha == 1 {
			return value
		}
		if ttMove := wudao.Move(entry.Move() % 32); w.shape.Points.Has(ttMove) {
			bestMove = w.shape.TransformMove(ttMove, board.Inverse(symmetry))
		}
	}

	// Step 4. Move ordering, by insertion sort: the TT move first, and the rest by static evaluation.
	var buffer [wudao.MaxSize * wudao.MaxSize]scoredMove
	ordered := buffer[:0]
	bestStaticEval := -alphabeta.Infinity
	for ; moves != 0 && !w.Stopped; moves &= moves - 1 {
		m := w.scoreMove(b, moves.First())
		bestStaticEval = max(bestStaticEval, m.staticEval)
		i := len(ordered)
		ordered = append(ordered, m)
		for i > 0 && ordered[i-1].move != bestMove && (m.move == bestMove || ordered[i-1].staticEval < m.staticEval) {
			ordered[i] = ordered[i-1]
			i--
		}
		ordered[i] = m
	}

	bestValue := -alphabeta.Infinity
	for i, m := range ordered {
		w.ClearPV(ply + 1)

		// Step 5. Futility and reverse futility pruning: near the horizon, trust a static
		// evaluation that is far outside the window.
		value := m.staticEval
		margin := futilityMargin * score(depth-1)
		pruned := !w.fullWidth && depth <= futilityDepth && (value+margin <= alpha || value-margin >= beta)

		if !m.settled && !pruned && !w.Stopped {
			// Step 6. Late move reductions. Each search of the move runs only if the one before
			// beat alpha, so its value starts above alpha.
			w.game.MakeLegal(m.move)
			reduction := 0
			if !w.fullWidth {
				reduction = int((bestStaticEval-m.staticEval)/reductionGap) + min(i/3, 1)
			}
			value = alpha + 1
			if i > 0 && reduction > 0 {
				value = -w.search(max(depth-1-reduction, 0), ply+1, -alpha-1, -alpha)
			}

			// Step 7. Principal variation search: after the first move a null window shows a
			// move to be no better, and only one that fails high is searched in the full window.
			if i > 0 && value > alpha {
				value = -w.search(depth-1, ply+1, -alpha-1, -alpha)
			}
			if i == 0 || value > alpha && value < beta {
				value = -w.search(depth-1, ply+1, -beta, -alpha)
			}
			w.game.Undo()
		}
		if w.Stopped {
			return 0
		}

		// Step 8. A new best move, and the beta cutoff.
		bestValue = max(bestValue, value)
		if value > alpha {
			alpha = value
			bestMove = m.move
			w.UpdatePV(ply, alphabeta.Move(m.move))
		}
		if alpha >= beta {
			break
		}
	}

	// Step 9. Store the result in the transposition table. An end of the game that was reached
	// with the help of the cycle rule may not hold for another path to this position.
	if useTable && !w.Stopped {
		bound := alphabeta.BoundOf(bestValue, originalAlpha, beta)
		endsGame := bestValue == 0 || max(bestValue, -bestValue) > maxEval
		if endsGame && w.barred != barredBefore {
			bound = alphabeta.NoBound
		}
		w.Table.Store(key, alphabeta.Move(w.shape.TransformMove(bestMove, symmetry)), bestValue, bound, depth, ply)
	}
	return bestValue
}

// searchFrontier searches a node at depth 1. It evaluates moves, the killer first, until one reaches beta.
func (w *worker) searchFrontier(b board.Board, moves wudao.Bitboard, ply int, beta score) score {
	best := scoredMove{staticEval: -alphabeta.Infinity}
	for m := w.killers[ply]; moves != 0 && best.staticEval < beta && !w.Stopped; moves &^= m.Bit() {
		if !moves.Has(m) {
			m = moves.First()
		}
		if scored := w.scoreMove(b, m); scored.staticEval > best.staticEval {
			best = scored
		}
	}
	if !w.Stopped {
		w.killers[ply] = best.move
		w.ClearPV(ply + 1)
		w.UpdatePV(ply, alphabeta.Move(best.move))
	}
	return best.staticEval
}

func hash(b board.Board, size int) uint64 {
	key := uint64(b) | uint64(size)<<61
	key = (key ^ key>>31) * 0x9e3779b97f4a7c15
	key = (key ^ key>>29) * 0xbf58476d1ce4e5b9
	return key ^ key>>32
}
