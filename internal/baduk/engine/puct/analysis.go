package puct

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// rootMove is a move of the root, with its stats for the mover. Until it is visited, they are the root's.
type rootMove struct {
	edge
	stats
}

func (m *rootMove) visited() bool { return m.visits > 0 }

// standardError returns the standard error of the move's value. Its variance has a prior, since a few
// visits that agree prove little.
func (m *rootMove) standardError() float64 {
	n := float64(max(m.visits, 1))
	return math.Sqrt((m.variance() + 2/(n*n)) / n)
}

// winrateLCB is two standard errors under the winrate, since a value spans twice as much.
func (m *rootMove) winrateLCB() float64 { return max(m.winrate()-m.standardError(), 0) }

func (s *search) utilityLCB(m *rootMove) float64 {
	return s.utility(&m.stats, 1) - s.lcbStdevs*m.standardError()
}

// rankMoves returns the root's moves: first the one with the best LCB, and then the rest by their visits.
func (s *search) rankMoves() []rootMove {
	moves := make([]rootMove, len(s.graph.rootEdges))
	for i, e := range s.graph.rootEdges {
		moves[i] = rootMove{edge: e, stats: s.graph.nodes[root].mean}
		if e.visits > 0 {
			moves[i].stats = s.graph.nodes[e.child].mean.flipped()
		}
	}
	slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.visits, a.visits) })

	// One visit is only the network's guess, which the prior has already weighed.
	minVisits := max(2, s.lcbMinVisitShare*float64(moves[0].visits))
	best := 0
	bestLCB := math.Inf(-1)
	for i := range moves {
		m := &moves[i]
		if float64(m.visits) < minVisits {
			continue
		}
		lcb := s.utilityLCB(m)
		if lcb > bestLCB {
			best, bestLCB = i, lcb
		}
	}
	return moveToFront(moves, best)
}

func moveToFront(moves []rootMove, i int) []rootMove {
	chosen := moves[i]
	return slices.Insert(slices.Delete(moves, i, i+1), 0, chosen)
}

func (s *search) analysis(ranked []rootMove) game.Analysis {
	a := game.Analysis{
		Nodes:      uint64(s.graph.nodes[root].visits),
		Elapsed:    time.Since(s.began),
		ScoreStdev: s.scoreStdev,
	}

	lines := s.limits.Lines
	if lines <= 0 {
		lines = defaultLines
	}
	for i, m := range ranked[:min(lines, len(ranked))] {
		if !m.visited() && i > 0 {
			break
		}
		pv := s.moveNames(s.principalVariation(m.edge, maxPVLength))
		a.Candidates = append(a.Candidates, game.Candidate{
			Move:    pv[0],
			PV:      pv,
			Visits:  uint64(m.visits),
			Winrate: m.winrate(),
			Lead:    new(m.lead),
			Prior:   m.prior(),
			LCB:     m.winrateLCB(),
		})
		a.Depth = max(a.Depth, len(pv))
	}
	a.Best = a.Candidates[0].Move

	if s.limits.Ownership {
		for m := range s.pass {
			a.Ownership = append(a.Ownership, float32(math.Round(1000*s.ownership(m))/1000))
		}
	}
	return a
}

// principalVariation follows the most visited moves from an edge. It stops at one that was legal only
// after another order of the moves before.
func (s *search) principalVariation(e edge, maxLength int) (line []edge) {
	p := &s.mainWorker().position
	for len(line) < maxLength && p.Legal(e.move) {
		line = append(line, e)
		p.Play(e.move)
		if e.visits == 0 || s.graph.nodes[e.child].terminal() {
			break
		}
		e = slices.MaxFunc(s.graph.edges(e.child), func(a, b edge) int { return cmp.Compare(a.visits, b.visits) })
		if e.visits == 0 {
			break
		}
	}
	for range line {
		p.Undo()
	}
	return line
}

func (s *search) moveNames(line []edge) []string {
	names := make([]string, len(line))
	for i, e := range line {
		names[i] = s.mainWorker().position.Point(e.move).String()
	}
	return names
}
