package mcts

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
)

// ranked returns the root's children, the most visited first.
func (s *search) ranked() []*node {
	// Other threads may be counting, and a sort needs keys that keep still.
	ranked, counts := slices.Collect(s.tree.childrenOf(s.root)), map[*node]uint64{}
	for _, n := range ranked {
		if count := n.own.Load(); count != 0 {
			counts[n] = count
		}
	}
	slices.SortStableFunc(ranked, func(a, b *node) int { return cmp.Compare(counts[b], counts[a]) })
	return ranked
}

// analysis reports on the ranked moves, with scores from some of the search's playouts.
func (s *search) analysis(ranked []*node, o *outlook, limits game.Limits) game.Analysis {
	a := game.Analysis{Nodes: s.root.own.visits() - s.inherited, Elapsed: time.Since(s.began), Spread: o.spread()}
	var priors float64
	for _, n := range ranked {
		priors += float64(n.prior())
	}
	lines := limits.Lines
	if lines <= 0 {
		lines = candidates
	}
	for i, n := range ranked[:min(lines, len(ranked))] {
		visits, winrate := n.own.visits(), n.own.winrate()
		if visits == 0 && i > 0 {
			break
		}
		if s.extra != 0 {
			winrate = 0.5 + s.sign*(o.resultAfter(n.move)-0.5)
		}
		pv := s.line(n)
		a.Candidates = append(a.Candidates, game.Candidate{
			Move: pv[0], PV: pv, Visits: visits, Winrate: winrate, Prior: float64(n.prior()) / priors,
			Lead: new(math.Round(10*s.sign*o.leadAfter(n.move)) / 10), Sampled: true,
			// Two standard errors, at the largest that they can be.
			LCB: max(winrate-1/math.Sqrt(float64(visits)), 0),
		})
		a.Depth = max(a.Depth, len(pv))
	}
	a.Best = a.Candidates[0].Move
	if limits.Ownership {
		board := s.referee.Board()
		for p := range board.Points() {
			a.Ownership = append(a.Ownership, float32(math.Round(1000*o.share(s.start.ToMove(), s.start.From(p)))/1000))
		}
	}
	return a
}

// line follows the most visited moves from n, as far as they are legal: below
// its root the tree does not know all of the game's history.
func (s *search) line(n *node) (moves []string) {
	for side := s.start.ToMove(); n != nil && len(moves) < longestPV; side = side.Other() {
		point := s.start.To(n.move)
		if s.referee.Play(baduk.Move{Color: side, Point: point}) != nil {
			break
		}
		if moves = append(moves, point.String()); s.referee.Over() {
			break
		}
		parent, most := n, uint64(1)
		n = nil
		for child := range s.tree.childrenOf(parent) {
			if visits := child.own.visits(); visits > most {
				n, most = child, visits
			}
		}
	}
	for range moves {
		s.referee.Undo()
	}
	return moves
}
