package puct

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
)

// moveSet says of each [position.Move] whether it is in a set.
type moveSet = [position.MaxPoints + 1]bool

// analyzer is what a search has beyond the usual when it is for [Engine.Analyze].
type analyzer struct {
	game.AnalysisOptions
	human  *network.Output // or nil
	random *rand.Rand      // guarded by the search's lock, as the tallies are

	side      baduk.Color // to move at the root
	rootMoves int         // played before it
	area      int
	// forbiddenUntil has, for each colour that is restricted, the depth from which it may play each move.
	forbiddenUntil [3][]int
	// allForbidden says that the restrictions leave the root no move.
	allForbidden bool
	// symmetries are those of the root, but for the identity. Of moves that they exchange, one is searched.
	symmetries []symmetry

	// rootReport has what the root's evaluation alone decides.
	rootReport game.Report
	rootTally  tally
	// moveTallies has the evaluations below each move of the root.
	moveTallies map[position.Move]*tally
}

// Analyze is the search of [game.Analyzer], for a side. Its reports include a human-imitation
// network's evaluation, if that is not nil.
func (e *Engine) Analyze(
	ctx context.Context, g *baduk.Game, side baduk.Color, o game.AnalysisOptions, human *network.Output,
	report func(*game.Report),
) *game.Report {
	s := e.newSearch(ctx, g, side, game.Limits{Nodes: o.MaxVisits, Time: o.MaxTime})
	s.analyzer = newAnalyzer(g, side, o, human, e.options.Seed)
	s.applyOptions(o)

	// Nodes from another search would have neither its restrictions nor its tallies.
	e.graph.clear()
	s.begin()
	s.stopped = s.analyzer.allForbidden

	nextReport := o.FirstReport
	s.run(func() {
		if report != nil && time.Since(s.began) >= nextReport {
			s.mu.Lock()
			r := s.report(s.rankMoves())
			s.mu.Unlock()
			report(r)
			nextReport = time.Since(s.began) + o.ReportInterval
		}
	})

	if e.graph.nodes[root].visits == 1 {
		return s.report(nil)
	}
	// A front end plays the first move, so that is a pass only when the engine itself would pass.
	ranked, _ := s.chooseMove(s.rankMoves())
	return s.report(ranked)
}

func (s *search) applyOptions(o game.AnalysisOptions) {
	replace := func(param, given *float64) {
		if given != nil {
			*param = *given
		}
	}
	replace(&s.cpuctExploration, o.CPUCTExploration)
	replace(&s.fpuReduction, o.FPUReduction)
	replace(&s.rootFPUReduction, o.RootFPUReduction)
	s.wideRootNoise = o.WideRootNoise
	s.rootSymmetries = max(o.RootSymmetries, 1)

	s.threads = min(s.threads, o.Threads)
	if o.MaxVisits > 0 {
		s.threads = int(min(uint64(s.threads), o.MaxVisits/visitsPerThread))
	}
	s.threads = max(s.threads, 1)
}

func newAnalyzer(
	g *baduk.Game, side baduk.Color, o game.AnalysisOptions, human *network.Output, seed uint64,
) *analyzer {
	setup := g.Setup()
	width, height := setup.Board.Size()
	a := &analyzer{
		AnalysisOptions: o,
		human:           human,
		random:          rand.New(rand.NewPCG(seed, 0)),
		side:            side,
		rootMoves:       len(g.Moves()),
		area:            width * height,
		rootTally:       newTally(width * height),
		moveTallies:     map[position.Move]*tally{},
	}
	for _, r := range o.Restrictions {
		a.addRestriction(r, &setup.Board)
	}
	return a
}

func (a *analyzer) addRestriction(r game.Restriction, board *baduk.Board) {
	named := map[baduk.Point]bool{}
	for _, text := range r.Moves {
		if point, err := baduk.ParsePoint(text); err == nil {
			named[point] = true
		}
	}

	colour := baduk.Black + baduk.Color(r.Side)
	if a.forbiddenUntil[colour] == nil {
		a.forbiddenUntil[colour] = make([]int, a.area+1)
	}
	depths := a.forbiddenUntil[colour]
	for m, point := range append(slices.Collect(board.Points()), baduk.Pass) {
		if named[point] != r.Allow {
			depths[m] = max(depths[m], r.UntilDepth)
		}
	}
}

// restrict takes out of a set the moves that a colour may not play at a depth.
func (a *analyzer) restrict(moves *moveSet, toMove baduk.Color, depth int) {
	for m, until := range a.forbiddenUntil[toMove] {
		moves[m] = moves[m] && depth >= until
	}
}

// restrictRoot is restrict at the root, which must keep its edges even if none is to be searched.
func (a *analyzer) restrictRoot(moves *moveSet, width int) {
	left := *moves
	a.restrict(&left, a.side, 0)
	a.allForbidden = !slices.Contains(left[:a.area+1], true)
	if !a.allForbidden {
		*moves = left
	}
	a.pruneSymmetric(moves, width)
}

// adjustView says how the options have the network see a leaf, or the root.
func (a *analyzer) adjustView(view *position.View, l *leaf) {
	if a.IgnorePreRootHistory {
		view.HiddenMoves = a.rootMoves
	}
	if l.depth == 0 {
		view.Afresh = view.Afresh && !view.AllInputs // KataGo's networks have learned what follows two passes
		view.ConservativePass = true
	}
	view.PlayoutDoublingAdvantage = float32(a.PlayoutDoublingAdvantage)
	if l.toMove != a.side {
		view.PlayoutDoublingAdvantage *= -1
	}
}

// takeRoot keeps what the reports need of the root's evaluation, and then gives its policy the temperature.
func (a *analyzer) takeRoot(in *position.Input, out *network.Output) {
	a.rootReport.Hash, a.rootReport.SymmetricHash = hashes(in, a.side)
	if a.RootSymmetryPruning {
		a.symmetries = a.rootSymmetries(in)
	}
	capPass(out.Policy[:a.area+1])
	a.rootReport.Policy = reportedPolicy(in, out)
	a.rootReport.Raw = rawEstimate(out)
	a.rootTally.add(out, 1)
	if a.human != nil {
		capPass(a.human.Policy[:a.area+1])
		a.rootReport.HumanPolicy = reportedPolicy(in, a.human)
		a.rootReport.Human = new(rawEstimate(a.human))
	}

	if a.RootPolicyTemperature > 0 && a.RootPolicyTemperature != 1 {
		applyTemperature(out.Policy[:a.area+1], a.RootPolicyTemperature)
	}
}

// maxPassPrior is the most that KataGo's analysis gives a pass, unless there is no other move.
const maxPassPrior = 0.95

// capPass shares among the other moves what a policy gives the pass beyond maxPassPrior.
func capPass(policy []float32) {
	pass := len(policy) - 1
	var others float64
	for _, prior := range policy[:pass] {
		others += float64(prior)
	}
	if policy[pass] <= maxPassPrior || others == 0 {
		return
	}
	for m, prior := range policy[:pass] {
		policy[m] = float32(float64(prior) / others * (1 - maxPassPrior))
	}
	policy[pass] = maxPassPrior
}

// minTemperedPrior keeps a low temperature from rounding a prior to zero, beside the highest.
const minTemperedPrior = 1e-30

// applyTemperature raises each probability to the power 1/temperature, and restores their sum.
func applyTemperature(policy []float32, temperature float64) {
	highest := slices.Max(policy)
	var sum float32
	for m, prior := range policy {
		if prior > 0 {
			policy[m] = float32(max(math.Pow(float64(prior/highest), 1/temperature), minTemperedPrior))
			sum += policy[m]
		}
	}
	for m := range policy {
		policy[m] /= sum
	}
}

// addEvaluation counts an evaluation below a move of the root. Sign is 1 if it is for the side at the root.
func (a *analyzer) addEvaluation(first position.Move, out *network.Output, sign float64) {
	t := a.moveTallies[first]
	if t == nil {
		points := 0
		if a.MoveOwnership {
			points = a.area
		}
		t = new(newTally(points))
		a.moveTallies[first] = t
	}
	t.add(out, sign)
	a.rootTally.add(out, sign)
}
