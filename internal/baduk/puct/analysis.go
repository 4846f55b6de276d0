package puct

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// option is a move of the root. Until it is tried, its tally is the root's own.
type option struct {
	edge
	tally
	tried bool
}

// ranked returns the root's moves: the one to trust, and then the most visited first.
func (s *search) ranked() []option {
	r := s.tree.nodes[root].tally
	options := make([]option, len(s.tree.rootEdges))
	for i, e := range s.tree.rootEdges {
		options[i] = option{edge: e, tally: tally{visits: 1, values: -r.value(), leads: -r.lead()}}
		if n := &s.tree.nodes[e.child]; e.child != root && n.visits > 0 {
			options[i].tally, options[i].tried = n.tally, true
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.playouts(), a.playouts()) })
	best, highest := 0, math.Inf(-1)
	for i, o := range options {
		// One visit is the network's guess, which its prior has already weighed.
		if bound := s.utility(o.tally, 1) - trustErrors*o.doubt(); o.visits >= max(trustShare*options[0].visits, 2) && bound > highest {
			best, highest = i, bound
		}
	}
	return promote(options, best)
}

func (o option) playouts() uint64 {
	if !o.tried {
		return 0
	}
	return uint64(o.visits)
}

func promote(options []option, i int) []option {
	chosen := options[i]
	return slices.Insert(slices.Delete(options, i, i+1), 0, chosen)
}

func (s *search) analysis(ranked []option) game.Analysis {
	a := game.Analysis{Nodes: uint64(s.tree.nodes[root].visits), Elapsed: time.Since(s.began), Spread: s.spread}
	lines := s.limits.Lines
	if lines <= 0 {
		lines = candidates
	}
	for i, o := range ranked[:min(lines, len(ranked))] {
		if !o.tried && i > 0 {
			break
		}
		pv := s.line(o.edge)
		a.Candidates = append(a.Candidates, game.Candidate{
			Move: pv[0], PV: pv, Visits: o.playouts(), Winrate: o.winrate(), Lead: new(o.lead()), Prior: o.chance(),
			LCB: max(o.winrate()-o.doubt(), 0), // two standard errors, since a value spans twice a winrate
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

// line follows the most visited moves from an edge.
func (s *search) line(e edge) []string {
	moves := make([]string, 0, longestPV)
	for most := 1.0; most > 0 && len(moves) < longestPV; {
		moves, most = append(moves, s.workers[0].position.Point(e.move).String()), 0
		if e.child == root {
			break
		}
		for _, next := range s.tree.edges(e.child) {
			if visits := s.tree.nodes[next.child].visits; next.child != root && visits > most {
				e, most = next, visits
			}
		}
	}
	return moves
}
