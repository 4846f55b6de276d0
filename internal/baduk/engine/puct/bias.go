package puct

import "math"

// biasTable is Wu's subtree value bias correction. A network that misjudges a local fight
// does so wherever that fight arises in the graph, so the table averages, for each local
// pattern, how far a node's children are from its own evaluation.
type biasTable struct {
	entries []biasEntry
	// generation counts the searches. An entry of an earlier one is empty.
	generation uint32
}

const (
	// nodesPerBiasEntry is how many nodes the graph has for each entry of the table.
	nodesPerBiasEntry = 4
	// A node's error has the weight visits^biasWeightExponent.
	biasWeightExponent = 0.85
)

// biasEntry is the weighted sum of the errors after one pattern.
type biasEntry struct {
	check            uint32 // the low half of the pattern's key
	generation       uint32
	errorSum, weight float64
}

// biasContribution is a node's pattern, with what the node has added to that pattern's entry.
type biasContribution struct {
	pattern          uint64
	generation       uint32
	errorSum, weight float32
}

// entry returns the entry of a pattern, or nil if another has taken its place.
func (t *biasTable) entry(pattern uint64) *biasEntry {
	e := &t.entries[(pattern>>32)%uint64(len(t.entries))]
	if e.generation != t.generation {
		*e = biasEntry{check: uint32(pattern), generation: t.generation}
	}
	if e.check != uint32(pattern) {
		return nil
	}
	return e
}

// record replaces a node's contribution, given the visits of its edges.
func (t *biasTable) record(c *biasContribution, utilityError, visits float64) {
	e := t.entry(c.pattern)
	if e == nil {
		return
	}
	if c.generation == t.generation {
		e.errorSum -= float64(c.errorSum)
		e.weight -= float64(c.weight)
	}

	weight := math.Pow(visits, biasWeightExponent)
	c.generation = t.generation
	c.errorSum = float32(utilityError * weight)
	c.weight = float32(weight)
	e.errorSum += float64(c.errorSum)
	e.weight += float64(c.weight)
}

// meanError returns the mean error of the utility after a node's pattern, or 0 if none is known.
func (t *biasTable) meanError(c *biasContribution) float64 {
	e := t.entry(c.pattern)
	if e != nil && e.weight > 0 {
		return e.errorSum / e.weight
	}
	return 0
}
