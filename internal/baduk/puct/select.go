package puct

import "math"

// utility returns the worth of a tally to the side that it is for. Sign is 1 if that
// is the side at the root. Playing for points around the expected score keeps the
// moves sensible when the game is won or lost.
func (s *search) utility(t tally, sign float64) float64 {
	return t.value() + scoreUtility*2/math.Pi*math.Atan((t.lead()-sign*s.centre)/s.scale)
}

// choose returns the edge by which a playout leaves a node. Sign is 1 if the side at
// the root is to move.
func (s *search) choose(i index, sign float64) *edge {
	n, edges := &s.tree.nodes[i], s.tree.edges(i)
	doubt := untriedDoubt
	if i == root {
		if e := s.owed(); e != nil {
			return e
		}
		doubt = untriedDoubtAtRoot
	}
	var visits, tried float64
	for _, e := range edges {
		if e.child != root {
			visits, tried = visits+s.tree.nodes[e.child].visits, tried+e.chance()
		}
	}
	deviation := math.Sqrt((n.variance()*(n.visits-1) + usualDeviation*usualDeviation*usualVisits) / (n.visits - 1 + usualVisits))
	curiosity := (exploration + explorationGrowth*math.Log1p(visits/explorationBase)) * math.Sqrt(visits+0.01) *
		(1 + deviationShare*(deviation/usualDeviation-1))
	untried := -s.utility(n.tally, -sign) - doubt*math.Sqrt(tried)

	best, highest := 0, math.Inf(-1)
	for k, e := range edges {
		worth, count := untried, 0.0
		if child := &s.tree.nodes[e.child]; e.child != root {
			// A playout under way counts as a loss, so that the next goes elsewhere.
			worth, count = -(1+scoreUtility)*float64(child.underWay), child.visits+float64(child.underWay)
			if child.visits > 0 {
				worth += s.utility(child.tally, sign) * child.visits
			}
			worth /= count
		}
		if worth += curiosity * e.chance() / (1 + count); worth > highest {
			best, highest = k, worth
		}
	}
	return &edges[best]
}

// owed returns a move of the root that is due a playout whatever its prior: each of
// the lines asked for once, and a pass now and then near the end.
func (s *search) owed() *edge {
	edges := s.tree.rootEdges
	for i := range min(s.limits.Lines, len(edges)) {
		if edges[i].child == root {
			return &edges[i]
		}
	}
	if !s.ending || s.tree.nodes[root].visits < 2 {
		return nil
	}
	pass := find(edges, s.pass)
	if pass == nil || pass.child == root {
		return pass
	}
	if n := &s.tree.nodes[pass.child]; n.underWay == 0 && n.visits*passTrials < s.tree.nodes[root].visits {
		return pass
	}
	return nil
}
