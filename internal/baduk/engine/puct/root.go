package puct

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
)

// prepare evaluates the root, and hangs from it what earlier searches found.
func (e *Engine) prepare(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits) *search {
	s := &search{Engine: e, ctx: ctx, game: g, side: side, limits: limits, began: time.Now()}
	s.returned.L = &s.mu
	if e.graph.nodes == nil {
		e.graph = newGraph(e, e.options.MemoryMB<<20)
		e.biases.entries = make([]patternError, cap(e.graph.nodes)/nodesForPattern)
		if limits.Clock == nil {
			s.began = time.Now() // that could have taken all of a short search's time
		}
	}
	if e.setup != g.Setup() {
		e.graph.clear()
		e.setup = g.Setup()
	}
	e.biases.era++
	s.batch = network.BatchSize(s.setup.Board.Size())
	w := e.workers[0]
	w.join(s)
	s.pass, s.answering = w.position.Pass(), w.position.Passes() > 0

	l, in := &w.playouts[0].leaf, &w.inputs[0]
	w.describe(l, in)
	legal := len(slices.DeleteFunc(slices.Clone(in.Legal[:s.pass+1]), func(legal bool) bool { return !legal }))
	s.budget = limits.Budget(max(legal/3, leastMovesLeft))
	out := w.evaluateRoot()
	w.adjustPolicy(l, out.Policy[:s.pass+1])
	s.addOwners(out, 1)

	value := float64(out.Win - out.Loss)
	s.spread = math.Sqrt(max(float64(out.ScoreSquare-out.Score*out.Score), 0))
	s.scale = math.Hypot(s.scoreScale*math.Sqrt(float64(s.pass)), s.spread/2)
	s.scoreWeight = s.scoreUtility + s.decidedScoreUtility*value*value
	s.centre = float64(out.Lead)
	e.graph.setRoot(new(newNode(l, estimate(in, out))), s.rootEdges(in, out))
	s.update(root)
	s.centre = e.graph.nodes[root].mean.lead

	s.ending = s.answering || s.undecided() < (1-endingOwnership)*float64(s.pass)
	s.reused = e.graph.nodes[root].visits
	if s.ending && out.Policy[s.pass] >= likelyPass {
		s.budget.Target = min(s.budget.Target, s.budget.Limit-s.budget.Limit/judgeShare)
	}
	s.stopped = len(e.graph.rootEdges) == 1 && limits.Clock != nil
	return s
}

// evaluateRoot returns the mean of a few views of the worker's first input, since a small
// network sees each a little differently.
func (w *worker) evaluateRoot() *network.Output {
	in, mean := &w.inputs[0], new(network.Output)
	in.Optimism = network.RootOptimism
	first := in.Symmetry
	for view := range w.rootViews {
		needed := (view + 1) * visitsForView
		if view > 0 && (w.limits.Nodes > 0 && w.limits.Nodes < uint64(needed) || w.late(needed) || w.ctx.Err() != nil) {
			break
		}
		in.Symmetry = first ^ view*3%network.Symmetries
		w.evaluate(1)
		mean.MoveTowards(&w.outputs[0], 1/float32(view+1))
	}
	return mean
}

// rootEdges lists the moves that the limits allow, the likeliest first.
func (s *search) rootEdges(in *position.Input, out *network.Output) []edge {
	var allowed [position.MaxPoints + 1]bool
	board, p := s.game.Board(), &s.workers[0].position
	for _, text := range s.limits.Only {
		if point, err := baduk.ParsePoint(text); err == nil && (point == baduk.Pass || board.Contains(point)) {
			allowed[p.MoveAt(point)] = in.Legal[p.MoveAt(point)]
		}
	}
	if !slices.Contains(allowed[:], true) {
		allowed = in.Legal
	}
	var sum float32
	for m := range s.pass + 1 {
		if allowed[m] {
			sum += out.Policy[m]
		}
	}
	edges := make([]edge, 0, s.pass+1)
	for m := range s.pass + 1 {
		if allowed[m] {
			edges = append(edges, newEdge(m, out.Policy[m]/sum))
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.sqrtPrior, a.sqrtPrior) })
	return edges
}
