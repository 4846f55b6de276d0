package puct

import "math"

// backUp ends a playout whose last edge has its child, and takes its virtual losses back.
func (s *search) backUp(p *playout) {
	for d := p.depth - 1; d >= 0; d-- {
		n := &s.graph.nodes[p.nodes[d]]
		p.edges[d].visits++
		n.visits++
		n.inFlight--
		s.recomputeStats(p.nodes[d])
	}
	s.playoutDone.Broadcast()
}

// weightedChild is a visited child while its parent's stats are recomputed.
type weightedChild struct {
	stats   *stats  // for the child's side
	utility float64 // for the parent's side
	weight  float64
}

// recomputeStats sets a node's mean to the weighted mean of its children's and its own evaluation.
// A running sum would not do in a graph, where children change by way of their other parents too.
func (s *search) recomputeStats(i index) {
	n := &s.graph.nodes[i]
	children := s.childBuffer[:0]
	var edgeVisits float64
	for _, e := range s.graph.edges(i) {
		if e.visits == 0 {
			continue
		}
		child := &s.graph.nodes[e.child]
		children = append(children, weightedChild{
			stats:   &child.mean,
			utility: -s.utility(&child.mean, child.sign(s.side)),
			weight:  float64(e.visits),
		})
		edgeVisits += float64(e.visits)
	}
	if len(children) > 1 {
		s.applyValueWeighting(children)
	}

	visits := float64(n.visits)
	var mean stats
	var utilitySum float64
	for _, c := range children {
		mean.add(c.stats.flipped(), c.weight/visits)
		utilitySum += c.weight * c.utility
	}

	// Subtree value bias: record how far the children are from the node's own evaluation, and
	// correct that by the mean of such errors.
	own := n.own
	if i != root {
		if edgeVisits > 0 {
			utilityError := utilitySum/edgeVisits - s.utility(&own, n.sign(s.side))
			s.biases.record(&n.bias, utilityError, edgeVisits)
		}
		own.bias += s.subtreeValueBiasFactor * s.biases.meanError(&n.bias)
	}
	mean.add(own, 1-edgeVisits/visits)
	n.mean = mean
}

// applyValueWeighting brings a mean nearer to the maximum, since the visits that explored a bad
// move say little of the position. It scales each weight by cdf(z)^valueWeightExponent, where z is
// how far the child's utility is above the mean, and then restores the sum of the weights.
func (s *search) applyValueWeighting(children []weightedChild) {
	var weightSum, utilitySum float64
	for _, c := range children {
		weightSum += c.weight
		utilitySum += c.weight * c.utility
	}
	meanUtility := utilitySum / weightSum

	var scaledSum float64
	for i := range children {
		c := &children[i]
		precision := 1.5 * math.Sqrt(c.weight)
		z := (c.utility - meanUtility) * math.Sqrt(precision)
		c.weight *= math.Pow(studentCDF(z), s.valueWeightExponent)
		scaledSum += c.weight
	}
	for i := range children {
		children[i].weight *= weightSum / scaledSum
	}
}

// studentCDF is the distribution function of Student's t with two degrees of freedom.
func studentCDF(z float64) float64 { return 0.5 + z/(2*math.Sqrt(2+z*z)) }
