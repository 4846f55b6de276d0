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

// edgeWeight returns an edge's share of its child's weight.
func (s *search) edgeWeight(e *edge) float64 {
	child := &s.graph.nodes[e.child]
	return child.mean.weight * float64(e.visits) / float64(child.visits)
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
			branches = append(branches, branch{&child.mean, s.edgeWeight(e), -s.utility(&child.mean, child.sign(s.side))})
			visited += branches[len(branches)-1].weight
		}
	}
	if len(branches) > 1 {
		s.weighByValue(branches)
	}

	var sum stats
	var utility float64
	for _, b := range branches {
		sum.add(b.stats, b.weight, -1)
		utility += b.weight * b.utility
	}
	own := n.own
	if i != root && s.biasFactor > 0 {
		if sum.weight > 0 {
			s.biases.record(&n.pattern, utility/sum.weight-s.utility(&own, n.sign(s.side)), visited)
		}
		own.bias += s.biasFactor * s.biases.mean(&n.pattern)
	}
	sum.add(&own, own.weight, 1)
	n.mean = stats{sum.weight, sum.value / sum.weight, sum.square / sum.weight, sum.lead / sum.weight, sum.bias / sum.weight}
}

// add adds to a sum, for the same side if sign is 1 and for the other if it is -1.
func (s *stats) add(other *stats, weight, sign float64) {
	s.weight += weight
	s.value += weight * sign * other.value
	s.square += weight * other.square
	s.lead += weight * sign * other.lead
	s.bias += weight * sign * other.bias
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
