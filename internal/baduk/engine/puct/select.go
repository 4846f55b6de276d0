package puct

import "math"

// utility is what the search maximizes: the value, its bias correction and the dynamic score utility.
// Sign is 1 if the stats are for the side at the root. Playing for points around the expected score
// keeps the moves sensible when the game is won or lost.
func (s *search) utility(t *stats, sign float64) float64 {
	scoreUtility := s.scoreFactor * 2 / math.Pi * math.Atan((t.lead-sign*s.scoreCentre)/s.scoreScale)
	return t.value + t.bias + scoreUtility
}

// selectPath goes down to an edge that has no child, that ends the game, or whose child has more
// visits than the edge, through a transposition. It adds a virtual loss to each node on the way. It
// fails only because of other playouts in flight: by colliding with one's leaf, or by lack of room.
func (s *search) selectPath(p *playout) bool {
	g := &s.graph
	reserved := int(g.nodes[root].inFlight) // each playout may add a node
	if g.freeNodes() <= reserved {
		g.collectGarbage()
		if g.freeNodes() <= reserved {
			return false
		}
	}

	p.depth = 0
	for at := root; ; {
		e := s.selectEdge(at)
		if e.child == pending {
			return false
		}
		p.nodes[p.depth] = at
		p.edges[p.depth] = e
		p.depth++
		if e.child == none || p.depth == maxDepth {
			break
		}
		child := &g.nodes[e.child]
		if child.terminal() || e.visits < child.visits {
			break
		}
		at = e.child
	}

	for _, i := range p.nodes[:p.depth] {
		g.nodes[i].inFlight++
	}
	return true
}

// selectEdge returns the edge by which a playout leaves a node: that with the highest PUCT score,
// Q + cpuct * prior * sqrt(all edges' visits) / (1 + its visits).
func (s *search) selectEdge(i index) *edge {
	fpuReduction := s.fpuReduction
	if i == root {
		if e := s.forcedEdge(); e != nil {
			return e
		}
		fpuReduction = s.rootFPUReduction
	}

	n := &s.graph.nodes[i]
	edges := s.graph.edges(i)
	var totalVisits, visitedPriorMass float64
	for k := range edges {
		e := &edges[k]
		if e.child != none {
			visitedPriorMass += e.prior()
			totalVisits += float64(e.visits)
		}
	}
	sign := n.sign(s.side)
	exploration := s.cpuct(n, totalVisits) * math.Sqrt(totalVisits+0.01)
	fpu := s.utility(&n.mean, sign) - fpuReduction*math.Sqrt(visitedPriorMass)
	lossUtility := -1 - s.scoreFactor
	noisy := i == root && s.wideRootNoise > 0

	best := 0
	bestScore := math.Inf(-1)
	seenUnvisited := false
	for k := range edges {
		e := &edges[k]
		var q, visits float64
		switch e.child {
		case none:
			if seenUnvisited {
				continue // the first has the highest prior
			}
			seenUnvisited = true
			q = fpu
		case pending: // one virtual loss, and nothing else
			q = lossUtility
			visits = 1
		default:
			child := &s.graph.nodes[e.child]
			q = -s.utility(&child.mean, -sign)
			visits = float64(e.visits)
			if child.inFlight > 0 {
				virtualLosses := float64(child.inFlight)
				visits += virtualLosses
				q += (lossUtility - q) * virtualLosses / visits
			}
		}

		score := q + exploration*e.prior()/(1+visits)
		if noisy {
			score += s.rootNoise()
		}
		if score > bestScore {
			best, bestScore = k, score
		}
	}
	return &edges[best]
}

// rootNoise returns a random bonus for a move of the root: half of the time none, and otherwise half-normal.
func (s *search) rootNoise() float64 {
	return s.wideRootNoise * max(s.analyzer.random.NormFloat64(), 0)
}

// widened returns the prior of a move of the root, flattened to suit the noise.
func (s *search) widened(prior float32) float32 {
	if s.wideRootNoise == 0 {
		return prior
	}
	return float32(math.Pow(float64(prior), 1/(1+wideRootFlattening*s.wideRootNoise)))
}

// cpuct returns a node's exploration constant, which grows with its visits and the spread of its values.
func (s *search) cpuct(n *node, edgeVisits float64) float64 {
	samples := float64(n.visits - 1)
	priorSquares := s.cpuctStdevPrior * s.cpuctStdevPrior * s.cpuctStdevPriorWeight
	stdev := math.Sqrt((n.mean.variance()*samples + priorSquares) / (samples + s.cpuctStdevPriorWeight))
	stdevFactor := 1 + s.cpuctStdevScale*(stdev/s.cpuctStdevPrior-1)
	return (s.cpuctExploration + s.cpuctExplorationLog*math.Log1p(edgeVisits/s.cpuctExplorationBase)) * stdevFactor
}

// forcedEdge returns a move of the root that gets a forced playout whatever its prior, or nil: each of
// the lines asked for once, and a pass now and then near the end.
func (s *search) forcedEdge() *edge {
	edges := s.graph.rootEdges
	for i := range min(s.limits.Lines, len(edges)) {
		if edges[i].child == none {
			return &edges[i]
		}
	}

	rootVisits := s.graph.nodes[root].visits
	if !s.mayPass || rootVisits < 2 {
		return nil
	}
	pass := findEdge(edges, s.pass)
	if pass == nil || pass.child == none {
		return pass
	}
	inFlight := pass.child == pending || s.graph.nodes[pass.child].inFlight > 0
	if !inFlight && pass.visits < rootVisits/forcedPassInterval {
		return pass
	}
	return nil
}
