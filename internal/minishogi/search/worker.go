package search

import (
	"math"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// worker is one thread's search. It owns every buffer that a node needs.
type worker struct {
	alphabeta.Thread
	Params
	history
	assessor
	game      *minishogi.Game
	rootDepth int
	nodes     [alphabeta.MaxPly + 3]node // by ply
	buffer    [minishogi.MaxMoves]minishogi.Move
}

// node is what the search keeps of a position on the current line.
type node struct {
	position *minishogi.Position
	// control is known once the node has been surveyed.
	control  nnue.Control
	surveyed bool
	// standing is the evaluation, or unvalued in check.
	standing score
	// last and lastOwn are the moves one and two plies before.
	last, lastOwn action
	// killer is the last quiet move to refute a sibling.
	killer minishogi.Move
	// excluded is left out while the search asks whether any other move will do.
	excluded minishogi.Move
	// reduced says that the move here is being tried in a shallower search.
	reduced bool
	picker
}

const unvalued = alphabeta.Infinity

// setRoot puts the worker at the end of a game.
func (w *worker) setRoot(g *minishogi.Game) {
	w.game = g.Clone()
	w.assess(0)
}

// Forget implements [alphabeta.Worker].
func (w *worker) Forget() {
	w.history = history{}
	w.assessor = assessor{evaluator: w.evaluator}
	clear(w.nodes[:])
}

// enter returns the node of the current position.
func (w *worker) enter(ply int) *node {
	n := &w.nodes[ply]
	n.position, n.surveyed = w.game.Position(), false
	return n
}

func (n *node) survey() {
	if !n.surveyed {
		n.control.Set(n.position)
		n.surveyed = true
	}
}

// make plays a move from the node at a ply.
func (w *worker) make(ply int, m minishogi.Move) {
	n, child := &w.nodes[ply], &w.nodes[ply+1]
	child.last, child.lastOwn = actionOf(n.position, m), n.last
	w.game.MakeLegal(m)
	w.Table.Prefetch(w.game.Position().Key())
	if !w.Stopped {
		w.CountNode()
	}
}

// SearchMove implements [alphabeta.Worker].
func (w *worker) SearchMove(m alphabeta.Move, depth int, alpha, beta score) score {
	w.rootDepth = depth
	w.make(0, minishogi.Move(m))
	defer w.game.Undo()
	return -w.search(depth-1, 1, -beta, -alpha, beta-alpha == 1)
}

// glance serves as [alphabeta.Root.Glance].
func (w *worker) glance(m alphabeta.Move) score {
	w.game.MakeLegal(minishogi.Move(m))
	defer w.game.Undo()
	n := w.enter(1)
	n.survey()
	return -score(w.evaluator.Evaluate(n.position, &n.control))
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

// store remembers a result, though not a score that holds only for the path that led here.
func (w *worker) store(n *node, m minishogi.Move, value score, bound alphabeta.Bound, depth, ply int) {
	if value.ByRepetition() {
		bound = alphabeta.NoBound
	}
	w.Table.Store(n.position.Key(), alphabeta.Move(m), value, bound, depth, ply)
}

// logarithms has natural ones, in hundredths.
var logarithms = func() (table [minishogi.MaxMoves]int) {
	for i := 1; i < len(table); i++ {
		table[i] = int(100 * math.Log(float64(i)))
	}
	return table
}()

// lateness returns, in hundredths of a ply, the usual reduction of a move that has so many before it.
func (p *Params) lateness(depth, tried int) int {
	return p.ReduceBase + p.ReduceGrowth*logarithms[uint8(depth)]*logarithms[uint8(tried+1)]/(100*100)
}

// rootReduction serves as [alphabeta.Root.Reduction].
func (p *Params) rootReduction(position *minishogi.Position, depth, tried int, m minishogi.Move) int {
	if p.ReduceFrom == 0 || !isQuiet(position, m) || checks(position, m) {
		return 0
	}
	return (p.lateness(depth, tried) - p.ReducePrincipal) / 100
}
