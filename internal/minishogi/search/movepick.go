package search

import "github.com/kishi/kishi/minishogi"

// stage is the group of moves that a picker is yielding.
type stage uint8

const (
	startStage stage = iota
	ttMoveStage
	goodCaptureStage // those with SEE >= 0
	killerStage
	quietStage // by history
	badCaptureStage
)

// movePicker yields a node's moves likeliest first, stage by stage. It generates a stage's
// moves only when it gets there, since most nodes are cut off by an early move.
type movePicker struct {
	ttMove minishogi.Move
	stage  stage
	// goodCapturesOnly is for the quiescence search. The search may set skipQuiets at any time.
	goodCapturesOnly, skipQuiets bool
	// scored has each move as score<<moveBits | move. Those still to yield are scored[at:end],
	// and the bad captures are put aside in scored[:badCaptures].
	badCaptures, at, end int
	scored               [minishogi.MaxMoves]int32
}

const moveBits = 11

// initPicker readies a node to yield its moves.
func (n *node) initPicker(ttMove minishogi.Move, goodCapturesOnly bool) {
	n.computeControl()
	n.ttMove = ttMove
	n.stage = startStage
	n.goodCapturesOnly = goodCapturesOnly
	n.skipQuiets = goodCapturesOnly
	n.badCaptures = 0
	n.at, n.end = 0, 0
}

// nextMove returns a node's next legal move, or NoMove.
func (w *worker) nextMove(n *node) minishogi.Move {
	picker := &n.movePicker
	p := n.position
	for {
		// Yield what this stage has left.
		for picker.at < picker.end {
			scored := picker.takeBest()
			m := minishogi.Move(scored & (1<<moveBits - 1))
			switch {
			case picker.stage == quietStage && picker.skipQuiets:
				picker.at = picker.end
			case m == picker.ttMove, picker.stage == quietStage && m == n.killer:
				// It had a stage of its own.
			case picker.stage == goodCaptureStage && !seeAtLeast(p, &n.control, m, 0):
				picker.scored[picker.badCaptures] = scored
				picker.badCaptures++
			default:
				return m
			}
		}

		// Begin the next stage.
		picker.stage++
		switch picker.stage {
		case ttMoveStage:
			m := picker.ttMove
			if m != minishogi.NoMove && !(picker.goodCapturesOnly && isQuiet(p, m)) && p.IsLegal(m) {
				return m
			}
		case goodCaptureStage:
			us := p.ToMove() & 1
			if n.control.Once[us]&p.Pieces(us^1) != 0 {
				w.scoreCaptures(n)
			}
		case killerStage:
			if picker.goodCapturesOnly {
				return minishogi.NoMove
			}
			m := n.killer
			if m != minishogi.NoMove && m != picker.ttMove && !picker.skipQuiets && isQuiet(p, m) && p.IsLegal(m) {
				return m
			}
		case quietStage:
			if !picker.skipQuiets {
				w.scoreQuiets(n)
			}
		case badCaptureStage:
			picker.at, picker.end = 0, picker.badCaptures
		default:
			return minishogi.NoMove
		}
	}
}

func isQuiet(p *minishogi.Position, m minishogi.Move) bool { return p.At(m.To()) == minishogi.NoPiece }

// givesCheck reports whether the moved piece itself gives check. It misses discovered checks.
func givesCheck(p *minishogi.Position, m minishogi.Move) bool {
	us := p.ToMove()
	piece := minishogi.MakePiece(us, movedKind(p, m))
	return minishogi.Attacks(piece, m.To(), p.Occupied()).Has(p.King(us.Other()))
}

// takeBest is one pass of a selection sort.
func (picker *movePicker) takeBest() int32 {
	rest := picker.scored[picker.at:picker.end]
	picker.at++
	// Carrying the best along needs no branch that depends on the scores.
	best := rest[0]
	for i, r := range rest[1:] {
		rest[i+1], best = min(r, best), max(r, best)
	}
	return best
}

func (picker *movePicker) add(m minishogi.Move, score int) {
	picker.scored[picker.end] = int32(score)<<moveBits | int32(m)
	picker.end++
}

// victimWeight is the history score that a point of captured material is worth.
const victimWeight = 16

// scoreCaptures generates the captures, scored by MVV-LVA (most valuable victim, least valuable
// attacker) plus capture history.
func (w *worker) scoreCaptures(n *node) {
	p := n.position
	for _, m := range p.Captures(w.buffer[:0]) {
		attacker := min(pieceValue[p.At(m.From()).Kind()], pieceValue[minishogi.Dragon])
		n.add(m, int(victimWeight*materialGain(p, m)-attacker)+int(*w.captureEntry(n, m)))
	}
}

// scoreQuiets generates the quiet moves, scored by history, with a bonus for a safe check and a
// penalty for hanging the piece.
func (w *worker) scoreQuiets(n *node) {
	p := n.position
	us := p.ToMove() & 1
	enemyKing := p.King(us ^ 1)
	occupied := p.Occupied()

	// A piece that moves no longer guards its destination, so it needs a second defender there.
	attacked := n.control.Once[us^1]
	attackedTwice := n.control.Twice[us^1]
	unsafeForMove := attackedTwice | attacked&^n.control.Twice[us]
	unsafeForDrop := attackedTwice | attacked&^n.control.Once[us]

	butterfly := &w.butterfly[us]
	counterMoves := &w.continuation[n.previous]
	followUps := &w.continuation[n.previousOwn]

	// Moves come in runs that differ only in their destinations. These hold for a whole run.
	run := ^minishogi.NoMove
	var runIndex pieceTo
	var hanging, safeChecks minishogi.Bitboard
	for _, m := range p.Quiets(w.buffer[:0]) {
		if withoutTo := m - minishogi.Move(m.To()); withoutTo != run {
			run = withoutTo
			runIndex = pieceToOf(p, run)
			hanging = unsafeForMove
			if m.IsDrop() {
				hanging = unsafeForDrop
			}
			safeChecks = minishogi.Attacks(minishogi.MakePiece(us^1, movedKind(p, m)), enemyKing, occupied) &^ hanging
		}

		to := m.To()
		index := runIndex + pieceTo(to)
		score := int(butterfly[threatIndex(attacked, m)][m%2048]) + int(counterMoves[index]) + int(followUps[index])
		score += w.SafeCheckBonus * int(safeChecks>>to&1)
		score -= w.HangingPenalty * int(hanging>>to&1)
		n.add(m, score)
	}
}
