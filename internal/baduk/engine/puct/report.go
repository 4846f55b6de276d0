package puct

import (
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
)

// report returns an analysis as it stands, with those of the ranked moves that have been visited.
func (s *search) report(ranked []rootMove) *game.Report {
	a := s.analyzer
	r := a.rootReport
	visited := slices.DeleteFunc(ranked, func(m rootMove) bool { return !m.visited() })
	mean := s.prunedMean(visited)
	rootTally := a.rootTally
	if len(visited) == 0 {
		mean.lead = r.Raw.Lead // which the search would have clamped
	} else {
		rootTally = rootTally.symmetrized(a.symmetries)
	}
	r.Root = s.estimate(&mean, s.graph.nodes[root].visits, &rootTally)

	for i := range visited {
		r.Moves = append(r.Moves, s.moveReports(&visited[i])...)
	}
	return &r
}

// prunedMean returns the root's mean without the visits that noise, forced playouts or a misleading start
// gave to worse moves. As in Wu's policy target pruning, each move keeps only so many that its PUCT score
// would still reach the best move's.
func (s *search) prunedMean(moves []rootMove) (mean stats) {
	n := &s.graph.nodes[root]
	if len(moves) == 0 {
		return n.own
	}
	edgeVisits := float64(n.visits - 1)
	exploration := s.cpuct(n, edgeVisits) * math.Sqrt(edgeVisits)
	best := &moves[0]
	bestScore := s.utility(&best.stats, 1) + exploration*best.prior()/float64(1+best.visits)

	weights := make([]float64, len(moves))
	total := 1.0 // for the root's own evaluation
	for i := range moves {
		m := &moves[i]
		weights[i] = float64(m.visits)
		if gap := bestScore - s.utility(&m.stats, 1); i > 0 && gap > 0 {
			weights[i] = min(weights[i], max(exploration*m.prior()/gap-1, 0))
		}
		total += weights[i]
	}

	mean.add(n.own, 1/total)
	for i := range moves {
		mean.add(moves[i].stats, weights[i]/total)
	}
	return mean
}

func (s *search) estimate(mean *stats, visits uint32, t *tally) game.Estimate {
	e := game.Estimate{Visits: uint64(visits), Winrate: mean.winrate(), Utility: s.utility(mean, 1), Lead: mean.lead}
	t.complete(&e)
	return e
}

// moveReports returns the report of a move that was searched, and then a copy for each that is symmetric to it.
func (s *search) moveReports(m *rootMove) []game.MoveReport {
	a := s.analyzer
	t := a.moveTallies[m.move]
	if t == nil { // a pass that ends the game is counted, not evaluated
		t = &a.rootTally
	}
	line := s.principalVariation(m.edge, max(a.PVLength, 1))
	searched := game.MoveReport{
		Estimate:   s.estimate(&m.stats, m.visits, t),
		LCB:        m.winrateLCB(),
		UtilityLCB: s.utilityLCB(m),
	}
	for _, e := range line {
		searched.PVEdgeVisits = append(searched.PVEdgeVisits, uint64(e.visits))
		searched.PVVisits = append(searched.PVVisits, uint64(s.graph.nodes[e.child].visits))
	}
	s.setLine(&searched, line)

	reports := []game.MoveReport{searched}
	reported := []position.Move{m.move}
	for _, image := range a.symmetries {
		if slices.Contains(reported, image[m.move]) {
			continue
		}
		r := searched
		r.SymmetryOf = searched.PV[0]
		r.Ownership = transformed(r.Ownership, image)
		r.OwnershipStdev = transformed(r.OwnershipStdev, image)
		s.setLine(&r, image.ofLine(line))
		reports = append(reports, r)
		reported = append(reported, image[m.move])
	}
	return reports
}

// setLine gives a report its principal variation, and the priors of the first move of that.
func (s *search) setLine(r *game.MoveReport, line []edge) {
	a := s.analyzer
	r.PV = s.moveNames(line)
	r.Prior = float64(a.rootReport.Policy[line[0].move])
	if a.human != nil {
		r.HumanPrior = float64(a.human.Policy[line[0].move])
	}
}

func rawEstimate(out *network.Output) game.RawEstimate {
	return game.RawEstimate{
		Winrate:      float64(1+out.Win-out.Loss) / 2,
		Lead:         float64(out.Lead),
		Score:        float64(out.Score),
		ScoreStdev:   stdev(float64(out.Score), float64(out.ScoreSquare)),
		NoResult:     noResult(out),
		WinrateError: float64(out.ValueError) / 2,
		ScoreError:   float64(out.ScoreError),
		VarianceTime: float64(out.VarianceTime),
	}
}

// illegalPrior is what a report's policy has for an illegal move.
const illegalPrior = -1

func reportedPolicy(in *position.Input, out *network.Output) []float32 {
	policy := slices.Clone(out.Policy[:in.Width*in.Height+1])
	for m := range policy {
		if !in.Legal[m] {
			policy[m] = illegalPrior
		}
	}
	return policy
}
