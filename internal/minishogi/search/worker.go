package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/policy"
	"github.com/kishi/kishi/minishogi"
)

// worker is one thread's search. It owns every buffer that a node needs.
type worker struct {
	alphabeta.Thread
	Params
	history
	evalCache
	policy    *policy.Evaluator
	game      *minishogi.Game
	rootDepth int
	stack     [alphabeta.MaxPly + 3]node // by ply
	buffer    [minishogi.MaxMoves]minishogi.Move
}

// node is an entry of the search stack: what the search keeps of a position on the current line.
type node struct {
	position *minishogi.Position
	// control is the attacked squares. It is computed only when needed, by computeControl.
	control    nnue.Control
	hasControl bool
	staticEval score // noEval in check
	// previous and previousOwn are the moves one and two plies before, for the continuation history.
	previous, previousOwn pieceTo
	// killer is the last quiet move to cause a beta cutoff in a sibling.
	killer minishogi.Move
	// excludedMove is the TT move, during the search that tests whether it is singular.
	excludedMove minishogi.Move
	// reduced says that the move that led here has a late move reduction.
	reduced bool
	movePicker
}

// setRoot puts the worker at the end of a game.
func (w *worker) setRoot(g *minishogi.Game) {
	w.game = g.Clone()
	w.evaluate(0)
}

// Clear implements [alphabeta.Worker].
func (w *worker) Clear() {
	w.history = history{}
	w.evalCache = evalCache{evaluator: w.evaluator}
	clear(w.stack[:])
}

// enterNode returns the node of the current position.
func (w *worker) enterNode(ply int) *node {
	n := &w.stack[ply]
	n.position = w.game.Position()
	n.hasControl = false
	return n
}

func (n *node) computeControl() {
	if !n.hasControl {
		n.control.Set(n.position)
		n.hasControl = true
	}
}

// makeMove plays a move from the node at a ply.
func (w *worker) makeMove(ply int, m minishogi.Move) {
	n, child := &w.stack[ply], &w.stack[ply+1]
	child.previous = pieceToOf(n.position, m)
	child.previousOwn = n.previous
	w.game.MakeLegal(m)
	w.Table.Prefetch(w.game.Position().Key())
	if !w.Stopped {
		w.CountNode()
	}
}

// SearchMove implements [alphabeta.Worker].
func (w *worker) SearchMove(m alphabeta.Move, depth int, alpha, beta score) score {
	w.rootDepth = depth
	w.makeMove(0, minishogi.Move(m))
	defer w.game.Undo()
	return -w.search(depth-1, 1, -beta, -alpha, beta-alpha == 1)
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

// store puts a result in the transposition table. A score by repetition holds only for the path
// that led here (the graph history interaction problem), so it leaves just its move.
func (w *worker) store(n *node, m minishogi.Move, value score, bound alphabeta.Bound, depth, ply int) {
	if value.ByRepetition() {
		bound = alphabeta.NoBound
	}
	w.Table.Store(n.position.Key(), alphabeta.Move(m), value, bound, depth, ply)
}
