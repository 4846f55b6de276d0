package search

import (
	"slices"

	"github.com/kishi/kishi/internal/minishogi/policy"
	"github.com/kishi/kishi/minishogi"
)

// stage is the group of moves that a picker is yielding.
type stage uint8

const (
	startStage stage = iota
	ttMoveStage
	goodCaptureStage // those with SEE >= 0
	killerStage
	quietStage // by history and policy
	badCaptureStage
)

// quiets says which quiet moves a picker is to yield.
type quiets uint8

const (
	allQuiets   quiets = iota
	quietChecks        // unless all are generated already
	noQuiets
)

// scoredMove has a score in its upper half, and below that a policy logit and a move.
type scoredMove int64

func (s scoredMove) move() minishogi.Move { return minishogi.Move(s) }
func (s scoredMove) logit() policy.Logit  { return policy.Logit(s >> 16) }

// movePicker yields a node's moves likeliest first, stage by stage. It generates a stage's
// moves only when it gets there, since most nodes are cut off by an early move.
type movePicker struct {
	ttMove minishogi.Move
	stage  stage
	// goodCapturesOnly is for the quiescence search. The search may narrow quiets at any time.
	goodCapturesOnly bool
	quiets           quiets
	logit            policy.Logit // of the last move of the quiet stage
	// The moves still to yield are scored[at:end], and the bad captures are put aside in scored[:badCaptures].
	badCaptures, at, end int
	scored               [minishogi.MaxMoves]scoredMove
}

// initPicker readies a node to yield its moves.
func (n *node) initPicker(ttMove minishogi.Move, goodCapturesOnly bool) {
	n.computeControl()
	n.ttMove = ttMove
	n.stage = startStage
	n.goodCapturesOnly = goodCapturesOnly
	n.quiets = allQuiets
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
			m := scored.move()
			switch {
			case picker.stage == quietStage && picker.quiets == noQuiets:
				picker.at = picker.end
			case m == picker.ttMove, picker.stage == quietStage && m == n.killer:
				// It had a stage of its own.
			case picker.stage == goodCaptureStage && !seeAtLeast(p, &n.control, m, 0):
				picker.scored[picker.badCaptures] = scored
				picker.badCaptures++
			default:
				picker.logit = scored.logit()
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
			wanted := m != minishogi.NoMove && m != picker.ttMove && picker.quiets != noQuiets
			if wanted && isQuiet(p, m) && p.IsLegal(m) {
				return m
			}
		case quietStage:
			if picker.quiets != noQuiets {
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
func (picker *movePicker) takeBest() scoredMove {
	rest := picker.scored[picker.at:picker.end]
	picker.at++
	// Carrying the best along needs no branch that depends on the scores.
	best := rest[0]
	for i, r := range rest[1:] {
		rest[i+1], best = min(r, best), max(r, best)
	}
	return best
}

func (picker *movePicker) add(m minishogi.Move, logit policy.Logit, score int) {
	picker.scored[picker.end] = scoredMove(score)<<32 | scoredMove(uint16(logit))<<16 | scoredMove(m)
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
		n.add(m, 0, int(victimWeight*materialGain(p, m)-attacker)+int(*w.captureEntry(n, m)))
	}
}

// scoreQuiets generates the quiet moves that are wanted, scored by history and by the policy network.
func (w *worker) scoreQuiets(n *node) {
	p := n.position
	var moves []minishogi.Move
	if n.quiets == quietChecks {
		moves = slices.DeleteFunc(p.Checks(w.buffer[:0]), func(m minishogi.Move) bool { return !isQuiet(p, m) })
	} else {
		moves = p.Quiets(w.buffer[:0])
	}

	us := p.ToMove() & 1
	attacked := n.control.Once[us^1]
	butterfly := &w.butterfly[us]
	counterMoves := &w.continuation[n.previous]
	followUps := &w.continuation[n.previousOwn]

	// Moves come in runs that differ only in their destinations.
	run := ^minishogi.NoMove
	var runIndex pieceTo
	for i, logit := range w.policy.Logits(p, &n.control, moves) {
		m := moves[i]
		if withoutTo := m - minishogi.Move(m.To()); withoutTo != run {
			run = withoutTo
			runIndex = pieceToOf(p, run)
		}
		index := runIndex + pieceTo(m.To())
		score := int(butterfly[threatIndex(attacked, m)][m%2048]) + int(counterMoves[index]) + int(followUps[index])
		n.add(m, logit, score+w.PolicyWeight*int(logit))
	}
}
