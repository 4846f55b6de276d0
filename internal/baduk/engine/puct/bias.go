package puct

import "math"

// biasTable is Wu's subtree value bias correction. A network that misjudges a local fight
// does so wherever that fight arises in the graph, so the table averages, for each local
// pattern, how far a node's children are from its own evaluation.
type biasTable struct {
	entries []patternError
	// era counts the searches. An entry of an earlier one is empty.
	era uint32
}

// nodesForPattern is how many nodes the graph has for each entry of the table.
const nodesForPattern = 4

type patternError struct {
	key, era    uint32
	sum, weight float64
}

// patternShare is a node's pattern, with what the node has added to its entry.
type patternShare struct {
	key         uint64
	era         uint32
	sum, weight float32
}

// entry returns that of a pattern, or nil if another has taken its place.
func (t *biasTable) entry(p *patternShare) *patternError {
	e := &t.entries[(p.key>>32)%uint64(len(t.entries))]
	if e.era != t.era {
		*e = patternError{key: uint32(p.key), era: t.era}
	} else if e.key != uint32(p.key) {
		return nil
	}
	return e
}

// record replaces a node's share, given the visits of its edges.
func (t *biasTable) record(p *patternShare, err, visits float64) {
	const exponent = 0.85
	e := t.entry(p)
	if e == nil {
		return
	}
	if p.era == t.era {
		e.sum -= float64(p.sum)
		e.weight -= float64(p.weight)
	}
	weight := math.Pow(visits, exponent)
	p.era, p.sum, p.weight = t.era, float32(err*weight), float32(weight)
	e.sum += float64(p.sum)
	e.weight += float64(p.weight)
}

// mean returns a pattern's mean error of the utility, or 0 if none is known.
func (t *biasTable) mean(p *patternShare) float64 {
	if e := t.entry(p); e != nil && e.weight > 0 {
		return e.sum / e.weight
	}
	return 0
}
