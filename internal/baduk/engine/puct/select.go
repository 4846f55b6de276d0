package puct

import "math"

// utility returns the worth of some stats to their side. Sign is 1 if that is the side at
// the root. Playing for points around the expected score keeps the moves sensible when
// the game is won or lost.
func (s *search) utility(t *stats, sign float64) float64 {
	return t.value + t.bias + s.scoreWeight*2/math.Pi*math.Atan((t.lead-sign*s.centre)/s.scale)
}

// choose returns the edge by which a playout leaves a node: that with the highest
// Q + cpuct * prior * sqrt(the edges' visits) / (1 + its visits).
func (s *search) choose(i index) *edge {
	n, edges := &s.graph.nodes[i], s.graph.edges(i)
	reduction, sign := s.fpuReduction, n.sign(s.side)
	if i == root {
		if e := s.owed(); e != nil {
			return e
		}
		reduction = s.rootFPUReduction
	}
	var visits, visitedMass float64
	for k := range edges {
		if e := &edges[k]; e.child != root {
			visitedMass += e.prior()
			visits += float64(e.visits)
		}
	}
	samples := float64(n.visits - 1)
	stdev := math.Sqrt((n.mean.variance()*samples + s.stdevPrior*s.stdevPrior*s.stdevPriorVisits) / (samples + s.stdevPriorVisits))
	cpuct := (s.cpuctBase + s.cpuctLog*math.Log1p(visits/s.cpuctLogVisits)) * (1 + s.stdevScale*(stdev/s.stdevPrior-1))
	exploration := cpuct * math.Sqrt(visits+0.01)
	fpu := s.utility(&n.mean, sign) - reduction*math.Sqrt(visitedMass)
	loss := -1 - s.scoreWeight

	best, highest, seenUnvisited := 0, math.Inf(-1), false
	for k := range edges {
		e := &edges[k]
		q, count := fpu, 0.0
		switch e.child {
		case root:
			if seenUnvisited {
				continue // the first has the highest prior
			}
			seenUnvisited = true
		case pending:
			q, count = loss, 1
		default:
			child := &s.graph.nodes[e.child]
			q, count = -s.utility(&child.mean, -sign), float64(e.visits)
			if virtual := float64(child.inFlight); virtual > 0 {
				count += virtual
				q += (loss - q) * virtual / count
			}
		}
		if score := q + exploration*e.prior()/(1+count); score > highest {
			best, highest = k, score
		}
	}
	return &edges[best]
}

// owed returns a move of the root that is due a playout whatever its prior: each of
// the lines asked for once, and a pass now and then near the end.
func (s *search) owed() *edge {
	edges, visits := s.graph.rootEdges, s.graph.nodes[root].visits
	for i := range min(s.limits.Lines, len(edges)) {
		if edges[i].child == root {
			return &edges[i]
		}
	}
	if !s.ending || visits < 2 {
		return nil
	}
	pass := findEdge(edges, s.pass)
	if pass == nil || pass.child == root {
		return pass
	}
	if pass.child != pending && s.graph.nodes[pass.child].inFlight == 0 && pass.visits < visits/passTrials {
		return pass
	}
	return nil
}
