package paper

import "github.com/kishi/kishi/minishogi"

// entry is what the transposition table knows of a position.
type entry struct {
	check        uint32
	score        int16 // a mate's distance counts from the position
	move         minishogi.Move
	depth        uint8
	lower, upper bool // what the score is a bound of; it is exact if both
}

const tableEntries = 1 << 21

// rebased moves a mate score's origin so many plies down the tree.
func rebased(value score, plies int) score {
	switch {
	case value > repetitionWin:
		return value + plies
	case value < -repetitionWin:
		return value - plies
	}
	return value
}

// search returns the value of the current position if that lies between alpha and
// beta, and otherwise a bound on it.
func (e *Engine) search(depth, ply int, alpha, beta score) score {
	if e.uses&AlphaBeta == 0 {
		alpha, beta = -infinity, infinity
	}

	// Step 1. Quiescence search at the horizon.
	if depth == 0 {
		return e.quiescence(ply, capturesAndChecks, alpha, beta)
	}
	if value, repeated := e.repetition(ply); repeated {
		return value
	}

	// Step 2. The transposition table may know the answer, or at least a good move.
	p := e.game.Position()
	check := uint32(p.Key())
	var slot *entry
	bestMove := minishogi.NoMove
	if e.uses&Table != 0 {
		slot = &e.table[p.Key()>>32%tableEntries]
		if slot.check == check {
			value := rebased(score(slot.score), -ply)
			cutoff := slot.lower && (slot.upper || value >= beta) || slot.upper && value <= alpha
			if cutoff && ply > 0 && int(slot.depth) >= depth {
				return value
			}
			bestMove = slot.move
		}
	}

	// Step 3. Try every move. A side with none has lost.
	e.result.Expanded++
	best := ply - win
	originalAlpha := alpha
	searched := make([]minishogi.Move, 0, 32)
	moves := e.initPicker(ply, bestMove, allMoves)
	for m, first := moves.next(), true; m != minishogi.NoMove && !e.stopped; m, first = moves.next(), false {
		// Step 4. Principal variation search: after the first move a null window shows a
		// move to be no better, and only one that fails high is searched again in full.
		e.game.MakeLegal(m)
		e.countNode()
		var value score
		if first || e.uses&PVS == 0 {
			value = -e.search(depth-1, ply+1, -beta, -alpha)
		} else {
			value = -e.search(depth-1, ply+1, -alpha-1, -alpha)
			if value > alpha && value < beta {
				was := e.researching
				e.researching = true
				value = -e.search(depth-1, ply+1, -beta, -alpha)
				e.researching = was
			}
		}
		e.game.Undo()

		// Step 5. A new best move, and the beta cutoff.
		best = max(best, value)
		if value > alpha {
			alpha, bestMove = value, m
			if ply == 0 {
				e.result.Move = m
			}
		}
		if alpha >= beta {
			if isQuiet(p, m) {
				moves.updateHistory(m, searched, depth)
			}
			break
		}
		if isQuiet(p, m) && len(searched) < cap(searched) {
			searched = append(searched, m)
		}
	}

	// Step 6. Store the result, unless it holds only for the path that led here.
	if slot != nil && !e.stopped && (slot.check == check || int(slot.depth) <= depth+1) {
		holds := best != repetitionWin && best != -repetitionWin
		*slot = entry{
			check: check,
			score: int16(rebased(best, ply)),
			move:  bestMove,
			depth: uint8(depth),
			lower: holds && best > originalAlpha,
			upper: holds && best < beta,
		}
	}
	return best
}

func (e *Engine) countNode() {
	if e.researching {
		e.result.Researched++
	}
	e.result.Nodes++
	if e.result.Nodes%pollNodes == 0 {
		e.stopped = e.ctx.Err() != nil
	}
}

// quiescence searches captures and check evasions until there are none. At the horizon
// itself it tries checks too; further on they could go on for ever.
func (e *Engine) quiescence(ply int, scope scope, alpha, beta score) score {
	if value, repeated := e.repetition(ply); repeated {
		return value
	}
	p := e.game.Position()
	if e.uses&Quiescence == 0 || ply == maxPly {
		return evaluate(p)
	}

	// Stand pat: unless it is in check, the mover may decline every move.
	best := ply - win
	if p.InCheck() {
		scope = allMoves
	} else {
		best = evaluate(p)
		if best >= beta {
			return best
		}
	}
	moves := e.initPicker(ply, minishogi.NoMove, scope)
	for m := moves.next(); m != minishogi.NoMove; m = moves.next() {
		if !p.InCheck() && losesMaterial(p, m) {
			continue
		}
		e.game.MakeLegal(m)
		e.result.Quiescent++
		best = max(best, -e.quiescence(ply+1, capturesOnly, -beta, -max(alpha, best)))
		e.game.Undo()
		if best >= beta {
			break
		}
	}
	return best
}

// losesMaterial reports whether m offers a piece for less than it is worth, on a square
// where it can be taken and there is no recapture. It stands in for static exchange evaluation.
func losesMaterial(p *minishogi.Position, m minishogi.Move) bool {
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

// captureValue returns the swing when a piece of kind k changes hands.
func captureValue(k minishogi.Kind) score { return boardValue[k&15] + handValue[k&7] }

// repetition scores a position that ends the game by repeating, or that has already
// stood at or below the root: whoever loses by such a cycle gains nothing by going round.
func (e *Engine) repetition(ply int) (value score, repeated bool) {
	count, first, last := e.game.Occurrences()
	if count == 1 || count < minishogi.RepetitionLimit && last > ply {
		return 0, false
	}
	if winner, _ := e.game.JudgeCycle(first); winner == e.game.Position().ToMove() {
		return repetitionWin, true
	}
	return -repetitionWin, true
}
