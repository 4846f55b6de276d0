package puct

import "math"

// backUp ends a playout whose last edge has its child.
func (s *search) backUp(p *playout) {
	for d := p.depth - 1; d >= 0; d-- {
		n := &s.graph.nodes[p.nodes[d]]
		p.edges[d].visits++
		n.visits++
		n.inFlight--
		s.update(p.nodes[d])
	}
	s.returned.Broadcast()
}

// branch is a visited edge while its parent is updated.
type branch struct {
	stats           *stats
	weight, utility float64
}

// update works out a node's mean afresh from its children's. A running sum would not do,
// since they change by way of their other parents too.
func (s *search) update(i index) {
	n, edges := &s.graph.nodes[i], s.graph.edges(i)
	branches := s.branches[:0]
	var visited float64
	for k := range edges {
		if e := &edges[k]; e.visits > 0 {
			child := &s.graph.nodes[e.child]
			branches = append(branches, branch{&child.mean, float64(e.visits), -s.utility(&child.mean, child.sign(s.side))})
			visited += float64(e.visits)
		}
	}
	if len(branches) > 1 {
		s.weighByValue(branches)
	}

	total := float64(n.visits)
	var mean stats
	var utilities float64
	for _, b := range branches {
		mean.add(b.stats.flipped(), b.weight/total)
		utilities += b.weight * b.utility
	}
	own := n.own
	if i != root {
		if visited > 0 {
			s.biases.record(&n.pattern, utilities/visited-s.utility(&own, n.sign(s.side)), visited)
		}
		own.bias += s.biasFactor * s.biases.mean(&n.pattern)
	}
	mean.add(own, 1-visited/total)
	n.mean = mean
}

// weighByValue brings a mean nearer to the maximum, since the visits that explored a bad
// move say little of the position. Each weight is scaled by a power of the chance that the
// move is above the mean, by Student's t with two degrees of freedom. Their sum stays.
func (s *search) weighByValue(branches []branch) {
	var weights, utilities float64
	for _, b := range branches {
		weights += b.weight
		utilities += b.weight * b.utility
	}
	var scaled float64
	for i := range branches {
		b := &branches[i]
		z := (b.utility - utilities/weights) * math.Sqrt(1.5*math.Sqrt(b.weight))
		b.weight *= math.Pow(0.5+z/(2*math.Sqrt(2+z*z)), s.valueWeightExponent)
		scaled += b.weight
	}
	for i := range branches {
		branches[i].weight *= weights / scaled
	}
}
