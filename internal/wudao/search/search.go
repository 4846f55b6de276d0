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
	// fullWidth switches off the reductions, for comparison with minimax.
	fullWidth bool
	// killers has for each ply the move that last refuted one at the horizon.
	killers [alphabeta.MaxPly + 1]wudao.Move
	// barred counts the nodes at which the cycle rule has barred a move.
	barred uint64
}

const (
	// A move is searched a ply less for each reductionGap by which it looks worse than the best.
	reductionGap score = 130
	// futilityMargin, for each ply left, is more than a short search is likely to find.
	futilityMargin score = 220
	futilityDepth  int   = 3
)

// Forget implements [alphabeta.Worker].
func (w *worker) Forget() { clear(w.killers[:]) }

// SearchMove implements [alphabeta.Worker].
func (w *worker) SearchMove(m alphabeta.Move, depth int, alpha, beta score) score {
	w.game.MakeLegal(wudao.Move(m))
	defer w.game.Undo()
	w.CountNode()
	if w.proofs[m%32] != "" {
		return w.proofs.raise(wudao.Move(m), -w.search(min(depth, provedDepth)-1, 1, -alphabeta.Infinity, alphabeta.Infinity))
	}
	return -w.search(depth-1, 1, -beta, -alpha)
}

// glance serves as [alphabeta.Root.Glance].
func (w *worker) glance(m alphabeta.Move) score {
	w.game.MakeLegal(wudao.Move(m))
	defer w.game.Undo()
	p := w.game.Position()
	return looks(p, p.ToMove().Other()) - looks(p, p.ToMove()) - tempo
}

// option is a move with the evaluation after it, for its maker.
type option struct {
	move    wudao.Move
	settled bool
	value   score
}

func (w *worker) option(b board.Board, m wudao.Move) option {
	after := b.Passed()
	if m != wudao.Pass {
		after = b.Play(m)
	}
	w.CountNode()
	value, settled := evaluate(w.network, w.shape, after)
	return option{m, settled, -value}
}

// search returns the value of the current position if that lies between alpha
// and beta, and otherwise a bound on it.
func (w *worker) search(depth, ply int, alpha, beta score) score {
	w.ClearLine(ply)

	// Step 1. A finished game is won by stones.
	p, moves := w.game.Position(), w.game.LegalMoves()
	b := board.Of(p)
	if moves == 0 {
		return score(cmp.Compare(b.Lead(), 0)) * alphabeta.WinIn(ply)
	}
	barredBefore := w.barred
	if moves != p.Empty() {
		w.barred++
	}

	// Step 2. The network knows exchanges as well as quiet positions, so the horizon is sharp.
	if depth <= 0 || ply >= alphabeta.MaxPly {
		value, _ := evaluate(w.network, w.shape, b)
		return value
	}
	if depth == 1 {
		return w.lastPly(b, moves, ply, beta)
	}

	// Step 3. The table may know the answer, for any image of the board. It knows
	// positions without their history, so it is left out where the cycle rule bars a move.
	useTable := w.barred == barredBefore
	canonical, symmetry := w.shape.CanonicalSymmetry(b)
	key := hash(canonical, w.shape.Size)
	bestMove, floor := wudao.Pass, alpha
	if entry := w.Table.Probe(key); useTable && entry != 0 {
		if value, known := entry.Cutoff(depth, ply, alpha, beta); known && beta-alpha == 1 {
			return value
		}
		if stored := wudao.Move(entry.Move() % 32); w.shape.Points.Has(stored) {
			bestMove = w.shape.TransformMove(stored, board.Inverse(symmetry))
		}
	}

	// Step 4. Evaluate every move, and put the table's first and then the best.
	var buffer [wudao.MaxSize * wudao.MaxSize]option
	options, top := buffer[:0], -alphabeta.Infinity
	for ; moves != 0 && !w.Stopped; moves &= moves - 1 {
		o, i := w.option(b, moves.First()), len(options)
		options, top = append(options, o), max(top, o.value)
		for ; i > 0 && options[i-1].move != bestMove && (o.move == bestMove || options[i-1].value < o.value); i-- {
			options[i] = options[i-1]
		}
		options[i] = o
	}

	best := -alphabeta.Infinity
	for i, o := range options {
		// Step 5. Near the horizon, trust an evaluation that is far outside the window.
		value, reach := o.value, futilityMargin*score(depth-1)
		w.ClearLine(ply + 1)
		futile := !w.fullWidth && depth <= futilityDepth && (value+reach <= alpha || value-reach >= beta)
		if !o.settled && !futile && !w.Stopped {
			// Step 6. After the first move a null window, and less depth, show a move to be no better.
			w.game.MakeLegal(o.move)
			less := 0
			if !w.fullWidth {
				less = int((top-o.value)/reductionGap) + min(i/3, 1)
			}
			value = alpha + 1
			if i > 0 && less > 0 {
				value = -w.search(max(depth-1-less, 0), ply+1, -alpha-1, -alpha)
			}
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

		// Step 7. The opponent will avoid a position this good.
		best = max(best, value)
		if value > alpha {
			alpha, bestMove = value, o.move
			w.ExtendLine(ply, alphabeta.Move(o.move))
		}
		if alpha >= beta {
			break
		}
	}

	// Step 8. Remember the result. An end of the game that was reached with the help
	// of the cycle rule may not hold for another path to this position.
	if useTable && !w.Stopped {
		bound := alphabeta.BoundOf(best, floor, beta)
		if w.barred != barredBefore && (best == 0 || max(best, -best) > likeliest) {
			bound = alphabeta.NoBound
		}
		w.Table.Store(key, alphabeta.Move(w.shape.TransformMove(bestMove, symmetry)), best, bound, depth, ply)
	}
	return best
}

// lastPly evaluates moves until one reaches beta.
func (w *worker) lastPly(b board.Board, moves wudao.Bitboard, ply int, beta score) score {
	best := option{value: -alphabeta.Infinity}
	for m := w.killers[ply]; moves != 0 && best.value < beta && !w.Stopped; moves &^= m.Bit() {
		if !moves.Has(m) {
			m = moves.First()
		}
		if o := w.option(b, m); o.value > best.value {
			best = o
		}
	}
	if !w.Stopped {
		w.killers[ply] = best.move
		w.ClearLine(ply + 1)
		w.ExtendLine(ply, alphabeta.Move(best.move))
	}
	return best.value
}

func hash(b board.Board, size int) uint64 {
	key := uint64(b) | uint64(size)<<61
	key = (key ^ key>>31) * 0x9e3779b97f4a7c15
	key = (key ^ key>>29) * 0xbf58476d1ce4e5b9
	return key ^ key>>32
}
