package puct

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// option is a move of the root, with its stats for the mover. Until it is tried, they are the root's own.
type option struct {
	edge
	stats
}

func (o *option) tried() bool      { return o.visits > 0 }
func (o *option) winrate() float64 { return min(max((1+o.value)/2, 0), 1) }

// standardError is that of the value. A few visits that agree prove little.
func (o *option) standardError() float64 {
	n := float64(max(o.visits, 1))
	return math.Sqrt((o.variance() + 2/(n*n)) / n)
}

// ranked returns the root's moves: the one to trust, and then the most visited first.
func (s *search) ranked() []option {
	options := make([]option, len(s.graph.rootEdges))
	for i, e := range s.graph.rootEdges {
		options[i] = option{e, s.graph.nodes[root].mean}
		if e.visits > 0 {
			options[i].stats = s.graph.nodes[e.child].mean.flipped()
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.visits, a.visits) })
	best, highest := 0, math.Inf(-1)
	for i := range options {
		// One visit is the network's guess, which its prior has already weighed.
		o := &options[i]
		if o.visits < 2 || float64(o.visits) < s.lcbShare*float64(options[0].visits) {
			continue
		}
		if bound := s.utility(&o.stats, 1) - s.lcbErrors*o.standardError(); bound > highest {
			best, highest = i, bound
		}
	}
	return promote(options, best)
}

func promote(options []option, i int) []option {
	chosen := options[i]
	return slices.Insert(slices.Delete(options, i, i+1), 0, chosen)
}

func (s *search) analysis(ranked []option) game.Analysis {
	a := game.Analysis{Nodes: uint64(s.graph.nodes[root].visits), Elapsed: time.Since(s.began), Spread: s.spread}
	lines := s.limits.Lines
	if lines <= 0 {
		lines = candidates
	}
	for i, o := range ranked[:min(lines, len(ranked))] {
		if !o.tried() && i > 0 {
			break
		}
		pv := s.line(o.edge)
		a.Candidates = append(a.Candidates, game.Candidate{
			Move: pv[0], PV: pv, Visits: uint64(o.visits), Winrate: o.winrate(), Lead: new(o.lead), Prior: o.prior(),
			LCB: max(o.winrate()-o.standardError(), 0), // two standard errors, since a value spans twice a winrate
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

// line follows the most visited moves from an edge. It stops at one that was legal only
// after another order of the moves before.
func (s *search) line(e edge) []string {
	p := &s.workers[0].position
	moves := make([]string, 0, longestPV)
	for len(moves) < longestPV && p.Legal(e.move) {
		moves = append(moves, p.Point(e.move).String())
		p.Play(e.move)
		if e.visits == 0 || s.graph.nodes[e.child].count == 0 {
			break
		}
		e = slices.MaxFunc(s.graph.edges(e.child), func(a, b edge) int { return cmp.Compare(a.visits, b.visits) })
		if e.visits == 0 {
			break
		}
	}
	for range moves {
		p.Undo()
	}
	return moves
}
