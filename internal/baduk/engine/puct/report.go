package puct

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
)

// report returns an analysis as it stands, with those of the ranked moves that have been visited.
func (s *search) report(ranked []rootMove) *game.Report {
	a := s.analyzer
	r := a.rootReport
	r.Hash, r.SymmetricHash = s.hashes()

	visited := slices.DeleteFunc(ranked, func(m rootMove) bool { return !m.visited() })
	r.Root = s.estimate(new(s.prunedMean(visited)), s.graph.nodes[root].visits, &a.rootTally)
	for i := range visited {
		r.Moves = append(r.Moves, s.moveReport(&visited[i]))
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

func (s *search) moveReport(m *rootMove) game.MoveReport {
	a := s.analyzer
	t := a.moveTallies[m.move]
	if t == nil { // a pass that ends the game is counted, not evaluated
		t = &a.rootTally
	}
	line := s.principalVariation(m.edge, max(a.PVLength, 1))
	r := game.MoveReport{
		Estimate:   s.estimate(&m.stats, m.visits, t),
		Prior:      float64(a.rootReport.Policy[m.move]),
		LCB:        m.winrateLCB(),
		UtilityLCB: s.utilityLCB(m),
		PV:         s.moveNames(line),
	}
	if a.human != nil {
		r.HumanPrior = float64(a.human.Policy[m.move])
	}
	for _, e := range line {
		r.PVEdgeVisits = append(r.PVEdgeVisits, uint64(e.visits))
		r.PVVisits = append(r.PVVisits, uint64(s.graph.nodes[e.child].visits))
	}
	return r
}

func rawEstimate(out *network.Output) game.Estimate {
	return game.Estimate{
		Winrate:    float64(1+out.Win-out.Loss) / 2,
		Lead:       float64(out.Lead),
		Score:      float64(out.Score),
		ScoreStdev: stdev(float64(out.Score), float64(out.ScoreSquare)),
		NoResult:   noResult(out),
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

// hashes returns a hash of the root's stones, illegal moves and side to move, and one of the
// least of its images under the board's symmetries.
func (s *search) hashes() (hash, symmetricHash string) {
	board := s.game.Board()
	var in position.Input
	in.Width, in.Height = board.Size()
	cells := make([]byte, 0, s.area())
	for point := range board.Points() {
		cell := byte(board.At(point))
		if cell == byte(baduk.Empty) && s.analyzer.rootReport.Policy[len(cells)] == illegalPrior {
			cell = byte(baduk.White) + 1
		}
		cells = append(cells, cell)
	}

	images := make([][]byte, network.Symmetries)
	for symmetry := range images {
		in.Symmetry = symmetry
		images[symmetry] = make([]byte, len(cells))
		for at, cell := range cells {
			images[symmetry][in.Transform(at)] = cell
		}
	}
	digest := func(image []byte) string {
		const digestBytes = 16
		sum := sha256.Sum256(slices.Concat(image, []byte{byte(in.Width), byte(s.side)}))
		return fmt.Sprintf("%X", sum[:digestBytes])
	}
	return digest(cells), digest(slices.MinFunc(images, bytes.Compare))
}
