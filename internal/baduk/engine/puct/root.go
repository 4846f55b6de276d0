package puct

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// begin does all that comes before the first playout.
func (s *search) begin() {
	e := s.Engine

	// Step 1. Allocate the graph, or clear it if it is of another game.
	if e.graph.nodes == nil {
		e.graph = newGraph(e, e.options.MemoryMB<<20)
		e.biases.entries = make([]biasEntry, cap(e.graph.nodes)/nodesPerBiasEntry)
		if s.limits.Clock == nil {
			s.began = time.Now() // that could have taken all of a short search's time
		}
	}
	if e.setup != s.game.Setup() {
		e.graph.clear()
		e.setup = s.game.Setup()
	}
	e.biases.generation++

	// Step 2. Describe the position, and budget the time.
	s.batchSize = network.BatchSize(s.setup.Board.Size())
	w := e.mainWorker()
	w.join(s)
	s.pass = w.position.Pass()
	s.opponentPassed = w.position.Passes() > 0
	l, in := &w.playouts[0].leaf, &w.inputs[0]
	w.describe(l, in)
	s.budget = s.limits.Budget(s.expectedMovesLeft(in))

	// Step 3. Evaluate it.
	out := w.evaluateRoot()
	if s.analyzer != nil {
		s.analyzer.takeRoot(in, out)
	}
	w.adjustPolicy(l, out.Policy[:s.pass+1])
	s.addOwnership(out, 1)
	s.placeScoreUtility(out)

	// Step 4. Reuse what earlier searches found below it, which gives a better centre for the score.
	e.graph.setRoot(new(newNode(l, evaluatedStats(in, out))), s.newRootEdges(in, out))
	s.recomputeStats(root)
	s.scoreCentre = e.graph.nodes[root].mean.lead
	s.reusedVisits = e.graph.nodes[root].visits

	// Step 5. Near the end, keep time for scoring. On a clock, play an only move at once.
	s.mayPass = s.opponentPassed || s.undecidedPoints() < (1-endgameOwnership)*float64(s.area())
	if s.mayPass && out.Policy[s.pass] >= likelyPassPrior {
		s.budget.Target = min(s.budget.Target, s.budget.Limit-s.budget.Limit/scoringTimeDivisor)
	}
	s.stopped = len(e.graph.rootEdges) == 1 && s.limits.Clock != nil
}

// expectedMovesLeft guesses that the side to move will play a third of its legal moves.
func (s *search) expectedMovesLeft(in *position.Input) int {
	moves := 0
	for _, legal := range in.Legal[:s.pass+1] {
		if legal {
			moves++
		}
	}
	return max(moves/3, minMovesLeft)
}

// placeScoreUtility fits the dynamic score utility to the root's evaluation. See params for the formula.
func (s *search) placeScoreUtility(out *network.Output) {
	value := float64(out.Win - out.Loss)
	s.scoreStdev = math.Sqrt(max(float64(out.ScoreSquare-out.Score*out.Score), 0))
	s.scoreScale = math.Hypot(s.scoreUtilityScale*math.Sqrt(float64(s.area())), s.scoreStdev/2)
	s.scoreFactor = s.scoreUtilityFactor + s.decidedScoreUtilityFactor*value*value
	s.scoreCentre = float64(out.Lead)
}

// evaluateRoot averages the worker's first input over a few symmetries, since a small
// network sees each a little differently.
func (w *worker) evaluateRoot() *network.Output {
	in := &w.inputs[0]
	in.Optimism = network.RootOptimism
	first := in.Symmetry
	mean := new(network.Output)
	for i := range w.rootSymmetries {
		if i > 0 && w.analyzer == nil && !w.canAfford((i+1)*visitsPerRootSymmetry) {
			break
		}
		in.Symmetry = first ^ (i * 3 % network.Symmetries)
		w.evaluateCached(1, w.exactKey)
		mean.MoveTowards(&w.outputs[0], 1/float32(i+1))
	}
	return mean
}

// canAfford reports whether the search expects to make so many visits.
func (w *worker) canAfford(visits int) bool {
	if w.limits.Nodes > 0 && w.limits.Nodes < uint64(visits) {
		return false
	}
	return w.hasTimeFor(visits) && w.ctx.Err() == nil
}

// newRootEdges lists the moves that the limits allow, with their priors renormalized, the highest first.
func (s *search) newRootEdges(in *position.Input, out *network.Output) []edge {
	allowed := s.allowedMoves(in)
	if s.analyzer != nil {
		s.analyzer.restrictRoot(&allowed, in.Width)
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
			edges = append(edges, newEdge(m, s.widened(out.Policy[m]/sum)))
		}
	}
	slices.SortFunc(edges, func(a, b edge) int {
		return cmp.Or(cmp.Compare(b.sqrtPrior, a.sqrtPrior), cmp.Compare(a.move, b.move))
	})
	return edges
}

// allowedMoves returns the legal moves among those of limits.Only, or if there are none, all legal moves.
func (s *search) allowedMoves(in *position.Input) (allowed [position.MaxPoints + 1]bool) {
	board := s.game.Board()
	for _, text := range s.limits.Only {
		point, err := baduk.ParsePoint(text)
		if err == nil && (point == baduk.Pass || board.Contains(point)) {
			m := s.mainWorker().position.MoveAt(point)
			allowed[m] = in.Legal[m]
		}
	}
	if !slices.Contains(allowed[:], true) {
		return in.Legal
	}
	return allowed
}
