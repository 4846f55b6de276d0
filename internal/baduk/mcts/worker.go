package mcts

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/baduk/policy"
)

// maxDepth bounds a descent, which passes or a cycle of kos could otherwise prolong.
const maxDepth = 256

// worker is one thread's search. It owns every buffer that a playout needs.
type worker struct {
	*search
	random    playout.Random
	board     playout.Board
	player    playout.Player
	predictor *policy.Predictor
	path      [maxDepth]*node
	moves     [maxDepth + 3*playout.Cells]playout.Point
	// positions has the hashes of the game's last positions, and then those of the descent.
	positions    []uint64
	positionRoom [remembered + maxDepth]uint64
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
	w.rewind()
	n, path, moves := w.root, w.path[:0], w.moves[:0]
	for {
		visits := n.own.Add(oneVisit) >> visitShift
		path = append(path, n)

		// Step 2. Give children to a leaf that has shown enough promise.
		if visits > expandVisits {
			w.widen(n, &n.children)
		}
		if n.children.Load() < firstPlace || len(path) == maxDepth {
			break
		}
		if turn := visits - w.inherited; len(path) == 1 && turn <= uint64(len(w.introduced)) {
			n = w.introduced[turn-1]
		} else {
			n = w.mostUrgent(n)
		}
		w.positions = append(w.positions, w.hashAfter(n.move))
		w.board.Play(n.move)
		moves = append(moves, n.move)
	}

	// Step 3. Play the game out.
	moves = w.playOut(moves)
	lead := w.searched.record(&w.board, w.komi)
	w.searched.credit(moves[0], lead)
	reward := w.reward(w.sign * (lead - w.extra))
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

// rewind puts the root's position on the worker's board.
func (w *worker) rewind() {
	w.board.CopyFrom(&w.start)
	w.positions = append(w.positionRoom[:0], w.history...)
}

func (w *worker) playOut(moves []playout.Point) []playout.Point {
	return w.player.Finish(&w.board, w.playouts, &w.random, moves)
}

// mostUrgent returns the child with the best blend of its own results and its RAVE
// results, weighted as in Gelly and Silver's minimum-error schedule, plus a bonus for
// a prior that its visits have yet to match. It widens a parent that has outgrown its children.
func (w *worker) mostUrgent(parent *node) (best *node) {
	total, lost := parent.own.read()
	imagined := float32(firstVisits * (1 - (lost+1)/(total+1) - firstDoubt))
	curiosity := w.exploration * float32(math.Sqrt(float64(total)))
	most, blocks, last := float32(-math.MaxFloat32), 0, &parent.children
	for b := w.tree.at(last); b != nil; b = w.tree.at(last) {
		children := b.all()
		for i := range children {
			child := &children[i]
			visits, wins := child.own.read()
			raveVisits, raveWins := child.rave.read()
			weight := 1 + raveVisits*(1.0/raveEquivalence)
			value := ((wins+imagined)*weight+raveWins)/((visits+firstVisits)*weight+raveVisits) + curiosity*child.prior()/(1+visits)
			if value > most {
				best, most = child, value
			}
		}
		blocks, last = blocks+1, &b.next
	}
	if total > float32(widenVisits*blocks*blocks*blocks) {
		w.widen(parent, last)
	}
	return best
}

// tryPass plays one game, outside the tree, in which the side at the root passes.
func (w *worker) tryPass() {
	w.board.CopyFrom(&w.start)
	w.board.Play(playout.Pass)
	w.playOut(w.moves[:0])
	w.passed.results += oneVisit + w.reward(w.sign*(w.passed.record(&w.board, w.komi)-w.extra))
}

// reward returns the worth of finishing with the given lead.
func (w *worker) reward(lead float64) uint64 {
	margin := 0.5 + 0.5*lead/(math.Abs(lead)+marginScale*float64(w.start.Area()))
	// Rounding at random lets margins finer than one unit show in the average.
	const dither = 256
	result := resultOf(lead)
	if w.blur > 0 {
		result = 0.5 + 0.5*lead/math.Sqrt(lead*lead+w.blur*w.blur)
	}
	exact := fullReward * ((1-marginShare)*result + marginShare*margin)
	return uint64(int(exact*dither)+w.random.Below(dither)) / dither
}

// resultOf returns 1 for a lead, 0 for a deficit, and a half for a draw.
func resultOf(lead float64) float64 {
	if lead == 0 {
		return 0.5
	}
	return 0.5 + math.Copysign(0.5, lead)
}
