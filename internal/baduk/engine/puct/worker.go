package puct

import (
	"runtime"
	"time"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// worker is one search thread, with the buffers for a batch.
type worker struct {
	*search
	evaluator network.Evaluator
	position  position.Position // at the root, between playouts
	playouts  []playout
	inputs    []position.Input
	outputs   []network.Output
	// evaluationTime is what the last batch took for each position.
	evaluationTime time.Duration
}

// playout is a path from the root to a leaf.
type playout struct {
	depth int
	nodes [maxDepth]index
	edges [maxDepth]*edge // by which it leaves each node
	leaf  leaf
}

func (p *playout) lastEdge() *edge { return p.edges[p.depth-1] }

// join readies the worker for a search.
func (w *worker) join(s *search) {
	w.search = s
	w.position.Load(s.game, s.side)
	if len(w.playouts) < s.batchSize {
		w.playouts = make([]playout, s.batchSize)
		w.inputs = make([]position.Input, s.batchSize)
		w.outputs = make([]network.Output, s.batchSize)
	}
}

// maxPlayoutsPerStep bounds a step, since many of its playouts may need no evaluation.
const maxPlayoutsPerStep = 64

// step plays a batch of playouts, and reports whether the search goes on.
func (w *worker) step() (goesOn bool) {
	// Step 1. Select leaves, finishing at once the playouts that need no evaluation.
	leaves := 0
	for range maxPlayoutsPerStep {
		result := w.descend(leaves)
		if result == reachedLeaf && !w.finishWithoutNetwork(leaves) {
			leaves++
		}
		if result == notStarted || leaves == w.batchSize {
			break
		}
	}

	// Step 2. Evaluate the leaves together.
	if leaves > 0 {
		w.evaluateCached(leaves, w.leafKey)
	}

	// Step 3. Expand them, and back their values up.
	for i := range leaves {
		w.finishEvaluated(i)
	}

	// With a thread on every core, the goroutine that reads "stop" would otherwise wait.
	runtime.Gosched()
	w.mu.Lock()
	defer w.mu.Unlock()
	return !w.stopped
}

// finishEvaluated finishes a playout of the batch whose leaf has its output.
func (w *worker) finishEvaluated(i int) {
	p := &w.playouts[i]
	out := &w.outputs[i]
	n := w.expand(&p.leaf, &w.inputs[i], out)

	w.mu.Lock()
	defer w.mu.Unlock()
	w.addOwnership(out, n.sign(w.side))
	if w.analyzer != nil {
		w.analyzer.addEvaluation(p.edges[0].move, out, n.sign(w.side))
	}
	w.finish(p, &n)
}

// evaluateCached gives the first n inputs their outputs. An analysis takes what it can from the cache.
func (w *worker) evaluateCached(n int, key func(i int) uint64) {
	if w.analyzer == nil || w.cache == nil {
		w.evaluate(0, n)
		return
	}
	first := 0 // of a run of inputs that the cache lacks
	for i := range n + 1 {
		if i < n && !w.cache.load(key(i), &w.outputs[i]) {
			continue
		}
		if first < i {
			w.evaluate(first, i)
		}
		for k := first; k < i; k++ {
			w.cache.store(key(k), &w.outputs[k])
		}
		first = i + 1
	}
}

// evaluate runs a range of the inputs through the network.
func (w *worker) evaluate(from, to int) {
	began := time.Now()
	w.evaluator.Evaluate(w.inputs[from:to], w.outputs[from:to])
	w.evaluationTime = time.Since(began) / time.Duration(to-from)
}

// hasTimeFor reports whether so many evaluations would end within the time's target.
func (w *worker) hasTimeFor(evaluations int) bool {
	if w.budget.Target <= 0 {
		return true
	}
	return time.Since(w.began)+time.Duration(evaluations)*w.evaluationTime < w.budget.Target
}

// descent is how far a playout has come.
type descent int

const (
	notStarted  descent = iota // the search is over, or the batch should be evaluated as it is
	backedUp                   // it ended at a node of the graph
	reachedLeaf                // it ended at an edge without a child, which is now pending
)

// descend begins the next playout of a batch that has so many leaves. A worker whose batch is
// empty waits while other threads' playouts are in the way.
func (w *worker) descend(leaves int) descent {
	w.mu.Lock()
	defer w.mu.Unlock()
	r := &w.graph.nodes[root]
	if leaves > 0 {
		graphTooSmall := leaves*visitsPerBatchLeaf*w.threads > int(r.visits)
		if graphTooSmall || !w.hasTimeFor(leaves+1) {
			return notStarted
		}
	}

	p := &w.playouts[leaves]
	for !w.shouldStop(w.evaluationTime) {
		maxInFlight := minInFlight + r.visits/visitsPerInFlight
		if uint32(r.inFlight) < maxInFlight && w.selectPath(p) {
			last := p.lastEdge()
			if last.child == none {
				last.child = pending
				return reachedLeaf
			}
			w.revisit(last)
			w.backUp(p)
			return backedUp
		}
		if leaves > 0 {
			break
		}
		w.playoutDone.Wait()
	}
	return notStarted
}

// revisit counts a node's own evaluation once more, unless the edge to it is only catching up
// with visits that came through a transposition.
func (s *search) revisit(e *edge) {
	n := &s.graph.nodes[e.child]
	if e.visits == n.visits {
		n.visits++
		s.recomputeStats(e.child)
	}
}

// finishWithoutNetwork finishes a playout whose leaf is a transposition, or a game that can be counted
// as it stands, and reports whether it did. Either way it leaves the leaf and its input described.
func (w *worker) finishWithoutNetwork(i int) bool {
	p := &w.playouts[i]
	for _, e := range p.edges[:p.depth] {
		w.position.Play(e.move)
	}
	w.describe(&p.leaf, &w.inputs[i])
	var terminal *node
	if p.leaf.gameOver() && w.setup.Rules.AllAlive {
		terminal = new(newNode(&p.leaf, exactStats(w.position.CountAllAlive())))
	}
	for range p.depth {
		w.position.Undo()
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	return w.finish(p, terminal)
}

// finish links a playout to the node that the graph has for its leaf, or else to n, and backs it up.
// It reports false if the graph has none and n is nil.
func (s *search) finish(p *playout, n *node) bool {
	i := s.graph.find(p.leaf.key)
	if i == none {
		if n == nil {
			return false
		}
		i = s.graph.add(n)
		s.recomputeStats(i)
	}
	p.lastEdge().child = i
	s.backUp(p)
	return true
}
