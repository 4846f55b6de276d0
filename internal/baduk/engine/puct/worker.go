package puct

import (
	"runtime"
	"time"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// worker is one thread, with room for a batch.
type worker struct {
	*search
	evaluator network.Evaluator
	position  position.Position // at the root, between playouts
	playouts  []playout
	inputs    []position.Input
	outputs   []network.Output
	// each is how long the last evaluation of a position took.
	each time.Duration
}

// playout is a way from the root to a leaf.
type playout struct {
	depth int
	nodes [deepest]index
	edges [deepest]*edge // by which it leaves each node
	leaf  leaf
}

func (w *worker) join(s *search) {
	w.search = s
	w.position.Load(s.game, s.side)
	if n := s.batch; len(w.playouts) < n {
		w.playouts, w.inputs, w.outputs = make([]playout, n), make([]position.Input, n), make([]network.Output, n)
	}
}

// mostTries bounds the playouts of a step, of which many may need no evaluation.
const mostTries = 64

// step plays a batch of playouts, and reports whether the search goes on.
func (w *worker) step() (goesOn bool) {
	// Step 1. Gather leaves, finishing at once those that are known.
	gathered := 0
	for range mostTries {
		began, atLeaf := w.descend(gathered)
		if atLeaf && !w.finishKnown(&w.playouts[gathered], &w.inputs[gathered]) {
			gathered++
		}
		if !began || gathered == w.batch {
			break
		}
	}

	// Step 2. Evaluate the rest together, and back the results up.
	if gathered > 0 {
		w.evaluate(gathered)
	}
	for i := range gathered {
		p := &w.playouts[i]
		n := w.expand(&p.leaf, &w.inputs[i], &w.outputs[i])
		w.mu.Lock()
		w.addOwners(&w.outputs[i], n.sign(w.side))
		w.attach(p, &n)
		w.mu.Unlock()
	}

	// With a thread on every core, the goroutine that reads "stop" would otherwise wait.
	runtime.Gosched()
	w.mu.Lock()
	defer w.mu.Unlock()
	return !w.stopped
}

func (w *worker) evaluate(n int) {
	began := time.Now()
	w.evaluator.Evaluate(w.inputs[:n], w.outputs[:n])
	w.each = time.Since(began) / time.Duration(n)
}

// descend begins the next playout of a batch, if it can, and reports whether that came to
// a new leaf. If not, it has been backed up. A worker with nothing in hand waits for
// another to make way.
func (w *worker) descend(gathered int) (began, atLeaf bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	r, p := &w.graph.nodes[root], &w.playouts[gathered]
	if gathered*visitsForBatch*len(w.workers) > int(r.visits) || gathered > 0 && w.late(gathered+1) {
		return false, false
	}
	for !w.over(w.each) {
		if uint32(r.inFlight) < leastInFlight+r.visits/visitsForThread && w.selectPath(p) {
			last := p.edges[p.depth-1]
			if last.child == root {
				last.child = pending
				return true, true
			}
			w.revisit(last)
			w.backUp(p)
			return true, false
		} else if gathered > 0 {
			break
		}
		w.returned.Wait()
	}
	return false, false
}

// late reports whether so many evaluations would overstep the time.
func (w *worker) late(evaluations int) bool {
	return w.budget.Target > 0 && time.Since(w.began)+time.Duration(evaluations)*w.each >= w.budget.Target
}

// selectPath goes down to an edge that has no child, that ends the game, or whose child
// has visits from elsewhere to catch up with. It fails only because of other playouts in
// flight: by meeting one's leaf, or by lack of room.
func (s *search) selectPath(p *playout) bool {
	g := &s.graph
	if reserved := int(g.nodes[root].inFlight); g.room() <= reserved {
		g.collect()
		if g.room() <= reserved {
			return false
		}
	}
	p.depth = 0
	for at := root; ; {
		e := s.choose(at)
		if e.child == pending {
			return false
		}
		p.nodes[p.depth], p.edges[p.depth] = at, e
		p.depth++
		at = e.child
		if at == root || p.depth == deepest || g.nodes[at].count == 0 || e.visits < g.nodes[at].visits {
			break
		}
	}
	for _, i := range p.nodes[:p.depth] {
		g.nodes[i].inFlight++
	}
	return true
}

// revisit counts a node's own evaluation once more, unless the edge to it is only catching up.
func (s *search) revisit(e *edge) {
	if n := &s.graph.nodes[e.child]; e.visits == n.visits {
		n.visits++
		s.update(e.child)
	}
}

// finishKnown finishes a playout whose leaf needs no evaluation, and reports whether
// it did. Either way it leaves the leaf described.
func (w *worker) finishKnown(p *playout, in *position.Input) bool {
	for _, e := range p.edges[:p.depth] {
		w.position.Play(e.move)
	}
	w.describe(&p.leaf, in)
	var counted *node
	if p.leaf.passes == 2 && w.setup.Rules.AllAlive {
		counted = new(newNode(&p.leaf, exact(w.position.CountAllAlive())))
	}
	for range p.depth {
		w.position.Undo()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.attach(p, counted)
}

// attach ends a playout with the node that the graph has for its leaf, or else with a new
// one. It reports false if there is neither.
func (s *search) attach(p *playout, n *node) bool {
	i := s.graph.find(p.leaf.key)
	if i == root {
		if n == nil {
			return false
		}
		i = s.graph.add(n)
		s.update(i)
	}
	p.edges[p.depth-1].child = i
	s.backUp(p)
	return true
}
