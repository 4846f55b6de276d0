package mcts

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/playout"
)

// maxDepth bounds a descent, which a cycle of kos could otherwise prolong.
const maxDepth = 256

// worker is one thread's search. It owns every buffer that a playout needs.
type worker struct {
	*search
	random  playout.Random
	board   playout.Board
	ladders playout.LadderReader
	path    [maxDepth]*node
	moves   [maxDepth + 3*playout.Cells]playout.Point
	// firstBy says who had each point first in the rest of a playout: 1 for the
	// side at the root, 2 for the other, and 0 for neither.
	firstBy [playout.Cells]uint8
	batches [batchedPlies]batch
	// searched is how the tree's playouts ended, and passed how those ended that
	// began with a pass.
	searched, passed outlook
}

// simulate plays one game from the root and records its result in the tree.
func (w *worker) simulate() {
	// Step 1. Descend by the most urgent moves. A visit counts as a loss until its
	// reward arrives, which steers other threads elsewhere.
	w.board.CopyFrom(&w.start)
	n, path, moves := w.root, w.path[:0], w.moves[:0]
	for {
		visits := n.own.Add(oneVisit) >> visitShift
		path = append(path, n)

		// Step 2. Give children to a leaf that has shown enough promise.
		if n.first.Load() == leaf && visits > expandVisits && visits > w.tree.threshold() && n.first.CompareAndSwap(leaf, expanding) {
			w.expand(n, w.promising())
		}
		children := w.tree.childrenOf(n)
		if len(children) == 0 || len(path) == maxDepth {
			break
		}
		if len(path) == 1 && visits <= uint64(len(w.introduced)) {
			n = w.introduced[visits-1]
		} else {
			n = mostUrgent(children)
		}
		w.board.Play(n.move)
		moves = append(moves, n.move)
	}

	// Step 3. Play the game out.
	moves = w.board.Tactical(&w.random, moves)
	lead := w.searched.record(&w.board, w.komi)
	w.searched.credit(moves[0], lead)
	reward := w.reward(w.sign * lead)
	rewards := [2]uint64{reward, fullReward - reward} // by the parity of a move's ply

	// Step 4. Back up. RAVE credits a child whenever its side had that point first.
	clear(w.firstBy[:w.start.Limit()])
	for ply := len(moves); ply >= 0; ply-- {
		if ply < len(moves) && moves[ply] != playout.Pass {
			w.firstBy[moves[ply]%playout.Cells] = uint8(1 + ply%2)
		}
		if ply >= len(path) {
			continue
		}
		path[ply].own.Add(rewards[(ply+1)%2])
		w.creditRAVE(ply, path[ply], oneVisit+rewards[ply%2])
	}
}

// tryPass plays one game, outside the tree, in which the side at the root passes.
func (w *worker) tryPass() {
	w.board.CopyFrom(&w.start)
	w.board.Play(playout.Pass)
	w.board.Tactical(&w.random, w.moves[:0])
	w.passed.results += oneVisit + w.reward(w.sign*w.passed.record(&w.board, w.komi))
}

// reward returns the worth of finishing with the given lead.
func (w *worker) reward(lead float64) uint64 {
	result := 0.5
	if lead != 0 {
		result += math.Copysign(0.5, lead)
	}
	margin := 0.5 + 0.5*lead/(math.Abs(lead)+marginScale*float64(w.start.Area()))
	// Rounding at random lets margins finer than one unit show in the average.
	const dither = 256
	exact := fullReward * ((1-marginShare)*result + marginShare*margin)
	return uint64(int(exact*dither)+w.random.Below(dither)) / dither
}

// promising lists the moves worth a node on the worker's board. It borrows the
// end of the worker's move buffer, which a descent does not reach.
func (w *worker) promising() []playout.Point {
	moves := append(w.moves[maxDepth:maxDepth], playout.Pass)
	for _, p := range w.board.Empties() {
		if !w.board.IsEye(p) && w.board.Legal(p) {
			moves = append(moves, p)
		}
	}
	return moves
}

// expand gives n a child for each move, in random order so that ties fall evenly.
func (w *worker) expand(n *node, moves []playout.Point) {
	first, ok := w.tree.reserve(len(moves))
	if !ok {
		return
	}
	vital := w.board.VitalPoint()
	for i := range moves {
		j := i + w.random.Below(len(moves)-i)
		moves[i], moves[j] = moves[j], moves[i]
		won, lost := w.prior(moves[i], vital)
		w.tree.nodes[first+i] = node{move: moves[i], priorWins: won, priorVisits: won + lost}
	}
	w.addBookPriors(w.tree.nodes[first : first+len(moves)])
	n.children = uint16(len(moves))
	n.first.Store(uint32(first))
}
