package mcts

import "github.com/kishi/kishi/internal/baduk/playout"

// A playout credits about half of the children of every node on its path. Near
// the root every thread would be writing the same memory all the time, so a
// thread saves up its credits to a busy node, which can spare a few for a moment.
const (
	batchedPlies = 16
	batchVisits  = 128 // what makes a node busy
	batchSize    = 16
)

// batch is the credit that a worker owes the children of one node.
type batch struct {
	parent   *node
	playouts int
	credits  [playout.Cells]uint64 // by the child's point
}

// creditRAVE adds a playout's result to each child whose side had that point first.
func (w *worker) creditRAVE(ply int, parent *node, result uint64) {
	mover := uint8(1 + ply%2)
	if ply >= batchedPlies || parent.own.visits() < batchVisits {
		for b := w.tree.at(&parent.children); b != nil; b = w.tree.at(&b.next) {
			for i := range b.all() {
				if child := &b.nodes[i]; w.firstBy[child.move%playout.Cells] == mover {
					child.rave.Add(result)
				}
			}
		}
		return
	}
	b := &w.batches[ply]
	if b.parent != parent || b.playouts == batchSize {
		w.pay(b)
	}
	b.parent = parent
	b.playouts++
	var credit [4]uint64
	credit[mover] = result
	for p, first := range w.firstBy[:w.start.Limit()] {
		b.credits[p] += credit[first%4]
	}
}

// pay hands over a batch and empties it.
func (w *worker) pay(b *batch) {
	if b.parent == nil {
		return
	}
	for child := range w.tree.childrenOf(b.parent) {
		if credit := b.credits[child.move%playout.Cells]; credit != 0 {
			child.rave.Add(credit)
		}
	}
	clear(b.credits[:w.start.Limit()])
	b.parent, b.playouts = nil, 0
}

// payAll hands over every batch, as a worker must before the tree changes shape.
func (w *worker) payAll() {
	for i := range w.batches {
		w.pay(&w.batches[i])
	}
}
