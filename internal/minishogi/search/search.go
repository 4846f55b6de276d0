package search

import (
	"github.com/kishi/kishi/internal/alphabeta"
	"github.com/kishi/kishi/minishogi"
)

// worker is one thread's search. It owns every buffer that a node needs.
type worker struct {
	alphabeta.Thread
	game    *minishogi.Game
	history [2]history
	pickers [alphabeta.MaxPly + 1]picker
}

// SearchMove implements [alphabeta.Worker].
func (w *worker) SearchMove(m alphabeta.Move, depth int, alpha, beta score) score {
	w.make(minishogi.Move(m))
	defer w.game.Undo()
	return -w.search(depth-1, 1, -beta, -alpha)
}

// glance serves as [alphabeta.Root.Glance].
func (w *worker) glance(m alphabeta.Move) score {
	w.game.MakeLegal(minishogi.Move(m))
	defer w.game.Undo()
	return -evaluate(w.game.Position())
}

func (w *worker) make(m minishogi.Move) {
	w.game.MakeLegal(m)
	w.CountNode()
}

// search returns the value of the current position if that lies between alpha
// and beta, and otherwise a bound on it.
func (w *worker) search(depth, ply int, alpha, beta score) score {
	// Step 1. At the horizon, play on until the position is quiet.
	if depth <= 0 {
		return w.quiesce(ply, capturesAndChecks, alpha, beta)
	}
	w.ClearLine(ply)

	// Step 2. A repetition decides the game.
	if value, repeated := w.repetition(ply); repeated {
		return value
	}

	// Step 3. No line from here can beat a shorter mate already found.
	alpha, beta = max(alpha, -alphabeta.WinIn(ply)), min(beta, alphabeta.WinIn(ply+1))
	if alpha >= beta {
		return alpha
	}

	// Step 4. The table may know the answer. The principal variation is searched
	// all the same, so that it reaches the horizon.
	p := w.game.Position()
	entry := w.Table.Probe(p.Key())
	if value, known := entry.Cutoff(depth, ply, alpha, beta); known && beta-alpha == 1 {
		return value
	}

	// Step 5. Try the moves, likeliest first. A side with none has lost.
	best, bestMove, floor := -alphabeta.WinIn(ply), minishogi.Move(entry.Move()), alpha
	failed := make([]minishogi.Move, 0, 32)
	moves := w.pick(ply, bestMove, allMoves)
	for m, first := moves.next(), true; m != minishogi.NoMove; m, first = moves.next(), false {
		// Step 6. Principal variation search: after the first move a null window
		// shows a move to be no better, and only a surprise is searched in full.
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

		// Step 7. Alpha-beta: the opponent will avoid a position this good.
		best = max(best, value)
		if value > alpha {
			alpha, bestMove = value, m
			w.ExtendLine(ply, alphabeta.Move(m))
		}
		if alpha >= beta {
			if isQuiet(p, m) {
				moves.learn(m, failed, depth)
			}
			break
		}
		if isQuiet(p, m) && len(failed) < cap(failed) {
			failed = append(failed, m)
		}
	}

	// Step 8. Remember the result, unless it holds only for the path that led here.
	bound := alphabeta.BoundOf(best, floor, beta)
	if best.ByRepetition() {
		bound = alphabeta.NoBound
	}
	w.Table.Store(p.Key(), alphabeta.Move(bestMove), best, bound, depth, ply)
	return best
}

// quiesce searches captures and answers to check until there are none worth
// trying. At the horizon itself it tries checking drops too, since most mates
// begin with one.
func (w *worker) quiesce(ply int, scope scope, alpha, beta score) score {
	w.ClearLine(ply)
	if value, repeated := w.repetition(ply); repeated {
		return value
	}
	p := w.game.Position()
	if ply >= alphabeta.MaxPly {
		return evaluate(p)
	}

	// Step 1. Unless it is in check, the mover may decline every capture.
	best, standing := -alphabeta.WinIn(ply), score(0)
	if p.InCheck() {
		scope = allMoves
	} else if standing = evaluate(p); standing >= beta {
		return standing
	} else {
		best, alpha = standing, max(alpha, standing)
	}

	moves := w.pick(ply, minishogi.NoMove, scope)
	for m := moves.next(); m != minishogi.NoMove; m = moves.next() {
		// Step 2. Skip what is hopeless, once some move is known not to lose.
		if best > -alphabeta.RepetitionWin {
			if p.InCheck() && isQuiet(p, m) && m.IsDrop() || givesAway(p, m) {
				continue
			}
			gain := captureValue(p.At(m.To()).Kind())
			if hope := standing + gain + deltaMargin; !p.InCheck() && gain > 0 && !m.Promotes() && hope <= alpha {
				best = max(best, hope)
				continue
			}
		}

		// Step 3. Search the rest.
		w.make(m)
		value := -w.quiesce(ply+1, capturesOnly, -beta, -alpha)
		w.game.Undo()
		if w.Stopped {
			return 0
		}
		best = max(best, value)
		if value > alpha {
			alpha = value
			w.ExtendLine(ply, alphabeta.Move(m))
		}
		if alpha >= beta {
			break
		}
	}
	return best
}

// givesAway reports whether m offers a piece for less than it is worth, on a
// square where it can be taken and would not be avenged.
func givesAway(p *minishogi.Position, m minishogi.Move) bool {
	to, occupied := m.To(), p.Occupied()
	if !m.IsDrop() {
		if captureValue(p.At(to).Kind()) >= captureValue(p.At(m.From()).Kind()) {
			return false
		}
		occupied &^= m.From().Bit()
	}
	us := p.ToMove()
	return p.Attackers(to, us.Other(), occupied) != 0 && p.Attackers(to, us, occupied) == 0
}

// repetition scores a position that ends the game by repeating, or that has
// already stood at or below the root: whoever loses by such a cycle had a choice
// at every step of it, and gains nothing by going round.
func (w *worker) repetition(ply int) (value score, repeated bool) {
	count, first, last := w.game.Occurrences()
	if count == 1 || count < minishogi.RepetitionLimit && last > ply {
		return 0, false
	}
	if winner, _ := w.game.JudgeCycle(first); winner == w.game.Position().ToMove() {
		return alphabeta.RepetitionWin, true
	}
	return -alphabeta.RepetitionWin, true
}
