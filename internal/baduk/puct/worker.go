package puct

import (
	"cmp"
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
	appraisal appraisal
	// each is how long the last evaluation of a position took.
	each time.Duration
}

// playout is a way from the root to a leaf.
type playout struct {
	depth int
	moves [deepest]position.Move
	nodes [deepest + 1]index // from the root
	// passes is how many of the last moves in the game were passes.
	passes int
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
	for tries := 0; tries < mostTries && gathered < w.batch && w.descend(gathered); tries++ {
		if !w.finishKnown(&w.playouts[gathered], &w.inputs[gathered]) {
			gathered++
		}
	}

	// Step 2. Evaluate the rest together, and carry the results back.
	if gathered > 0 {
		w.evaluate(gathered)
	}
	for i := range gathered {
		// The end of the game must be among the moves that a node keeps.
		if pass := &w.outputs[i].Policy[w.pass]; w.playouts[i].passes > 0 {
			*pass = max(*pass, answeringPrior)
		}
		w.appraisal.take(&w.inputs[i], &w.outputs[i])
		// A finished game is counted if it can be. The network only guesses at a close
		// result, and a search would seek out the ending that it guesses worst.
		if w.playouts[i].passes >= 2 {
			if lead, plain := w.inputs[i].Count(w.outputs[i].Ownership[:], sureOwnership); plain {
				w.appraisal.value, w.appraisal.lead = float32(cmp.Compare(lead, 0)), float32(lead)
			}
		}
		w.mu.Lock()
		w.cache.put(&w.appraisal)
		w.finish(&w.playouts[i], &w.appraisal)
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

// descend begins the next playout of a batch, and reports whether it could. A worker
// with nothing in hand waits for another to make way.
func (w *worker) descend(gathered int) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	r := &w.tree.nodes[root]
	if float64(gathered*visitsForBatch*len(w.workers)) > r.visits || gathered > 0 && w.late(gathered+1) {
		return false
	}
	for !w.over(w.each) {
		if float64(r.underWay) < leastUnderWay+r.visits/visitsForThread && w.findLeaf(&w.playouts[gathered]) {
			return true
		} else if gathered > 0 {
			break
		}
		w.returned.Wait()
	}
	return false
}

// late reports whether so many evaluations would overstep the time.
func (w *worker) late(evaluations int) bool {
	return w.budget.Target > 0 && time.Since(w.began)+time.Duration(evaluations)*w.each >= w.budget.Target
}

// findLeaf goes down to a new node or the end of a game. It fails only because of
// other playouts under way: by meeting one's leaf, or by lack of room.
func (s *search) findLeaf(p *playout) bool {
	if s.tree.room() == 0 {
		if s.tree.thin(); s.tree.room() == 0 {
			return false
		}
	}
	p.depth = 0
	for at, sign := root, 1.0; len(s.tree.edges(at)) > 0 && p.depth < deepest; sign = -sign {
		e := s.choose(at, sign)
		if e.child == root {
			e.child = s.tree.grow()
		} else if s.tree.nodes[e.child].visits == 0 {
			return false
		}
		at = e.child
		p.moves[p.depth], p.nodes[p.depth+1] = e.move, at
		p.depth++
	}
	for _, i := range p.nodes[:p.depth+1] {
		s.tree.nodes[i].underWay++
	}
	return true
}

// finishKnown finishes a playout whose leaf needs no evaluation, and reports whether
// it did. If not, it leaves the leaf described.
func (w *worker) finishKnown(p *playout, in *position.Input) bool {
	for _, m := range p.moves[:p.depth] {
		w.position.Play(m)
	}
	p.passes = w.position.Passes()
	counted, lead := p.passes >= 2 && w.setup.Rules.AllAlive, 0.0
	if counted {
		lead = w.position.CountAllAlive()
	} else {
		w.describe(in)
	}
	for range p.depth {
		w.position.Undo()
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if leaf := &w.tree.nodes[p.nodes[p.depth]]; leaf.visits > 0 {
		w.carryBack(p, -leaf.value(), -leaf.lead())
	} else if counted {
		w.carryBack(p, float64(cmp.Compare(lead, 0)), lead)
	} else if a := w.cache.get(in.Key); a != nil {
		w.finish(p, a)
	} else {
		return false
	}
	return true
}

// describe makes the input for the position. Where the players agree on dead stones,
// a game that has ended is worth what playing on would bring.
func (w *worker) describe(in *position.Input) {
	passes := min(w.position.Passes(), 2)
	w.position.Describe(in, position.View{Afresh: passes == 2, LifeWithSuicide: w.network.LifeWithSuicide()})
	const mixer = 0x9e3779b97f4a7c15
	in.Key += uint64(passes) * mixer
	in.Symmetry, in.Optimism = int((in.Key^w.options.Seed)*mixer>>32%network.Symmetries), optimism
}

// finish gives a playout's leaf its appraisal.
func (s *search) finish(p *playout, a *appraisal) {
	if leaf := &s.tree.nodes[p.nodes[p.depth]]; p.passes < 2 {
		leaf.count, leaf.edges = a.count, a.edges
	}
	s.addOwners(a, int64(1-p.depth%2*2))
	s.carryBack(p, float64(a.value), float64(a.lead))
}

// carryBack ends a playout with a result for the side to move at its leaf.
func (s *search) carryBack(p *playout, value, lead float64) {
	for d := p.depth; d >= 0; d-- {
		n := &s.tree.nodes[p.nodes[d]]
		value, lead = -value, -lead
		n.add(value, lead)
		n.underWay--
	}
	s.returned.Broadcast()
}
